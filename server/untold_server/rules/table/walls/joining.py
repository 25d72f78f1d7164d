"""The stretches of wall that the party has seen, joined where they run in line.

A wide view adds to thousands of them at every move, so they are kept as rows of numbers.
"""

from collections.abc import Iterable
from math import gcd
from struct import pack

import numpy as np
from numpy.typing import NDArray

from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.walls.parts import stretches
from untold_server.rules.table.walls.state import Glimpse, Point, on_line

Rows = NDArray[np.int64]
HALF = 1 << 31


def joined(glimpses: Iterable[Glimpse]) -> list[list[int]]:
    """Three columns: whether each is a window, and its two ends as numbers. Sorted by these."""
    seen = b"".join([_seen(glimpse) for glimpse in glimpses if not glimpse.door])
    pieces = _merged(_sorted(np.frombuffer(seen, np.int64).reshape(-1, 5)))
    chained = _chained(pieces)
    straight = np.array(_straightened(pieces[chained].tolist()), np.int64).reshape(-1, 3)
    columns: list[list[int]] = _sorted(np.concatenate([pieces[~chained], straight])).T.tolist()
    return columns


def point(number: int) -> Point:
    x, y = divmod(number + HALF, 2 * HALF)
    return x, y - HALF


def _number(at: Point) -> int:
    """Numbers sort as their points do."""
    return at[0] * 2 * HALF + at[1]


@reuse
def _seen(glimpse: Glimpse) -> bytes:
    """For each stretch: whether it is a window, its line's heading and offset, and its ends."""
    wall = glimpse.wall
    (x, y), (to_x, to_y) = sorted((wall.start, wall.end))
    step = gcd(to_x - x, to_y - y)
    across, down = (to_x - x) // step, (to_y - y) // step
    line = wall.kind == "window", _number((across, down)), x * down - y * across
    runs = stretches(wall, int(glimpse.parts, 16))
    return b"".join([pack("5q", *line, *sorted(map(_number, ends))) for ends in runs])


def _sorted(rows: Rows) -> Rows:
    return rows[np.lexsort(rows.T[::-1])]


def _merged(rows: Rows) -> Rows:
    """Stretches of one line that touch or overlap become one, and lose the line's columns."""
    begins = np.ones(len(rows), bool)
    begins[1:] = (rows[1:, :3] != rows[:-1, :3]).any(axis=1)
    # Each line's places come after all of the last one's, so one running maximum serves them all.
    ranks = np.sort(rows[:, 3:], axis=None).searchsorted(rows[:, 3:])
    start, end = ranks.T + np.cumsum(begins) * ranks.size
    begins[1:] = start[1:] > np.maximum.accumulate(end)[:-1]
    first = np.flatnonzero(begins)
    return np.stack([rows[first, 0], rows[first, 3], np.maximum.reduceat(rows[:, 4], first)], 1)


def _chained(pieces: Rows) -> NDArray[np.bool_]:
    """Those that slant, and share an end with another that does."""
    across, down = np.divmod(pieces[:, 2] - pieces[:, 1] + HALF, 2 * HALF)
    chained: NDArray[np.bool_] = (across != 0) & (down != HALF)
    ends = np.sort(pieces[chained, 1:], axis=None)
    shared = ends[1:][ends[1:] == ends[:-1]]
    first, last = pieces[:, 1:].T
    chained &= _among(first, shared) | _among(last, shared)
    return chained


def _among(numbers: Rows, in_order: Rows) -> NDArray[np.bool_]:
    """`np.isin` would sort them again."""
    return np.asarray(in_order.searchsorted(numbers, "right") > in_order.searchsorted(numbers))


def _straightened(pieces: list[list[int]]) -> list[list[int]]:
    """A slanting wall that was cut is out of line by the rounding of the cut."""
    whole: list[list[int]] = []
    ending: dict[tuple[int, int], list[list[int]]] = {}
    for piece in sorted(pieces):
        window, start, end = piece
        earlier = ending.get((window, start), [])
        in_line = (each for each in earlier if on_line(point(start), point(each[1]), point(end)))
        if longer := next(in_line, None):
            earlier.remove(longer)
            longer[2] = end
        else:
            whole.append(piece)
        ending.setdefault((window, end), []).append(longer or piece)
    return whole
