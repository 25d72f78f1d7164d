"""Whom an action can be aimed at, and how far it reaches. With no map, nothing is measured."""

from untold_protocol.epoch.pack import Reach
from untold_protocol.views import Refusal
from untold_server.rules.epoch.action_variants import Variant
from untold_server.rules.epoch.state import EpochState, sheet_of
from untold_server.rules.table.maps.ranges import cannot_reach, reaches
from untold_server.rules.table.sight import notices, sights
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
    sheets = state.play.game.sheets
    known = sights(state)
    seen = [
        other
        for key, other in known.stage.items()
        if key in known.public.seen or notices(state, actor, other)
    ]
    return sorted(seen, key=lambda other: (other.id != actor.id, sheets[other.id].down))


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


def in_range(state: EpochState, actor: Character, variant: Variant, other: Character) -> bool:
    return reaches(state, actor, other, variant.range_ft)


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
