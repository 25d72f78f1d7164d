"""Playing the tactician's commands through the ordinary deciders."""

from collections.abc import Callable

from untold_protocol.commands import Command, Decline, React
from untold_protocol.tactics import Order
from untold_server.rules.effects.state import ongoing
from untold_server.rules.table.event import Event
from untold_server.rules.table.game import AnyGame
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.tactician import Tactician
from untold_server.rules.table.walls.looking import look

FREE_HAND = Order()
PASSING = Order(passes=True)


class QuietRuling(AnyRuling):
    """For play that is thrown away: it keeps no event, and narrates none."""

    def emit(self, event: Event) -> None:
        self.state, _ = look(self.state, event.evolve(self.state))


def tactician_of(game: AnyGame) -> Tactician:
    if game.tactician is None:
        raise Refused("no_tactician", f"The table cannot play {game.name} by itself.")
    return game.tactician


def next_command(tactician: Tactician, state: AnyState, who: str, order: Order) -> Command:
    """A reaction costs nothing, so it is taken."""
    for prompt in ongoing(state).prompts:
        if prompt.firing.bearer == who:
            return (Decline if order.passes else React)(who, prompt.id)
    return tactician.choose(state, who, order)


def awaited(tactician: Tactician, state: AnyState) -> list[str]:
    """Those whose answers hold up play."""
    holding = [prompt.firing.bearer for prompt in ongoing(state).prompts if prompt.holds]
    return [*holding, *tactician.prompted(state)]


def decided(ruling: AnyRuling, command: Command) -> AnyRuling:
    ruling.game.decides[type(command)](ruling, command)
    ruling.game.settle(ruling)
    return ruling


def take_step(
    tactician: Tactician,
    state: AnyState,
    who: str,
    order: Order,
    new_ruling: Callable[[Command], AnyRuling],
) -> tuple[Command, AnyRuling]:
    """What a character cannot know may still get its choice refused. It then passes."""
    command = next_command(tactician, state, who, order)
    try:
        return command, decided(new_ruling(command), command)
    except Refused as refused:
        if order.passes or refused.code == "bad_dice":
            raise
        return take_step(tactician, state, who, PASSING, new_ruling)
