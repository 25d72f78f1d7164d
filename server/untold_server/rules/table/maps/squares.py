"""Distances and moves, for the games to price."""

from collections.abc import Iterator

from untold_protocol.base import Square
from untold_protocol.views import Refusal
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.state import AnyState, Character

SQUARE_FT = 5


class Moved(TableEvent, frozen=True, tag="moved"):
    """The game that emits it tells of the move in its own words."""

    character: str
    to: Square

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, at=self.to)


def position(state: AnyState, character: Character) -> Square | None:
    """Its square on the shown map. Without one, nothing about it is measured."""
    return character.at if character.map == state.setup.atlas.shown else None


def distance_ft(a: Square, b: Square) -> int:
    """A diagonal counts as one square."""
    return SQUARE_FT * max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def apart_ft(state: AnyState, a: Character, b: Character) -> int | None:
    here, there = position(state, a), position(state, b)
    return distance_ft(here, there) if here and there else None


def off_map(state: AnyState, character: Character, to: Square) -> Refusal | None:
    """Only the map's edge blocks a move, and not even the GM can waive it."""
    if character.map and state.setup.atlas.maps[character.map].holds(to):
        return None
    return Refusal("out_of_range", "That square is off the map.")


def pushed(state: AnyState, by: Character, target: Character, feet: int) -> Square | None:
    """Where a push straight away from `by` ends. The map's edge stops it."""
    source, at = position(state, by), position(state, target)
    if source is None or at is None:
        return None
    for square in _line(at, _sign(at[0] - source[0]), _sign(at[1] - source[1]), feet // SQUARE_FT):
        if off_map(state, target, square):
            break
        at = square
    return at


def _line(start: Square, across: int, down: int, length: int) -> Iterator[Square]:
    return ((start[0] + across * n, start[1] + down * n) for n in range(1, length + 1))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
