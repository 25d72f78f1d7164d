"""Where characters stand, and how far apart."""

from untold_protocol.base import Square
from untold_protocol.views import Refusal
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.atlas import Atlas, far_corner
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import AnyState, Character

SQUARE_FT = 5

Box = tuple[int, int, int, int]
"""A token's first square and its last."""


class Moved(TableEvent, frozen=True, tag="moved"):
    """The game that emits it tells of the move in its own words."""

    character: str
    to: Square

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, at=self.to)


def position(state: AnyState, character: Character) -> Square | None:
    """Its square on the shown map. Without one, nothing about it is measured."""
    atlas = state.setup.atlas
    if character.at is None or character.map is None or character.map != atlas.shown:
        return None
    return atlas.maps[character.map].fitted(character.at, atlas.token(character.id).size)


@reuse
def box_of(character: Character, atlas: Atlas) -> Box | None:
    """All that it covers from its `position`."""
    if character.at is None or character.map is None or character.map != atlas.shown:
        return None
    size = atlas.token(character.id).size
    at = atlas.maps[character.map].fitted(character.at, size)
    return (*at, *far_corner(at, size))


def distance_ft(a: Square, b: Square) -> int:
    """A diagonal counts as one square."""
    return SQUARE_FT * max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def apart_ft(state: AnyState, a: Character, b: Character) -> int | None:
    """Between their nearest squares, so a giant is in reach along its whole side."""
    here, there = box_of(a, state.setup.atlas), box_of(b, state.setup.atlas)
    if here is None or there is None:
        return None
    return SQUARE_FT * max(
        0, there[0] - here[2], here[0] - there[2], there[1] - here[3], here[1] - there[3]
    )


def off_map(state: AnyState, character: Character, to: Square) -> Refusal | None:
    """Not even the GM can waive the map's edge."""
    if character.map and state.setup.atlas.maps[character.map].holds(to):
        return None
    return Refusal("out_of_range", "That square is off the map.")


def gap(state: AnyState, a: Character, b: Character) -> tuple[int, int] | None:
    """The steps across and down from the nearest square of `a` to the nearest of `b`."""
    here, there = position(state, a), position(state, b)
    if here is None or there is None:
        return None
    token = state.setup.atlas.token
    return steps_between(here, token(a.id).size, there, token(b.id).size)


def steps_between(here: Square, width: int, there: Square, their_width: int) -> tuple[int, int]:
    across, down = (
        max(end - start - width + 1, 0) + min(end + their_width - 1 - start, 0)
        for start, end in zip(here, there, strict=True)
    )
    return across, down
