"""The moves that a viewer is offered, from the same checks that decide them."""

from untold_protocol.commands import EndTurn
from untold_protocol.epoch import commands
from untold_protocol.epoch.views import Phase
from untold_protocol.views import Option
from untold_server.rules.effects.views import reactions
from untold_server.rules.epoch.action_options import action_options
from untold_server.rules.epoch.detection import cannot_look
from untold_server.rules.epoch.guards import basis_within, call_basis, character_basis, phase_basis
from untold_server.rules.epoch.moment import FIRST_ROUND_S, moment_name
from untold_server.rules.epoch.plans.pricing import plan_options
from untold_server.rules.epoch.state import Call, EpochState, Sheet
from untold_server.rules.epoch.trial import staged_scene, trial_name
from untold_server.rules.epoch.turn import cannot_stir, has_begun, still_to_act
from untold_server.rules.epoch.words import trigger_says
from untold_server.rules.table.guard import guard, guard_under, moves_made, undo_mark
from untold_server.rules.table.offered import Offered
from untold_server.rules.table.reuse import canonical, reuse
from untold_server.rules.table.sight import Sight, on_stage
from untold_server.rules.table.state import Character


def options(state: EpochState, sight: Sight) -> tuple[Offered, ...]:
    own, found = sight.controlled, []
    if not (own or sight.gm):
        return ()
    mark, moment = undo_mark(state, sight.viewer), state.play.game.moment
    if state.play.game.effects.prompts:
        found.append(Offered(tuple(reactions(state, sight, Option, trigger_says))))
    calls, turns, phase = _open_to_all(state, mark)
    if calls:
        found += [_called_trial(state, sight, who, calls[who]) for who in calls if who in own]
    if moment:
        found += map(turns.__getitem__, filter(own.__contains__, turns))
    else:
        wanted = filter(sight.wants_options_of, filter(own.__contains__, movers(state)))
        found += [_outside(state, state.play.characters[who], mark) for who in wanted]
    if state.setup.plans:
        found += plan_options(state, sight)
    if sight.gm and moment:
        found.append(_running(moment.phase, bool(turns), mark, phase))
    elif sight.gm:
        found.append(Offered(_beginning(state), guard_under(mark, phase)))
    return tuple(found)


@reuse
def _open_to_all(state: EpochState, mark: str) -> tuple[dict[str, Call], dict[str, Offered], str]:
    """By character, the called Trials and the moves in a Moment; and the basis of the Phase."""
    game, turns, phase = state.play.game, {}, canonical(phase_basis(state))
    if moment := game.moment:
        cast = state.play.characters
        for who in movers(state):
            if who == moment.up:
                turns[who] = _open_turn(state, cast[who], mark)
            else:
                queued, moves = who in moment.queue, moves_made(state, who)
                turns[who] = _waiting(cast[who], queued, mark, phase, moves)
    return _calls(game.sheets), turns, phase


@reuse
def movers(state: EpochState) -> tuple[str, ...]:
    """Who has a Turn open or to come in this Phase. Outside a Moment, everyone on stage."""
    return still_to_act(state) if state.play.game.moment else tuple(on_stage(state))


@reuse
def _calls(sheets: dict[str, Sheet]) -> dict[str, Call]:
    return {key: sheet.call for key, sheet in sheets.items() if sheet.call}


def _called_trial(state: EpochState, sight: Sight, character: str, call: Call) -> Offered:
    key = guard(state, sight.viewer, call_basis(state, character))
    label = (
        f"Roll {trial_name(state.setup.pack, call.skill, call.attribute)} against {call.difficulty}"
    )
    roll = Option(label=label, command=commands.RollTrial(character), primary=True)
    cancel = Option(label="Cancel", command=commands.CancelTrial(character))
    return Offered((roll, cancel) if sight.gm else (roll,), key)


@reuse
def _outside(state: EpochState, character: Character, mark: str) -> Offered:
    if cannot_stir(state, character):
        return Offered(())
    look = Option(
        label="Look around",
        command=commands.Look(character.id),
        refusal=cannot_look(state, character),
    )
    lawful = [option for option in action_options(state, character) if not option.refusal]
    return Offered((look, *lawful), guard_under(mark, character_basis(state, character.id)))


@reuse
def _waiting(character: Character, queued: bool, mark: str, phase: str, moves: int) -> Offered:
    key = guard_under(mark, basis_within(phase, character.id, moves))
    return Offered(_ways_to_wait(character, queued), key)


@reuse
def _ways_to_wait(character: Character, queued: bool) -> tuple[Option, ...]:
    who, name = character.id, character.known_as
    if queued:
        return (Option(label="Leave the queue", command=commands.HoldTurn(who)),)
    return (
        Option(label=f"{name} goes", command=commands.TakeTurn(who), primary=True),
        Option(label=f"{name} passes", command=commands.PassTurn(who)),
    )


def _open_turn(state: EpochState, character: Character, mark: str) -> Offered:
    actions, begun = action_options(state, character), bool(has_begun(state, character))
    key = guard_under(mark, character_basis(state, character.id))
    return Offered(_with_endings(actions, character.id, begun), key)


@reuse
def _with_endings(actions: tuple[Option, ...], who: str, begun: bool) -> tuple[Option, ...]:
    later = () if begun else (Option(label="Go later", command=commands.HoldTurn(who)),)
    return (*actions, Option(label="End Turn", command=EndTurn(who)), *later)


def _beginning(state: EpochState) -> tuple[Option, ...]:
    scene = staged_scene(state)
    return tuple(
        Option(
            label=f"Begin the {moment_name(kind)}",
            command=commands.BeginMoment(kind),
            primary=kind == (scene.moment if scene else "combat"),
        )
        for kind in FIRST_ROUND_S
    )


@reuse
def _running(phase: Phase, some_to_act: bool, mark: str, basis: str) -> Offered:
    if phase == "player":
        label = "End the Player Phase"
    else:
        label = "Pass the rest and end the Round" if some_to_act else "End the Round"
    end_phase = Option(label=label, command=commands.EndPhase(), primary=not some_to_act)
    end_moment = Option(label="End the Moment", command=commands.EndMoment())
    return Offered((end_phase, end_moment), guard_under(mark, basis))
