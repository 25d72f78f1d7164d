"""The Move action. With no map, no distance is checked."""

from collections.abc import Iterator

from untold_protocol.base import Square
from untold_protocol.untold import commands
from untold_protocol.views import Refusal
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.squares import Moved, distance_ft, off_map, position
from untold_server.rules.table.refusal import Refused, insist
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.actions import action_checks, enforce, spend
from untold_server.rules.untold.guards import action_basis
from untold_server.rules.untold.numbers import numbers_of
from untold_server.rules.untold.state import Ruling, State, UntoldEvent

STROLL_FT = 1000


class Walked(UntoldEvent, frozen=True, tag="walked"):
    """It gives no distance, which would say where a walk into the fog has ended."""

    character: str

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        yield tell(form(f"{after.known_as(self.character)} moves.", self.character))


def reach_of(state: State, character: str) -> int:
    """Outside combat nobody counts the feet."""
    return numbers_of(state, character).speed_ft if state.play.game.combat else STROLL_FT


def destination(
    ruling: Ruling, character: Character, to: Square | None, reach_ft: int
) -> Square | None:
    """The square, checked, or none for a character who is not on the map."""
    here = position(ruling.state, character)
    if here is None:
        return None
    if to is None:
        raise Refused("no_square", "Choose a square to go to.")
    insist(off_map(ruling.state, character, to))
    if (feet := distance_ft(here, to)) > reach_ft:
        message = f"That square is {feet} ft away, and this move covers {reach_ft} ft."
        ruling.require(Refusal("out_of_range", message))
    return to


def move(ruling: Ruling, command: commands.Walk) -> None:
    character = ruling.controlled(command.character)
    ruling.fresh(action_basis(ruling.state, character.id))
    enforce(ruling, action_checks(ruling.state, character.id, "move"))
    to = destination(ruling, character, command.to, reach_of(ruling.state, character.id))
    ruling.emit(Walked(character.id))
    spend(ruling, character.id, "move")
    if to:
        ruling.emit(Moved(character.id, to))


DECIDES: Deciders = {commands.Walk: move}
