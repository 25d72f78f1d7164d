"""Taking an action: whether it may be done, how, and at what cost."""

from untold_protocol.epoch import commands
from untold_protocol.epoch.effects import Travel
from untold_protocol.epoch.pack import Action
from untold_protocol.views import Refusal
from untold_server.rules.effects.prompts import awaits_reaction
from untold_server.rules.effects.uses import no_uses
from untold_server.rules.epoch.action_points import ap_left, price_in
from untold_server.rules.epoch.action_variants import (
    answers_to,
    known_actions,
    lacking,
    uses_key,
    variants_of,
)
from untold_server.rules.epoch.aiming import caught
from untold_server.rules.epoch.guards import mover
from untold_server.rules.epoch.interruption import perform_or_wait
from untold_server.rules.epoch.moment import moment_name
from untold_server.rules.epoch.parley import addressed
from untold_server.rules.epoch.performing import Attempt
from untold_server.rules.epoch.state import EpochRuling, EpochState
from untold_server.rules.epoch.targets import cannot_aim
from untold_server.rules.epoch.turn import cannot_stir, counts_in_turn, not_up
from untold_server.rules.epoch.variant import Variant
from untold_server.rules.table.checks import Checks, enforce
from untold_server.rules.table.maps.moves import destination
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.refusal import Refused, insist, not_found
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.state import Character


def act(ruling: EpochRuling, command: commands.Act) -> None:
    perform_or_wait(ruling, allowed(ruling, command, guarded=True))


def allowed(ruling: EpochRuling, command: commands.Act, guarded: bool = False) -> Attempt:
    """Every check, and no dice. As a step of some other command, it has no guard of its own."""
    if command.free and not ruling.sight.gm:
        raise Refused("forbidden", "Only the GM can waive a cost.")
    action = _find_action(ruling, ruling.seen(command.character), command.action)
    target = ruling.seen(command.target) if command.target else None
    actor = mover(ruling, command.character) if guarded else ruling.controlled(command.character)

    ruling.require(used_up(ruling.state, actor, command.action, action))
    insist(awaits_reaction(ruling.state))
    ruling.require(cannot_act(ruling.state, actor, action))
    cost = _charge(ruling, actor, command, action)
    variant = choose(ruling.state, actor, command.action, command.choice, target)
    variant = addressed(ruling.state, actor, variant, target)
    target = aim_of(variant, actor, target)
    enforce(ruling, _aim_checks(ruling.state, actor, variant, target))
    route = None
    if variant.travel_ft is not None:
        route = destination(ruling, actor, command.to, variant.travel_ft, variant.label)
    targets: tuple[Character, ...] = (target,) if target else ()
    if action.area:
        targets = caught(ruling, actor, variant, action.area, command)
    counted = counts_in_turn(ruling.state, actor, cost)
    return Attempt(actor, variant, targets, route, cost, counted)


def used_up(state: EpochState, actor: Character, action_id: str, action: Action) -> Refusal | None:
    return no_uses(state, actor.id, uses_key(action_id), action.limit, action.name)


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
    turn = moment.turn_of(actor.id) if moment and moment.up == actor.id else None
    return price_in(turn, action_id, action, left)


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


def choose(
    state: EpochState,
    actor: Character,
    action_id: str,
    choice: str | None,
    target: Character | None,
) -> Variant:
    """Of the ways that fit the choice: a legal one, with the best bonus, and the first listed."""
    variants = variants_of(state, actor, action_id)
    fitting = [variant for variant in variants if choice is None or answers_to(variant, choice)]
    if not fitting:
        if variants[0].lack:
            return variants[0]
        choices = ", ".join(variant.choice for variant in variants if variant.choice) or "none"
        raise Refused(
            "bad_choice", f"{variants[0].action.name} has no such choice. It has: {choices}."
        )

    def drawbacks(variant: Variant) -> tuple[bool, bool]:
        illegal = variant.lack or cannot_aim(state, actor, variant, aim_of(variant, actor, target))
        known_to = (
            state.play.characters[variant.pointed_out].detected_by if variant.pointed_out else ()
        )
        return bool(illegal), target is not None and target.id in known_to

    return min(fitting, key=drawbacks) if len(fitting) > 1 else fitting[0]


def aim_of(variant: Variant, actor: Character, target: Character | None) -> Character | None:
    if variant.target is None:
        return None
    return target or (actor if variant.target == "self_or_ally" else None)


def _aim_checks(
    state: EpochState, actor: Character, variant: Variant, target: Character | None
) -> Checks:
    yield lacking(state, actor, variant), True
    yield cannot_aim(state, actor, variant, target), target is not None


DECIDES: Deciders = {commands.Act: act}
