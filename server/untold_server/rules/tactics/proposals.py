"""What `auto_turn` would do, for the GM to read and change first."""

from msgspec.structs import replace

from untold_protocol.commands import Command, Decline, React
from untold_protocol.tactics import (
    AutoTurn,
    ProposedStep,
    ProposedTurn,
    ProposedTurns,
    ProposeTurns,
)
from untold_server.rules.effects.entries import entry_at
from untold_server.rules.effects.state import ongoing
from untold_server.rules.effects.unseen import is_the_gms
from untold_server.rules.table.game import AnyGame
from untold_server.rules.table.guard import guard
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.sight import on_stage, screened
from untold_server.rules.table.state import HOST, AnyState
from untold_server.rules.table.tactician import Tactician
from untold_server.rules.tactics.group_turns import Step, basis, check_names, order_for, steps
from untold_server.rules.tactics.playing import QuietRuling, awaited, tactician_of


class Middling:
    """Dice that fall just above and just below the middle by turns."""

    def __init__(self) -> None:
        self._count = 0

    def roll(self, sides: int, who: str = "") -> int:
        self._count += 1
        return (sides + 1 + self._count % 2) // 2

    def new_id(self, purpose: str = "") -> str:
        self._count += 1
        return f"proposed {self._count}"


def propose(game: AnyGame, state: AnyState, query: ProposeTurns) -> ProposedTurns:
    tactician, chance = tactician_of(game), Middling()

    def new_ruling(now: AnyState, command: Command) -> AnyRuling:
        return QuietRuling(game, now, HOST, command, chance, 0)

    stage, waiting = on_stage(state), awaited(tactician, state)
    gms = [key for key, character in stage.items() if is_the_gms(state, character)]
    if not (tactician.go_on or tactician.up(state) or waiting):
        gms = []  # Who goes first has yet to be rolled.
    joined = tuple(who for who in gms if who in waiting or not _lies_in_wait(state, who))
    asked = AutoTurn(query.characters or joined, query.target, query.orders)
    check_names(new_ruling(state, asked), asked)
    taken: dict[str, list[Step]] = {}
    prompted = {*waiting, *(prompt.firing.bearer for prompt in ongoing(state).prompts)}
    for step in steps(tactician, state, asked, new_ruling, for_players=True):
        # An answer to what has yet to be rolled is no part of the proposal.
        if step.who in asked.characters and (step.who in prompted or not step.answers):
            taken.setdefault(step.who, []).append(step)
    able = waiting or tactician.ready(state)
    idle = tuple(who for who in gms if who in able and who not in taken)
    if not taken:
        return ProposedTurns((), idle)
    turns = tuple(
        ProposedTurn(
            who,
            tuple(ProposedStep(step.command, _says(tactician, step)) for step in own),
            tactician.powers(state, who),
        )
        for who, own in taken.items()
    )
    orders = {
        who: replace(order, target=order.target or _only_target(state, own))
        for who, own in taken.items()
        for order in [order_for(asked, who)]
    }
    key = guard(state, HOST, basis(tactician, state, tuple(taken)))
    answers = all(step.answers for own in taken.values() for step in own)
    return ProposedTurns(turns, idle, AutoTurn(tuple(taken), None, orders, guard=key), answers)


def _lies_in_wait(state: AnyState, who: str) -> bool:
    """Behind the fog or a wall, and never met: it may belong to the next room's fight."""
    return who in state.setup.unmet and screened(state.setup.atlas, state.play.characters[who])


def _only_target(state: AnyState, own: list[Step]) -> str | None:
    """If all that it aims at is one enemy. Other dice then do not turn it on someone else."""
    aimed = {getattr(step.command, "target", None) or "" for step in own} - {""}
    cast = state.play.characters
    target = cast.get(aimed.pop()) if len(aimed) == 1 else None
    return target.id if target and target.opposes(cast[own[0].who]) else None


def _says(tactician: Tactician, step: Step) -> str:
    command, state = step.command, step.before
    if not isinstance(command, React | Decline):
        return tactician.says(state, command)
    [firing] = (prompt.firing for prompt in ongoing(state).prompts if prompt.id == command.prompt)
    name = entry_at(state.setup.pack, firing.source).name
    return f"React with {name}" if isinstance(command, React) else f"Decline {name}"
