"""The Move action. With no map, no distance is checked."""

from collections.abc import Iterator

from untold_protocol.base import Square
from untold_protocol.untold import commands
from untold_server.rules.table.checks import enforce
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.moves import STROLL_FT, Route, destination, follow
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.actions import action_checks, spend
from untold_server.rules.untold.guards import action_basis
from untold_server.rules.untold.numbers import numbers_of
from untold_server.rules.untold.state import Ruling, State, UntoldEvent


class Walked(UntoldEvent, frozen=True, tag="walked"):
    """It gives no distance, which would say where a walk into the fog has ended."""

    character: str

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        yield tell(form(f"{after.known_as(self.character)} moves.", self.character))


def reach_of(state: State, character: str) -> int:
    """Outside combat nobody counts the feet."""
    return numbers_of(state, character).speed_ft if state.play.game.combat else STROLL_FT


def move_cost(state: State, character: str) -> str | None:
    """A second Move, where the house allows one, spends the Standard Action."""
    combat = state.play.game.combat
    if combat is None:
        return None
    second = state.setup.house_rules.second_move and not combat.turns[character].move
    return "Standard Action" if second else "Move"


def chosen_route(
    ruling: Ruling, character: Character, to: Square | None, reach_ft: int, leaps: bool = False
) -> Route | None:
    """On a map, a move must name its square."""
    if to is None and position(ruling.state, character):
        raise Refused("no_square", "Choose a square to go to.")
    return destination(ruling, character, to, reach_ft, "this move", leaps)


def move(ruling: Ruling, command: commands.Walk) -> None:
    character = ruling.controlled(command.character)
    ruling.fresh(action_basis(ruling.state, character.id))
    enforce(ruling, action_checks(ruling.state, character.id, "move"))
    route = chosen_route(ruling, character, command.to, reach_of(ruling.state, character.id))
    ruling.emit(Walked(character.id))
    spend(ruling, character.id, "move")
    if route:
        follow(ruling, character.id, route)


DECIDES: Deciders = {commands.Walk: move}
