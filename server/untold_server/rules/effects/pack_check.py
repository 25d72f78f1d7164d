"""Triggers, areas and effects that are well formed, but could never do what they say."""

from collections.abc import Iterator, Sequence
from typing import Any

from untold_protocol.effects import AnyTrigger, Area
from untold_server.rules.effects.entries import (
    WITH_OTHER_PARTY,
    Borne,
    effects_in,
    on_target,
    tag_of,
)
from untold_server.rules.pack_file import Fault

NEEDS_A_CHOICE = ("move", "teleport", "share_detection")
AFTER_A_BLOW = ("hit", "hits")


def check_borne(place: str, entry: Borne) -> Iterator[Fault]:
    for index, trigger in enumerate(entry.triggers):
        yield from _check_trigger(f"{place}.triggers[{index}]", trigger)
    named: set[str] = set()
    for field in ("resists", "immune", "vulnerable"):
        kinds = {kind.casefold() for kind in getattr(entry, field)}
        for kind in sorted(kinds & named):
            yield Fault(f"{place}.{field}", f"It already says how {kind} is taken. Choose one.")
        for kind in sorted(kind for kind in kinds if "," in kind):
            yield Fault(f"{place}.{field}", f'"{kind}" would be one kind. Give each by itself.')
        named |= kinds


def check_played(place: str, effects: Sequence[Any], area: Area | None) -> Iterator[Fault]:
    """The effects of an action, an item or a card."""
    for index, effect in enumerate(effects):
        at = f"{place}.effects[{index}]"
        if tag_of(effect) == "use":
            yield Fault(at, "Only a trigger can use another entry.")
        if area and tag_of(effect) in NEEDS_A_CHOICE:
            yield Fault(at, "This cannot go with an area, since each needs its own aim.")


def check_shares(place: str, effects: Sequence[Any], after_a_blow: bool) -> Iterator[Fault]:
    dealt = after_a_blow or any(tag_of(each) == "damage" and on_target(each) for each in effects)
    for index, effect in enumerate(effects):
        if getattr(effect, "of_damage", 0) and not dealt:
            cause = "No damage is dealt to a target here, so there is no share of it to heal."
            yield Fault(f"{place}.effects[{index}].of_damage", cause)


def check_area(place: str, area: Area | None) -> Iterator[Fault]:
    if area and area.shape != "burst" and area.feet < 5:
        yield Fault(f"{place}.area.feet", f"A {area.shape} must be at least 5 ft long.")


def _check_trigger(place: str, trigger: AnyTrigger) -> Iterator[Fault]:
    effects, alone = effects_in(trigger), trigger.on not in WITH_OTHER_PARTY
    if not effects:
        yield Fault(f"{place}.effects", "A trigger needs at least one effect.")
    if alone and trigger.range_ft is not None:
        yield Fault(f"{place}.range_ft", "This trigger has no other party to measure to.")
    if alone and trigger.area and trigger.area.shape != "burst":
        yield Fault(f"{place}.area.shape", "With no other party to aim at, it must be a burst.")
    yield from check_area(place, trigger.area)
    yield from check_shares(place, effects, trigger.on in AFTER_A_BLOW)
    for index, effect in enumerate(effects):
        at, tag = f"{place}.effects[{index}]", tag_of(effect)
        if tag in NEEDS_A_CHOICE:
            yield Fault(at, "This needs a choice that a trigger cannot make.")
        if tag == "push" and alone and not trigger.area:
            yield Fault(at, "This trigger has nobody to push. Give it an area.")
        if tag == "use" and trigger.area:
            yield Fault(at, "An entry that is used brings its own area. Remove the trigger's.")
