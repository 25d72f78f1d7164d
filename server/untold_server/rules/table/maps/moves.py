"""Where a move or a push ends. Each game prices its own moves, and tells of them."""

from msgspec import Struct

from untold_protocol.base import Square
from untold_protocol.views import Refusal
from untold_server.rules.table.maps.squares import (
    SQUARE_FT,
    Moved,
    distance_ft,
    gap,
    off_map,
    position,
)
from untold_server.rules.table.refusal import insist
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState, Character

STROLL_FT = 1000
"""How far a move goes while nobody is counting turns."""


class Route(Struct, frozen=True):
    to: Square
    feet: int


def destination(
    ruling: AnyRuling, character: Character, to: Square | None, reach_ft: int, means: str
) -> Route | None:
    """The checked way to a square. There is none for a character who is not on the map."""
    here = position(ruling.state, character)
    if here is None or to is None:
        return None
    insist(off_map(ruling.state, character, to))
    if (feet := distance_ft(here, to)) > reach_ft:
        message = f"That square is {feet} ft away, and {means} goes {reach_ft} ft."
        ruling.require(Refusal("out_of_range", message))
    return Route(to, feet)


def pushed(state: AnyState, by: Character, target: Character, feet: int) -> Route | None:
    """Straight away from `by`, until something stops it. There is none without a map."""
    apart, start = gap(state, by, target), position(state, target)
    if apart is None or start is None:
        return None
    (across, down), at = map(_sign, apart), start
    for _ in range(feet // SQUARE_FT):
        onward = at[0] + across, at[1] + down
        if off_map(state, target, onward):
            break
        at = onward
    return Route(at, distance_ft(start, at))


def follow(ruling: AnyRuling, character: str, route: Route) -> None:
    ruling.emit(Moved(character, route.to))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
