"""Walls in short parts, each of which the party has seen or not.

Parts are cut at each quarter of a square, along whichever axis the wall runs farther on. The
cuts lie on the grid and not on the wall, so a wall is seen alike however it was drawn.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from untold_server.rules.table.walls.grids import Flags, Floats, Indices, spread
from untold_server.rules.table.walls.state import UNIT, Point, Wall
from untold_server.rules.table.walls.vista import Vista

PART = UNIT // 4
"""Part of the log's format: a glimpse has a bit for each."""
IN_FRONT = 0.3 * UNIT
"""A part counts as being in the square that lies this far in front of it."""
WORD_BITS = 62
"""The parts whose bits fit one machine number. Few walls have more."""

Sighting = tuple[Indices, Indices]
"""The parts that an eye has a line to, and the square of each."""


def coordinates(walls: Iterable[Wall]) -> Floats:
    ends = chain.from_iterable([wall.start + wall.end for wall in walls])
    return np.fromiter(ends, float).reshape(-1, 4)


class Parts:
    def __init__(self, walls: Floats, shape: tuple[int, int]) -> None:
        start, run = walls[:, :2], walls[:, 2:] - walls[:, :2]
        steep = (np.abs(run[:, 1]) > np.abs(run[:, 0]))[:, None]
        ends = np.where(steep, walls[:, 1::2], walls[:, ::2])
        low, high = ends.min(axis=1), ends.max(axis=1)
        first, past = (low // PART).astype(np.intp), (-(-high // PART)).astype(np.intp)
        self._wall, cut = spread(first, past)
        wall, self._shape = self._wall, shape
        self._place = cut - first[wall]
        middle = (np.maximum(cut * PART, low[wall]) + np.minimum((cut + 1) * PART, high[wall])) / 2
        share = (middle - ends[:, 0][wall]) / (ends[:, 1] - ends[:, 0])[wall]
        self._middles = start.take(wall, 0) + share[:, None] * run.take(wall, 0)
        normals = run[:, ::-1] * (IN_FRONT, -IN_FRONT) / np.hypot(*run.T)[:, None]
        self._normals = normals.take(wall, 0)

    def seen_from(self, vista: Vista, squares: Flags, slack: int = 0) -> Sighting:
        """`squares` are those that the vista touches. A part may be `slack` behind what is seen."""
        (front, back), seen = self._sides, squares.ravel()
        near = np.flatnonzero(seen[front] | seen[back])
        middles, normals = self._middles.take(near, 0), self._normals.take(near, 0)
        across, down = ((vista.eye - middles) * normals).T
        facing = across + down > 0
        if slack:
            middles = middles + normals * np.where(facing, slack, -slack)[:, None] / IN_FRONT
        in_line = vista.sees_each(middles)
        return near[in_line], np.where(facing, front[near], back[near])[in_line]

    def beside(self, squares: Flags) -> Indices:
        front, back = self._sides
        return np.flatnonzero(squares.ravel()[front] | squares.ravel()[back])

    def by_wall(self, parts: Sequence[Indices]) -> dict[int, int]:
        """For each wall that has any of these parts, a bit for each that it has."""
        chosen = np.zeros(len(self._wall), bool)
        for some in parts:
            chosen[some] = True
        wall, (word, bit) = self._wall[chosen], np.divmod(self._place[chosen], WORD_BITS)
        begins = np.ones(len(wall), bool)
        begins[1:] = (wall[1:] != wall[:-1]) | (word[1:] != word[:-1])
        bits = np.add.reduceat(1 << bit, begins.nonzero()[0]).tolist()
        found: dict[int, int] = {}
        for index, n, some in zip(wall[begins].tolist(), word[begins].tolist(), bits, strict=True):
            found[index] = found.get(index, 0) | some << WORD_BITS * n if n else some
        return found

    @cached_property
    def _sides(self) -> tuple[Indices, Indices]:
        def square(points: Floats) -> Indices:
            column, row = (points / UNIT).astype(np.intp).T
            return np.asarray(np.ravel_multi_index((row, column), self._shape, mode="clip"))

        return square(self._middles + self._normals), square(self._middles - self._normals)


def every_part(wall: Wall) -> int:
    _, low, high = _extent(wall)
    return (1 << -(-high // PART) - low // PART) - 1


def stretches(wall: Wall, parts: int) -> Iterator[tuple[Point, Point]]:
    """The ends of each unbroken run of these parts."""
    axis, low, high = _extent(wall)
    (x, y), (to_x, to_y) = wall.start, wall.end

    def point(cut: int) -> Point:
        along = min(max((low // PART + cut) * PART, low), high) - wall.start[axis]
        whole = wall.end[axis] - wall.start[axis]
        # Whole numbers, so that it rounds alike from either end.
        return (
            x + (2 * along * (to_x - x) + whole) // (2 * whole),
            y + (2 * along * (to_y - y) + whole) // (2 * whole),
        )

    for run in re.finditer("1+", f"{parts:b}"[::-1]):
        yield point(run.start()), point(run.end())


def _extent(wall: Wall) -> tuple[int, int, int]:
    axis = int(abs(wall.end[1] - wall.start[1]) > abs(wall.end[0] - wall.start[0]))
    low, high = sorted((wall.start[axis], wall.end[axis]))
    return axis, low, high
