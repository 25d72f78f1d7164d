"""All that can be seen from one point: for each direction, the nearest wall.

A wall's line is kept as the vector `n` for which `n · p = 1` at each of its points `p`, measured
from the eye. So a point is in front of the wall while `n · p < 1`, and of two walls the nearer in
some direction has the larger product with it. The result depends on no wall that is hidden.
"""

from bisect import bisect_right
from functools import cached_property
from math import atan2, pi, tau

import numpy as np

from untold_server.rules.table.walls.grids import Flags, Floats, Indices, spread
from untold_server.rules.table.walls.state import UNIT, Point

GRAZE = 1e-7
"""In radians. A line that passes this near to a wall's end touches it, and is stopped."""
ON_THE_WALL = 1 + 1e-7
CRACK = 5
"""A gap narrower than this comes of rounding, and lets nothing through."""
SECTORS = 256
FIRST_BATCH = 256
SCANS = 3
"""Lines across each row of squares, along which it is found how much of each is seen."""
LEAST_SEEN = 0.0513
"""Of a square's width. No tidy fraction, so that rounding never decides."""

Patch = tuple[tuple[slice, slice], Flags]
"""A block of rows and columns, and some of its squares."""


class Vista:
    def __init__(self, eye: Point, walls: Floats, box: tuple[int, int, int, int]) -> None:
        """`walls` has a row of x, y, x, y for each. `box` bounds the view, and holds the eye."""
        left, top, right, bottom = box
        edges = [(left, top, right, top), (right, top, right, bottom)]
        edges += [(right, bottom, left, bottom), (left, bottom, left, top)]
        self.eye = eye
        self._disc: Patch | None = None
        arcs = _arcs(np.concatenate([np.array(edges, float), walls]) - (*eye, *eye))
        self._angles, self._lines = _without_cracks(*_nearest_walls(arcs))

    def sees(self, point: tuple[float, float]) -> bool:
        """A point on a wall is seen from both sides of it."""
        x, y = point[0] - self.eye[0], point[1] - self.eye[1]
        angles, across, down = self._plain
        angle = atan2(y, x) + pi
        for side in (angle - GRAZE, angle + GRAZE):
            wedge = bisect_right(angles, side % tau - pi) - 1
            if across[wedge] * x + down[wedge] * y > ON_THE_WALL:
                return False
        return True

    def sees_each(self, points: Floats) -> Flags:
        x, y = points[:, 0] - self.eye[0], points[:, 1] - self.eye[1]
        sides = (np.arctan2(y, x) + np.array([[pi - GRAZE], [pi + GRAZE]])) % tau - pi
        wedges = np.searchsorted(self._angles[:-1], sides, "right") - 1
        seen = self._lines[:, 0][wedges] * x + self._lines[:, 1][wedges] * y <= ON_THE_WALL
        return np.asarray(seen[0] & seen[1])

    @cached_property
    def corners(self) -> Floats:
        """Its outline. Walls that run in line leave no trace of where they meet."""
        return without_straights(self._ends + self.eye)

    @cached_property
    def _ends(self) -> Floats:
        """Both of each wedge's, in order."""
        return np.concatenate(_wedge_ends(self._angles, self._lines), axis=1).reshape(-1, 2)

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        left, top = self._ends.min(axis=0) + self.eye - CRACK
        right, bottom = self._ends.max(axis=0) + self.eye + CRACK
        return left, top, right, bottom

    def disc(self, shape: tuple[int, int], radius: int) -> Patch:
        """The squares that are seen and whose centres are this near. A vista has one radius."""
        if self._disc is None:
            patch, seen = self.squares(shape)
            down, across = (np.arange(span.start, span.stop) * UNIT + UNIT // 2 for span in patch)
            near = np.hypot(across - self.eye[0], down[:, None] - self.eye[1]) <= radius
            self._disc = patch, seen & near
        return self._disc

    def squares(self, shape: tuple[int, int]) -> Patch:
        """Those of a map with this many rows and columns that are seen, whole or in part."""
        start = np.clip(self.corners / UNIT, 0, shape[::-1])
        if len(start) < 3:
            return np.s_[0:0, 0:0], np.zeros((0, 0), bool)
        left, top = np.minimum(start.min(axis=0), np.array(shape[::-1]) - 1).astype(int)
        right, bottom = np.ceil(start.max(axis=0)).astype(int)
        start -= (left, top)
        end, height, width = _following(start), bottom - top, right - left + 2
        # Each side adds to, or takes from, all that lies to its right on the scans that it meets.
        levels = np.ceil(np.array([start[:, 1], end[:, 1]]) * SCANS - 0.5 - 1e-6).astype(np.intp)
        first, counts = levels.min(axis=0), np.abs(levels[1] - levels[0])
        rise = end[:, 1] - start[:, 1]
        slope = (end[:, 0] - start[:, 0]) / np.where(rise == 0, 1, rise)
        entry = start[:, 0] + ((first + 0.5) / SCANS - start[:, 1]) * slope
        # A wide view has a hundred thousand such meetings, so these arrays are changed in place.
        scan = np.arange(counts.sum())
        scan -= (np.cumsum(counts) - counts).repeat(counts)
        x = (slope / SCANS).repeat(counts)
        x *= scan
        x += entry.repeat(counts)
        cell = x.clip(0, width - 2, out=x).astype(np.intp)
        sign = (-np.sign(rise)).repeat(counts)
        x -= cell
        x *= sign
        scan += first.repeat(counts)
        scan //= SCANS
        scan *= width
        cell += scan
        whole, short = (np.bincount(cell, each, height * width) for each in (sign, x))
        seen = (whole.reshape(height, width).cumsum(axis=1) - short.reshape(height, width))[:, :-2]
        return np.s_[top:bottom, left:right], seen > LEAST_SEEN

    @cached_property
    def _plain(self) -> tuple[memoryview, memoryview, memoryview]:
        """For one point at a time, plain Python is the faster."""
        return self._angles[:-1].data, self._lines[:, 0].data, self._lines[:, 1].data


def without_straights(ring: Floats) -> Floats:
    """Only the points at which it turns.

    Closing a crack bends a side, so the joints in that side go first, or they would show.
    """
    return _turns(_turns(ring, 0.01), CRACK)


def _turns(ring: Floats, apart: float) -> Floats:
    ring = ring[np.hypot(*(ring - _previous(ring)).T) > apart]
    came = ring - _previous(ring)
    came /= np.maximum(np.hypot(*came.T), 1e-9)[:, None]
    goes = _following(came)
    turns = np.abs(came[:, 0] * goes[:, 1] - came[:, 1] * goes[:, 0]) > 3e-3
    corners: Floats = ring[turns | ((came * goes).sum(axis=1) < 0)]
    return corners


def _arcs(walls: Floats) -> Floats:
    """A row for each wall: its first and last angle, its line, and how near it comes.

    The box's sides come first, and then the nearest. One that is seen edge on is left out.
    """
    ax, ay, bx, by = walls.T
    dx, dy, area = bx - ax, by - ay, ax * by - ay * bx
    along = np.clip(-(ax * dx + ay * dy) / np.maximum(dx * dx + dy * dy, 1), 0, 1)
    near = np.hypot(ax + along * dx, ay + along * dy)
    near[:4] = 0
    a, b, safe = np.arctan2(ay, ax), np.arctan2(by, bx), np.where(area == 0, 1, area)
    columns = np.where(area > 0, a, b), np.where(area > 0, b, a), dy / safe, -dx / safe, near
    arcs = np.array(columns).T[area != 0]
    # One that lies due west is cut in two, where the angles begin again.
    wraps = arcs[:, 0] > arcs[:, 1]
    rest = arcs[wraps]
    arcs[wraps, 1], rest[:, 0] = pi, -pi
    arcs = np.concatenate([arcs, rest])
    return arcs[np.argsort(arcs[:, 4])]


def _nearest_walls(arcs: Floats) -> tuple[Floats, Floats]:
    """The angles between wedges, and each wedge's line. Near walls rule out most far ones."""
    chosen, waiting, batch = arcs[:FIRST_BATCH], arcs[FIRST_BATCH:], FIRST_BATCH
    while True:
        angles, winners = _envelope(chosen)
        lines = chosen[winners, 2:4]
        if len(waiting):
            waiting = waiting[waiting[:, 4] <= _farthest(angles, lines, waiting)]
        if not len(waiting):
            return angles, lines
        batch *= 8
        chosen = np.concatenate([chosen[np.unique(winners)], waiting[:batch]])
        waiting = waiting[batch:]


def _envelope(arcs: Floats) -> tuple[Floats, Indices]:
    """Wedges lie between the angles of the walls' ends, and are cut again where two walls cross."""
    nx, ny, cuts = arcs[:, 2], arcs[:, 3], arcs[:, :2].ravel()
    running = np.arange(len(arcs))
    for _ in range(12):
        angles = np.sort(cuts)
        angles = angles[np.concatenate([[True], angles[1:] - angles[:-1] > 1e-11])]
        span = np.searchsorted(angles, arcs[running, :2] - 2e-11)
        arc, wedge = spread(span[:, 0], span[:, 1])
        arc = running[arc]
        cos, sin, x, y = np.cos(angles), np.sin(angles), nx[arc], ny[arc]
        first, last = x * cos[wedge] + y * sin[wedge], x * cos[wedge + 1] + y * sin[wedge + 1]
        middle, most = first + last, np.full(len(angles) - 1, -np.inf)
        np.maximum.at(most, wedge, middle)
        leads = np.flatnonzero(middle == most[wedge])
        leader = np.zeros(len(most), np.intp)
        leader[wedge[leads]] = leads
        rival = leader[wedge]
        crosses = (first > first[rival] * ON_THE_WALL) | (last > last[rival] * ON_THE_WALL)
        if not crosses.any():
            break
        # A wall that is behind the leader in each of its wedges can win none of their pieces.
        running = np.flatnonzero(np.bincount(np.concatenate([arc[leader], arc[crosses]])))
        rival = rival[crosses]
        gain, loss = first[crosses] - first[rival], last[rival] - last[crosses]
        # The direction in which the two are equally near is a blend of the wedge's own edges.
        at, gain, loss = wedge[crosses], np.abs(gain), np.abs(loss)
        meet = np.arctan2(sin[at] * loss + sin[at + 1] * gain, cos[at] * loss + cos[at + 1] * gain)
        cuts = np.concatenate([angles, np.clip(meet, angles[at], angles[at + 1])])
    winners = arc[leader]
    changes = np.concatenate([[True], winners[1:] != winners[:-1]])
    return np.append(angles[:-1][changes], pi), winners[changes]


def _farthest(angles: Floats, lines: Floats, arcs: Floats) -> Floats:
    """For each arc, a distance that sight does not pass anywhere near its directions."""

    def sector(angle: Floats) -> Indices:
        return np.minimum(((angle + pi) * (SECTORS / tau)).astype(np.intp), SECTORS - 1)

    depth = np.maximum(*(np.hypot(*end.T) for end in _wedge_ends(angles, lines)))
    wedge, within = spread(sector(angles[:-1]), sector(angles[1:]) + 1)
    deepest = np.zeros(SECTORS + 1)
    np.maximum.at(deepest, within, depth[wedge])
    return np.maximum.reduceat(deepest, (sector(arcs[:, :2]) + np.array([0, 1])).ravel())[::2]


def _without_cracks(angles: Floats, lines: Floats) -> tuple[Floats, Floats]:
    first, last = _wedge_ends(angles, lines)
    before, after = _previous(last), _following(first)
    near = np.hypot(*before.T)
    cracks = (np.hypot(*(after - before).T) < CRACK) & (np.hypot(*first.T) > near + CRACK)
    lines[cracks] = before[cracks] / (near[cracks] ** 2)[:, None]
    return angles, lines


def _wedge_ends(angles: Floats, lines: Floats) -> tuple[Floats, Floats]:
    rays = np.array([np.cos(angles), np.sin(angles)]).T
    first, last = (
        ray / np.maximum(ray[:, 0] * lines[:, 0] + ray[:, 1] * lines[:, 1], 1e-7)[:, None]
        for ray in (rays[:-1], rays[1:])
    )
    return first, last


def _previous(ring: Floats) -> Floats:
    return np.concatenate([ring[-1:], ring[:-1]])


def _following(ring: Floats) -> Floats:
    return np.concatenate([ring[1:], ring[:1]])
