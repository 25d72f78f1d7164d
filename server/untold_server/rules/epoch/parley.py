"""Talking someone round: against their Ward or, with nobody there, against the Difficulty."""

from msgspec.structs import replace

from untold_protocol.epoch.effects import EffectOnSomeone, Progress
from untold_server.rules.epoch.state import EpochState, sheet_of
from untold_server.rules.epoch.targets import in_sight
from untold_server.rules.epoch.variant import Variant
from untold_server.rules.table.sight import sights
from untold_server.rules.table.state import Character


def is_parley(state: EpochState, variant: Variant) -> bool:
    action = variant.action
    return (
        state.play.game.occasion == "social"
        and variant.target == "enemy"
        and not action.attack
        and action.trial is not None
        and action.trial.against == "ward"
    )


def cannot_listen(state: EpochState, variant: Variant, target: Character) -> bool:
    return is_parley(state, variant) and sheet_of(state, target.id).down


def addressed(
    state: EpochState, actor: Character, variant: Variant, target: Character | None = None
) -> Variant:
    """With no enemy standing it takes no target, and said to one who is Down it wins nothing."""
    if not is_parley(state, variant):
        return variant
    if target:
        if not cannot_listen(state, variant, target):
            return variant
        return replace(
            variant, effects=tuple(e for e in variant.effects if not isinstance(e, Progress))
        )
    enemies = (other for other in in_sight(state, actor) if other.opposes(actor))
    if any(not sheet_of(state, enemy.id).down for enemy in enemies):
        return variant
    own = (e for e in variant.effects if not isinstance(e, EffectOnSomeone) or e.who == "self")
    return replace(variant, target=None, effects=tuple(own))


def meets_only_wards(state: EpochState) -> bool:
    """A foe is listening, and no Social action that everyone has is rolled against Difficulty."""
    if state.play.game.occasion != "social":
        return False
    known, actions = sights(state), state.setup.pack.actions.values()
    foes = (key for key in known.public.seen if known.stage[key].side == "foe")
    trials = (a.trial for a in actions if a.trial and a.everyone and "social" in a.moments)
    return any(not sheet_of(state, foe).down for foe in foes) and not any(
        trial.against == "difficulty" and trial.difficulty is None for trial in trials
    )
