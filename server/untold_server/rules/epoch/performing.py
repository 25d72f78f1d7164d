"""An action that has been allowed: its Trial, its effects, and what it sets off."""

from msgspec import Struct

from untold_protocol.epoch.pack import Trial
from untold_protocol.feed import Part
from untold_server.rules.effects.unseen import dice_aside, knows_of
from untold_server.rules.effects.uses import count_use
from untold_server.rules.epoch.action_events import ActionTaken, Outcome, RolledAgainst
from untold_server.rules.epoch.action_variants import uses_key
from untold_server.rules.epoch.cues import cue, cue_blow
from untold_server.rules.epoch.detection import detect
from untold_server.rules.epoch.effects import Deed, Results, take_effects
from untold_server.rules.epoch.gear import use_up
from untold_server.rules.epoch.parley import cannot_listen
from untold_server.rules.epoch.sheet import ward
from untold_server.rules.epoch.state import EpochRuling, EpochState, Sheet, sheet_of
from untold_server.rules.epoch.targets import in_sight
from untold_server.rules.epoch.trial import difficulty, end_aid, succeeds, trial_roll
from untold_server.rules.epoch.variant import Variant
from untold_server.rules.table.dice import Dice
from untold_server.rules.table.maps.moves import Route
from untold_server.rules.table.rolls import Roll
from untold_server.rules.table.state import Character


class Attempt(Struct, frozen=True):
    """An action with everything chosen."""

    actor: Character
    variant: Variant
    targets: tuple[Character, ...] = ()
    """The one that it is aimed at, or all who are caught in its area."""
    route: Route | None = None
    cost: int = 0
    counted: bool = False
    """It is one of its Turn's actions."""


def perform(ruling: EpochRuling, attempt: Attempt) -> None:
    """A failed Trial is paid for, and counts as a use, like any other."""
    state, actor, variant = ruling.state, attempt.actor, attempt.variant
    action, trial = variant.action, variant.action.trial
    target = attempt.targets[0] if attempt.targets and not action.area else None
    outcome, each = None, {}
    if trial and action.area and trial.against == "ward":
        each = {other.id: _against(ruling, attempt, trial, other) for other in attempt.targets}
    elif trial:
        outcome = _attempt(state, ruling.dice, attempt, trial, target)
    if trial:
        end_aid(ruling, actor.id)
    taken = ActionTaken(
        character=actor.id,
        action=variant.action_id,
        label=action.name if variant.shares else variant.label,
        cost=attempt.cost,
        target=target.id if target else None,
        outcome=outcome,
        attack=action.attack,
        unhides=action.attack and actor.hidden,
        counted=attempt.counted,
        unheard=bool(target and cannot_listen(state, variant, target)),
    )
    ruling.emit(taken)
    for other, rolled in each.items():
        ruling.emit(RolledAgainst(actor.id, other, rolled))
    count_use(
        ruling,
        actor.id,
        uses_key(variant.action_id),
        action.limit,
        state.play.game.moment is not None,
    )
    if variant.used_up:
        use_up(ruling, actor.id, variant.used_up)
    if outcome and outcome.against is None:
        detect(ruling, actor, outcome.rolled.total)

    results = _results(state, attempt, outcome, each)
    deed = Deed(
        actor, action.name, variant.attribute, attempt.route, variant.pointed_out, bool(action.area)
    )
    dealt = take_effects(ruling, deed, variant.effects, results)
    if variant.hostile:
        _provoke(ruling, attempt, results, dealt, state.play.game.sheets)


def ambush_bonus(state: EpochState, actor: Character, variant: Variant) -> int:
    return state.setup.house_rules.ambush_bonus if actor.hidden and variant.action.attack else 0


def _results(
    state: EpochState, attempt: Attempt, outcome: Outcome | None, each: dict[str, Outcome]
) -> Results:
    """An area succeeds for its user if it does against anyone whom they know of."""
    actor, action = attempt.actor, attempt.variant.action
    if action.area and action.trial and outcome is None:
        known = [each[c.id].success for c in attempt.targets if knows_of(state, actor, c)]
        return Results({key: rolled.success for key, rolled in each.items()}, any(known))
    success = outcome is None or outcome.success
    targets = attempt.targets if attempt.targets or action.area else (actor,)
    return Results({target.id: success for target in targets}, success)


def _provoke(
    ruling: EpochRuling,
    attempt: Attempt,
    results: Results,
    dealt: dict[str, int],
    sheets_before: dict[str, Sheet],
) -> None:
    actor, weapon = attempt.actor.id, attempt.variant.weapon
    for target, hit in results.targets.items():
        if target == actor:
            continue
        if hit:
            cue_blow(ruling, actor, target, sheets_before[target], dealt.get(target, 0), weapon)
        else:
            cue(ruling, "missed", target, actor)


def _against(ruling: EpochRuling, attempt: Attempt, trial: Trial, target: Character) -> Outcome:
    known = knows_of(ruling.state, attempt.actor, target)
    dice = ruling.dice if known else dice_aside(ruling.chance, target.id)
    return _attempt(ruling.state, dice, attempt, trial, target)


def _attempt(
    state: EpochState, dice: Dice, attempt: Attempt, trial: Trial, target: Character | None
) -> Outcome:
    actor, variant = attempt.actor, attempt.variant
    rolled = action_roll(state, actor, variant, trial).rolled(dice)
    if trial.against == "hidden_wards":
        return Outcome(rolled)
    opposed = resisting(state, actor, trial, target)
    against = number_to_meet(state, variant, trial, opposed)
    # Were the Difficulty told and a Ward not, the wording would say whether an enemy was in sight.
    is_ward = trial.against == "highest_ward" or bool(opposed)
    return Outcome(rolled, against, is_ward, succeeds(state, rolled.total, against))


def action_roll(state: EpochState, actor: Character, variant: Variant, trial: Trial) -> Roll:
    ambush = Part("Hidden", ambush_bonus(state, actor, variant))
    return trial_roll(state, actor.id, trial.skill, variant.attribute, ambush)


def number_to_meet(
    state: EpochState, variant: Variant, trial: Trial, opposed: list[Character]
) -> int:
    wards = [ward(state.setup.pack, sheet_of(state, c.id), variant.ranged) for c in opposed]
    return max(wards, default=difficulty(state) if trial.difficulty is None else trial.difficulty)


def resisting(
    state: EpochState, actor: Character, trial: Trial, target: Character | None
) -> list[Character]:
    """Whose Ward stands in the way. An unseen enemy's does not, or failing would betray it."""
    if trial.against == "highest_ward":
        enemies = [c for c in in_sight(state, actor) if c.opposes(actor)]
        return [enemy for enemy in enemies if not sheet_of(state, enemy.id).down]
    return [target] if trial.against == "ward" and target else []
