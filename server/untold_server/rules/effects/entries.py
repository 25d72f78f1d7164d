"""What the shared rules read of a game's pack."""

from collections.abc import Sequence
from typing import Any, Protocol

from untold_protocol.effects import AnyTrigger
from untold_protocol.pack import Pack
from untold_server.rules.effects.state import Firing, Source


class Borne(Protocol):
    """An entry that works while a character has it: a feature, condition, item or card."""

    @property
    def name(self) -> str: ...
    @property
    def triggers(self) -> Sequence[AnyTrigger]: ...
    @property
    def resists(self) -> Sequence[str]: ...
    @property
    def immune(self) -> Sequence[str]: ...
    @property
    def vulnerable(self) -> Sequence[str]: ...


WITH_OTHER_PARTY = ("hit", "missed", "hits", "ally_attacked")


def entry_at(pack: Pack, source: Source) -> Borne:
    entry: Borne = getattr(pack, source.kind)[source.id]
    return entry


def trigger_of(pack: Pack, firing: Firing) -> AnyTrigger | None:
    """None if the entry has been edited under a prompt."""
    triggers = entry_at(pack, firing.source).triggers[firing.index :]
    return triggers[0] if triggers and triggers[0].on == firing.on else None


def effects_in(trigger: AnyTrigger) -> Sequence[Any]:
    effects: Sequence[Any] = getattr(trigger, "effects", ())
    return effects


def tag_of(effect: Any) -> str:
    return str(effect.__struct_config__.tag)


def on_target(effect: object) -> bool:
    """The rest happen once, however many are caught: to whoever acts, or to nobody."""
    return getattr(effect, "who", None) == "target"


def is_aimed(trigger: AnyTrigger) -> bool:
    """It does something to the other party, or to an area."""
    touches = any(on_target(each) or tag_of(each) == "use" for each in effects_in(trigger))
    return touches and (trigger.area is not None or trigger.on in WITH_OTHER_PARTY)


def only_reminds(trigger: AnyTrigger) -> bool:
    return all(tag_of(effect) == "remind" for effect in effects_in(trigger))


def reaches_out(trigger: AnyTrigger) -> bool:
    """It can change something besides its bearer."""
    return is_aimed(trigger) or any(
        not hasattr(effect, "who") and tag_of(effect) != "remind" for effect in effects_in(trigger)
    )
