"""Taking an action: whether it may be done, what it costs, its Trial and then its effects."""

from untold_protocol.epoch import commands
from untold_protocol.epoch.effects import Travel
from untold_protocol.epoch.pack import Action, Trial
from untold_protocol.feed import Part
from untold_protocol.views import Refusal
from untold_server.rules.epoch.action_events import ActionTaken, Improvised, Outcome
from untold_server.rules.epoch.action_points import action_cost, ap_left, cannot_afford
from untold_server.rules.epoch.action_variants import (
    Variant,
    answers_to,
    known_actions,
    lacking,
    variants_of,
)
from untold_server.rules.epoch.detection import detect
from untold_server.rules.epoch.effects import Attempt, take_effect
from untold_server.rules.epoch.gear import use_up
from untold_server.rules.epoch.guards import mover, overruled
from untold_server.rules.epoch.moment import moment_name
from untold_server.rules.epoch.parley import addressed, cannot_listen
from untold_server.rules.epoch.sheet import ward
from untold_server.rules.epoch.state import EpochRuling, EpochState, sheet_of
from untold_server.rules.epoch.targets import cannot_aim, in_sight
from untold_server.rules.epoch.trial import difficulty, roll_trial, succeeds
from untold_server.rules.epoch.turn import cannot_stir, not_up
from untold_server.rules.table.checks import Checks, enforce
from untold_server.rules.table.maps.moves import destination
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.state import Character


def act(ruling: EpochRuling, command: commands.Act) -> None:
    if command.free and not ruling.sight.gm:
        raise Refused("forbidden", "Only the GM can waive a cost.")
    action = _find_action(ruling, ruling.seen(command.character), command.action)
    target = ruling.seen(command.target) if command.target else None
    actor = mover(ruling, command.character)

    ruling.require(cannot_act(ruling.state, actor, action))
    cost = _charge(ruling, actor, command, action)
    variant = addressed(ruling.state, actor, _choose(ruling.state, actor, command, target), target)
    target = _aim(variant, actor, target)
    enforce(ruling, _aim_checks(ruling.state, actor, variant, target))
    route = None
    if variant.travel_ft is not None:
        route = destination(ruling, actor, command.to, variant.travel_ft, variant.label)
    _perform(ruling, Attempt(actor, variant, target, route), cost)


def cannot_act(state: EpochState, actor: Character, action: Action) -> Refusal | None:
    """Within a Moment, it takes an open Turn and an action of that Moment's kind."""
    moment = state.play.game.moment
    if moment is None and _is_free_outside(state, actor, action):
        return cannot_stir(state, actor)
    refusal = not_up(state, actor)
    if moment and not refusal and moment.kind not in action.moments:
        return Refusal(
            "wrong_moment", f"{action.name} is no part of the {moment_name(moment.kind)}."
        )
    return refusal


def _is_free_outside(state: EpochState, actor: Character, action: Action) -> bool:
    """Outside a Moment, mere walking means nothing without a token to move."""
    only_walks = action.effects and all(isinstance(effect, Travel) for effect in action.effects)
    return "outside" in action.moments and not (only_walks and position(state, actor) is None)


def price(
    state: EpochState, actor: Character, action_id: str, action: Action, left: int
) -> tuple[int, Refusal | None]:
    """What an action costs now, and whether that is too much. Only a Turn is paid for."""
    moment = state.play.game.moment
    if moment is None or moment.up != actor.id:
        return 0, None
    cost = action_cost(action_id, action, moment.turn_of(actor.id))
    return cost, cannot_afford(action.name, cost, left, repeat=cost > action.ap)


def _find_action(ruling: EpochRuling, actor: Character, action_id: str) -> Action:
    """An action that a character has not been given is the GM's secret."""
    known = known_actions(ruling.state, actor)
    action = (ruling.state.setup.pack.actions if ruling.waived else known).get(action_id)
    if action is None or not (action.everyone or actor.id in ruling.sight.controlled):
        raise not_found("action")
    ruling.overrule = action_id not in known
    return action


def _charge(ruling: EpochRuling, actor: Character, command: commands.Act, action: Action) -> int:
    if command.free:
        ruling.overrule = True
        return 0
    left = ap_left(ruling.state, actor)
    cost, refusal = price(ruling.state, actor, command.action, action, left)
    ruling.require(refusal)
    return min(cost, left)


