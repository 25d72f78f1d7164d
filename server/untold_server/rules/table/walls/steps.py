"""The steps between squares that walls leave open, and the shortest ways along them.

A step runs from centre to centre, and a wall that so much as touches it stops it. Nobody steps
onto a square whose centre a wall runs through, though one who is put there can step off.

A set of squares is one number, a bit for each, so a search takes a whole ring at a time.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from untold_protocol.base import Square
from untold_server.rules.table.walls.grids import Flags, Floats, Indices, spread, to_bits
from untold_server.rules.table.walls.state import UNIT

TOUCH = 0.002
"""Of a square. A wall that was cut or seen in part has had its ends rounded."""
ONWARD = ((1, 0), (0, 1), (1, 1), (-1, 1))


class Steps:
    def __init__(self, walls: Floats, columns: int, rows: int) -> None:
        # A spare column keeps a step off one edge from arriving at the other.
        self._width, self._rows = columns + 1, rows
        floor = np.ones((rows, self._width), bool)
        floor[:, columns] = False
        way, column, row, on_centre = _crossings(walls)
        inside = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
        square, free = row * self._width + column, np.ones((len(ONWARD), floor.size), bool)
        floor.ravel()[square[inside & on_centre]] = False
        free.ravel()[(way * floor.size + square)[inside & ~on_centre]] = False
        self._open: dict[Square, int] = {}
        for (across, down), squares in zip(ONWARD, free, strict=True):
            self._open[across, down] = onward = to_bits(squares)
            self._open[-across, -down] = onward << across + down * self._width
        self._floor = to_bits(floor)

    def stands(self, square: Square) -> bool:
        return bool(self._floor >> self._index(square) & 1)

    def allows(self, start: Square, end: Square) -> bool:
        """For two squares of the map that are side by side."""
        step = end[0] - start[0], end[1] - start[1]
        return bool(self._open[step] >> self._index(start) & 1) and self.stands(end)

    def within(self, start: Square, most: int) -> tuple[int, ...]:
        """The squares that this many steps can reach, a row each."""
        reached, row = sum(islice(self._rings(start), most + 1)), (1 << self._width) - 1
        return tuple(reached >> n * self._width & row for n in range(self._rows))

    def nearest(
        self, start: Square, among: Sequence[int], most: int
    ) -> Iterator[tuple[int, list[Square]]]:
        """Of these rows of squares, those that each number of steps is the first to reach."""
        wanted = sum(row << n * self._width for n, row in enumerate(among) if row)
        for count, ring in enumerate(islice(self._rings(start), most + 1)):
            found, squares = ring & wanted, []
            wanted ^= found
            while found:
                row, column = divmod(index := found.bit_length() - 1, self._width)
                squares.append((column, row))
                found ^= 1 << index
            if squares:
                yield count, squares
            if not wanted:
                return

    def path(
        self, start: Square, end: Square, most: int, among: Sequence[int] = ()
    ) -> list[Square] | None:
        """A shortest one, with both its ends, and the straightest of those.

        Given rows of squares, it keeps to them until its last step.
        """
        rings, goal = [], 1 << self._index(end)
        allowed = sum(row << n * self._width for n, row in enumerate(among)) | goal if among else -1
        for ring in islice(self._rings(start, allowed), most + 1):
            if ring & goal:
                break
            rings.append(ring)
        else:
            return None

        def astray(square: Square) -> tuple[int, int]:
            x, y = square[0] - start[0], square[1] - start[1]
            return abs(x * (end[1] - start[1]) - y * (end[0] - start[0])), abs(x) + abs(y)

        path = [end]
        for ring in reversed(rings):
            here = path[-1]
            beside = sorted(((here[0] - x, here[1] - y) for x, y in self._open), key=astray)
            came = (s for s in beside if min(s) >= 0 and ring >> self._index(s) & 1)
            path.append(next(square for square in came if self.allows(square, here)))
        return path[::-1]

    def _rings(self, start: Square, allowed: int = -1) -> Iterator[int]:
        shifts = [(x + y * self._width, free) for (x, y), free in self._open.items()]
        ring = 1 << self._index(start)
        unreached = self._floor & allowed & ~ring
        while ring:
            yield ring
            onward = 0
            for shift, free in shifts:
                onward |= (ring & free) << shift if shift > 0 else (ring & free) >> -shift
            ring = onward & unreached
            unreached ^= ring

    def _index(self, square: Square) -> int:
        return square[0] + square[1] * self._width


def _crossings(walls: Floats) -> tuple[Indices, Indices, Indices, Flags]:
    """Each step that a wall crosses: its place in `ONWARD`, its column and row, and whether the
    wall is on that square's centre.

    Steps one way lie end to end on tracks, which are numbered across and measured along.
    """
    x, y = (np.ascontiguousarray(walls.T[axis::2]) / UNIT - 0.5 for axis in (0, 1))
    tracks = np.concatenate([x - across * y if down else y for across, down in ONWARD], axis=1)
    along = np.concatenate([y if down else x for _, down in ONWARD], axis=1)
    first, last = np.ceil(np.minimum(*tracks) - TOUCH), np.floor(np.maximum(*tracks) + TOUCH)
    wall, track = spread(first.astype(np.intp), last.astype(np.intp) + 1)
    width = (tracks[1] - tracks[0])[wall]
    edge_on = np.abs(width) < TOUCH
    share = np.clip((track - tracks[0][wall]) / np.where(edge_on, 1, width), 0, 1)
    met = along[0][wall] + np.where(edge_on, 0.5, share) * (along[1] - along[0])[wall]
    on_centre = np.abs(met - np.rint(met)) <= TOUCH
    way, step = wall // max(len(walls), 1), np.floor(met + TOUCH).astype(np.intp)
    across, down = np.array(ONWARD).T.take(way, axis=1)
    return way, np.where(down, track + across * step, step), np.where(down, step, track), on_centre
