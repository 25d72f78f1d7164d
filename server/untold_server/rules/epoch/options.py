"""The moves that a viewer is offered, from the same checks that decide them."""

from collections.abc import Sequence
from sys import intern

from untold_protocol.commands import EndTurn
from untold_protocol.epoch import commands
from untold_protocol.epoch.views import Phase
from untold_protocol.views import Option
from untold_server.rules.effects.views import reactions
from untold_server.rules.epoch.action import cannot_act
from untold_server.rules.epoch.action_options import action_options
from untold_server.rules.epoch.detection import cannot_look
from untold_server.rules.epoch.guards import basis_within, call_basis, character_basis, phase_basis
from untold_server.rules.epoch.moment import FIRST_ROUND_S, moment_name
from untold_server.rules.epoch.state import Call, EpochState
from untold_server.rules.epoch.trial import staged_scene, trial_name
from untold_server.rules.epoch.turn import cannot_stir, has_begun, still_to_act
from untold_server.rules.epoch.words import trigger_says
from untold_server.rules.table.guard import guard, guard_under, moves_made, undo_mark
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight, on_stage
from untold_server.rules.table.state import Character


def options(state: EpochState, sight: Sight) -> tuple[Option, ...]:
    game, own = state.play.game, sight.controlled
    found: list[Option] = []
    if game.effects.prompts:
        found += reactions(state, sight, Option, trigger_says)
    for who, call in _calls(state):
        if who in own:
            found += _called_trial(state, sight, who, call)
    for who in filter(own.__contains__, movers(state)):
        mark = undo_mark(state, sight.viewer)
        if game.moment and who != game.moment.up:
            character, queued = state.play.characters[who], who in game.moment.queue
            found += _waiting(character, queued, mark, _phase(state), moves_made(state, who))
        elif game.moment or sight.wants_options_of(who):
            found += _moves(state, who, mark)
    if sight.gm and game.moment:
        mark = undo_mark(state, sight.viewer)
        found += _running(game.moment.phase, bool(movers(state)), mark, _phase(state))
    elif sight.gm:
        found += _beginning(state, guard(state, sight.viewer, phase_basis(state)))
    return tuple(found)


@reuse
def _phase(state: EpochState) -> str:
    return intern(phase_basis(state))


@reuse
def movers(state: EpochState) -> tuple[str, ...]:
    """Who has a Turn open or to come in this Phase. Outside a Moment, everyone on stage."""
    if state.play.game.moment:
        return tuple([character.id for character in still_to_act(state)])
    return tuple(on_stage(state))


@reuse
def _calls(state: EpochState) -> list[tuple[str, Call]]:
    return [(key, sheet.call) for key, sheet in state.play.game.sheets.items() if sheet.call]


@reuse
def _moves(state: EpochState, who: str, mark: str) -> Sequence[Option]:
    """The GM and a player are offered the same, so they share them."""
    character, moment = state.play.characters[who], state.play.game.moment
    key = guard_under(mark, character_basis(state, who))
    return (_open_turn if moment else _outside)(state, character, key)


def _called_trial(state: EpochState, sight: Sight, character: str, call: Call) -> list[Option]:
    key = guard(state, sight.viewer, call_basis(state, character))
    label = (
        f"Roll {trial_name(state.setup.pack, call.skill, call.attribute)} against {call.difficulty}"
    )
    roll = Option(label=label, command=commands.RollTrial(character, guard=key), primary=True)
    cancel = Option(label="Cancel", command=commands.CancelTrial(character, guard=key))
    return [roll, cancel] if sight.gm else [roll]


def _outside(state: EpochState, character: Character, key: str) -> list[Option]:
    if cannot_stir(state, character):
        return []
    look = commands.Look(character.id, guard=key)
    pack = state.setup.pack
    return [
        Option(label="Look around", command=look, refusal=cannot_look(state, character)),
        *(
            option
            for option in action_options(state, character, key)
            if not (
                option.refusal or cannot_act(state, character, pack.actions[option.command.action])
            )
        ),
    ]


@reuse
def _waiting(
    character: Character, queued: bool, mark: str, phase: str, moves: int
) -> tuple[Option, ...]:
    who, name = character.id, character.known_as
    key = guard_under(mark, basis_within(phase, who, moves))
    if queued:
        return (Option(label="Leave the queue", command=commands.HoldTurn(who, guard=key)),)
    return (
        Option(label=f"{name} goes", command=commands.TakeTurn(who, guard=key), primary=True),
        Option(label=f"{name} passes", command=commands.PassTurn(who, guard=key)),
    )


def _open_turn(state: EpochState, character: Character, key: str) -> list[Option]:
    found: list[Option] = [*action_options(state, character, key)]
    found.append(Option(label="End Turn", command=EndTurn(character.id, guard=key)))
    if not has_begun(state, character):
        found.append(Option(label="Go later", command=commands.HoldTurn(character.id, guard=key)))
    return found


def _beginning(state: EpochState, key: str) -> tuple[Option, ...]:
    scene = staged_scene(state)
    return tuple(
        Option(
            label=f"Begin the {moment_name(kind)}",
            command=commands.BeginMoment(kind, guard=key),
            primary=kind == (scene.moment if scene else "combat"),
        )
        for kind in FIRST_ROUND_S
    )


@reuse
def _running(phase: Phase, some_to_act: bool, mark: str, basis: str) -> tuple[Option, ...]:
    key = guard_under(mark, basis)
    if phase == "player":
        label = "End the Player Phase"
    else:
        label = "Pass the rest and end the Round" if some_to_act else "End the Round"
    return (
        Option(label=label, command=commands.EndPhase(guard=key), primary=not some_to_act),
        Option(label="End the Moment", command=commands.EndMoment(guard=key)),
    )
