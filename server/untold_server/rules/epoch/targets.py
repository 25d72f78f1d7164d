"""Whom an action can be aimed at, and how far it reaches. With no map, nothing is measured."""

from itertools import filterfalse

from untold_protocol.epoch.pack import Reach
from untold_protocol.views import Refusal
from untold_server.rules.epoch.circumstances import circumstances
from untold_server.rules.epoch.state import EpochState, sheet_of
from untold_server.rules.epoch.variant import Variant
from untold_server.rules.table.maps.ranges import cannot_reach
from untold_server.rules.table.reuse import reuse_while
from untold_server.rules.table.sight import notices, on_stage, unnoticed
from untold_server.rules.table.state import Character

WANTED: dict[Reach, str] = {
    "enemy": "an enemy",
    "ally": "an ally",
    "standing_ally": "an ally who is not Down",
    "self_or_ally": "you or an ally",
    "anyone": "someone",
}


def in_sight(state: EpochState, actor: Character) -> list[Character]:
    """All that a character can pick out: itself first, and those who are Down last."""
    stage = on_stage(state)
    return [stage[key] for key in suitable(state, actor, "anyone")]


def suitable(state: EpochState, actor: Character, reach: Reach) -> tuple[str, ...]:
    """Those in sight whom it `suits`, in the same order, however far away they are."""
    others = _suiting(state, actor.side == "foe", reach)
    itself = (
        (actor.id,) if actor.id in on_stage(state) and suits(state, actor, reach, actor) else ()
    )
    return (*itself, *filterfalse((unnoticed(state, actor) | {actor.id}).__contains__, others))


@reuse_while(circumstances)
def _suiting(state: EpochState, foe: bool, reach: Reach) -> list[str]:
    """The same for everyone of a side."""
    anyone = Character("", "", "", "foe" if foe else "party")
    found = [key for key, other in on_stage(state).items() if suits(state, anyone, reach, other)]
    return sorted(found, key=lambda key: sheet_of(state, key).down)


def suits(state: EpochState, actor: Character, reach: Reach, other: Character) -> bool:
    if reach == "anyone":
        return True
    if actor.opposes(other):
        return reach == "enemy"
    if reach == "enemy" or other.id == actor.id:
        return reach == "self_or_ally"
    return reach != "standing_ally" or not sheet_of(state, other.id).down


def _allowed(state: EpochState, actor: Character, reach: Reach, other: Character) -> bool:
    """Only enemies are offered, but no rule keeps anyone from turning on a friend."""
    return other.id != actor.id if reach == "enemy" else suits(state, actor, reach, other)


def nobody_to_aim_at(variant: Variant, reach: Reach, any_suit: bool) -> Refusal:
    if any_suit:
        within = "" if variant.range_ft is None else f" within {variant.range_ft} ft"
        return Refusal("out_of_range", f"This takes {WANTED[reach]}{within}.")
    return Refusal("bad_target", f"This takes {WANTED[reach]} as its target.")


def cannot_aim(
    state: EpochState, actor: Character, variant: Variant, target: Character | None
) -> Refusal | None:
    if variant.target is None:
        return None
    if target and not notices(state, actor, target):
        return Refusal("not_found", f"{actor.known_as} cannot see {target.known_as}.")
    if target is None or not _allowed(state, actor, variant.target, target):
        return nobody_to_aim_at(variant, variant.target, any_suit=False)
    return cannot_reach(state, actor, target, variant.range_ft, variant.label)
