"""Finding free squares for a group. Squares are kept as the fog is, a row to a number."""

from collections.abc import Iterator, Sequence
from functools import reduce
from math import isqrt
from operator import and_, or_

from untold_protocol.base import Square
from untold_server.rules.table.maps.atlas import Map
from untold_server.rules.table.sight import screened
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.walls.floor import floor_of


def landings(
    state: AnyState, group: Sequence[Character], key: str, centre: Square
) -> Iterator[tuple[Character, Square]]:
    """Each on the free square nearest to `centre`, or on `centre` itself when none is left.

    Everyone stays on the centre's side of the fog and the walls, so that none is shown or lost
    by chance.
    """
    atlas = state.setup.atlas
    chart = atlas.maps[key]
    fogged = chart.any_fog(centre, centre)
    barred = [row ^ _span(0, chart.columns) if fogged else row for row in chart.fog]
    if chart.vision:
        walkable = floor_of(chart, state.play.vision.doors).steps.within(centre, _room(len(group)))
        barred = [
            row | _span(0, chart.columns) ^ near for row, near in zip(barred, walkable, strict=True)
        ]

    def take(at: Square, size: int) -> None:
        for row in range(at[1], min(at[1] + size, chart.rows)):
            barred[row] |= _span(at[0], size)

    for other, at in _in_the_way(state, group, key):
        take(at, atlas.token(other).size)
    for character in group:
        size = atlas.token(character.id).size
        at = _nearest(chart, barred, centre, size) or chart.fitted(centre, size)
        take(at, size)
        yield character, at


def _room(count: int) -> int:
    """In steps. Any more, and the nearest square might be on the far side of a long wall."""
    return isqrt(count) + 1


def clear_near(chart: Map, square: Square) -> Square:
    """The nearest square that is out of the fog, if there is one."""
    return _nearest(chart, chart.fog, square, 1) or square


def _in_the_way(
    state: AnyState, group: Sequence[Character], key: str
) -> Iterator[tuple[str, Square]]:
    moving = {character.id for character in group}
    watched = any(character.side == "party" for character in group)
    for other in state.play.characters.values():
        if other.map != key or other.at is None or other.id in moving or other.offstage:
            continue
        in_fog = other.side != "party" and screened(state.setup.atlas, other)
        # Stepping round a creature that the players cannot see would draw its outline.
        if not (other.hidden or (watched and in_fog)):
            yield other.id, other.at


def _nearest(chart: Map, barred: Sequence[int], centre: Square, size: int) -> Square | None:
    """Where a token of this size lies on the map and covers no barred square."""
    across, down = centre
    best: tuple[int, Square] | None = None
    for row in sorted(range(chart.rows - size + 1), key=lambda row: abs(row - down)):
        if best and (row - down) ** 2 > best[0]:
            break
        free = ~reduce(or_, barred[row : row + size]) & _span(0, chart.columns)
        fits = reduce(and_, (free >> shift for shift in range(size)))
        left, right = fits & _span(0, across), fits >> across
        columns = [left.bit_length() - 1] if left else []
        columns += [across + (right & -right).bit_length() - 1] if right else []
        for column in columns:
            found = (column - across) ** 2 + (row - down) ** 2, (column, row)
            best = min(best or found, found)
    return best[1] if best else None


def _span(first: int, count: int) -> int:
    return (1 << count) - 1 << first