def _choose(
    state: EpochState, actor: Character, command: commands.Act, target: Character | None
) -> Variant:
    """Of the ways that fit the choice: a legal one, with the best bonus, and the first listed."""
    variants, choice = variants_of(state, actor, command.action), command.choice
    fitting = [variant for variant in variants if choice is None or answers_to(variant, choice)]
    if not fitting:
        if variants[0].lack:
            return variants[0]
        choices = ", ".join(variant.choice for variant in variants if variant.choice) or "none"
        raise Refused(
            "bad_choice", f"{variants[0].action.name} has no such choice. It has: {choices}."
        )

    def drawbacks(variant: Variant) -> tuple[bool, bool]:
        illegal = variant.lack or cannot_aim(state, actor, variant, _aim(variant, actor, target))
        known_to = (
            state.play.characters[variant.pointed_out].detected_by if variant.pointed_out else ()
        )
        return bool(illegal), command.target in known_to

    return min(fitting, key=drawbacks) if len(fitting) > 1 else fitting[0]


def _aim(variant: Variant, actor: Character, target: Character | None) -> Character | None:
    if variant.target is None:
        return None
    return target or (actor if variant.target == "self_or_ally" else None)


def _aim_checks(
    state: EpochState, actor: Character, variant: Variant, target: Character | None
) -> Checks:
    yield lacking(state, actor, variant), True
    yield cannot_aim(state, actor, variant, target), target is not None


def _counts(state: EpochState, actor: Character, cost: int) -> bool:
    """A free action outside the actor's own Turn is no part of that Turn."""
    moment = state.play.game.moment
    return moment is not None and (cost > 0 or moment.up == actor.id)


def _perform(ruling: EpochRuling, attempt: Attempt, cost: int) -> None:
    """A failed Trial is paid for, and counts as a use, like any other."""
    actor, variant, trial = attempt.actor, attempt.variant, attempt.variant.action.trial
    outcome = _attempt(ruling, attempt, trial) if trial else None
    taken = ActionTaken(
        character=actor.id,
        action=variant.action_id,
        label=variant.action.name if variant.shares else variant.label,
        cost=cost,
        target=attempt.target.id if attempt.target else None,
        outcome=outcome,
        attack=variant.action.attack,
        unhides=variant.action.attack and actor.hidden,
        counted=_counts(ruling.state, actor, cost),
        unheard=bool(attempt.target and cannot_listen(ruling.state, variant, attempt.target)),
    )
    ruling.emit(taken)
    if variant.used_up:
        use_up(ruling, actor.id, variant.used_up)
    if outcome and outcome.against is None:
        detect(ruling, actor, outcome.rolled.total)
    result = "failure" if outcome and not outcome.success else "success"
    for effect in variant.effects:
        if effect.when in ("always", result):
            take_effect(ruling, attempt, effect)


def _attempt(ruling: EpochRuling, attempt: Attempt, trial: Trial) -> Outcome:
    actor, variant = attempt.actor, attempt.variant
    ambush = Part("Hidden", ambush_bonus(ruling.state, actor, variant))
    rolled = roll_trial(ruling, actor.id, trial.skill, variant.attribute, ambush)
    if trial.against == "hidden_wards":
        return Outcome(rolled)
    resisting = _resisting(ruling.state, attempt, trial)
    wards = [
        ward(ruling.state.setup.pack, sheet_of(ruling.state, c.id), variant.ranged)
        for c in resisting
    ]
    usual = difficulty(ruling.state) if trial.difficulty is None else trial.difficulty
    against = max(wards, default=usual)
    # Were the Difficulty told and a Ward not, the wording would say whether an enemy was in sight.
    is_ward = trial.against == "highest_ward" or bool(resisting)
    return Outcome(rolled, against, is_ward, succeeds(ruling.state, rolled.total, against))


def _resisting(state: EpochState, attempt: Attempt, trial: Trial) -> list[Character]:
    """Whose Ward stands in the way. An unseen enemy's does not, or failing would betray it."""
    if trial.against == "highest_ward":
        enemies = [c for c in in_sight(state, attempt.actor) if c.opposes(attempt.actor)]
        return [enemy for enemy in enemies if not sheet_of(state, enemy.id).down]
    return [attempt.target] if trial.against == "ward" and attempt.target else []


def ambush_bonus(state: EpochState, actor: Character, variant: Variant) -> int:
    return state.setup.house_rules.ambush_bonus if actor.hidden and variant.action.attack else 0


def improvise(ruling: EpochRuling, command: commands.Improvise) -> None:
    actor, state = overruled(ruling, command.character), ruling.state
    ruling.require(not_up(state, actor))
    left = ap_left(state, actor)
    ruling.require(cannot_afford("That", command.ap, left))
    cost = min(command.ap, left)
    ruling.emit(Improvised(actor.id, command.text, cost, _counts(state, actor, cost)))


DECIDES: Deciders = {commands.Act: act, commands.Improvise: improvise}
