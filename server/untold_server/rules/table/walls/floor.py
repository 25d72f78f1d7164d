"""One map's walls, made ready for questions about lines and steps."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from untold_protocol.base import Square
from untold_server.rules.table.maps.atlas import Map
from untold_server.rules.table.reuse import reuse_latest
from untold_server.rules.table.walls.eye import Eye
from untold_server.rules.table.walls.grids import Flags
from untold_server.rules.table.walls.parts import Parts, coordinates
from untold_server.rules.table.walls.state import (
    DOORS,
    UNIT,
    DoorState,
    Point,
    Wall,
    centre,
    glimpse_key,
)
from untold_server.rules.table.walls.steps import Steps
from untold_server.rules.table.walls.vista import Vista

VISTAS_KEPT = 1024
EYES_KEPT = 64
NEARBY_KEPT = 256


class Kept(NamedTuple):
    vista: Vista
    near: frozenset[str]
    """The doors that could change it."""
    open: frozenset[str]


class Walls:
    """What does not change when a door opens."""

    def __init__(self, walls: dict[str, Wall], columns: int, rows: int) -> None:
        self.by_id, self.ids, self.shape = walls, list(walls), (rows, columns)
        self.ends = coordinates(walls.values())
        self.low = np.minimum(self.ends[:, :2], self.ends[:, 2:])
        self.high = np.maximum(self.ends[:, :2], self.ends[:, 2:])
        self.doors = {key: n for n, (key, wall) in enumerate(walls.items()) if wall.kind in DOORS}
        self.vistas: dict[tuple[Point, int | None], Kept] = {}
        self.eye = lru_cache(EYES_KEPT)(lambda vista: Eye(vista, self.parts, self.shape))

    @cached_property
    def windows(self) -> Flags:
        return np.array([wall.kind == "window" for wall in self.by_id.values()], bool)

    @cached_property
    def parts(self) -> Parts:
        return Parts(self.ends, self.shape)

    @cached_property
    def keys(self) -> list[str]:
        return [glimpse_key(key, wall) for key, wall in self.by_id.items()]

    def touching(self, left: float, top: float, right: float, bottom: float) -> Flags:
        low, high = self.low, self.high
        return (
            (low[:, 0] <= right)
            & (low[:, 1] <= bottom)
            & (high[:, 0] >= left)
            & (high[:, 1] >= top)
        )


class Floor:
    """The walls, with each door open or shut."""

    def __init__(self, walls: Walls, doors: Mapping[str, DoorState]) -> None:
        self.walls = walls
        self.open = frozenset(key for key in doors if doors[key] == "open" and key in walls.doors)
        self.solid = np.ones(len(walls.ids), bool)
        self.solid[[walls.doors[key] for key in self.open]] = False

    @cached_property
    def steps(self) -> Steps:
        rows, columns = self.walls.shape
        return Steps(self.walls.ends[self.solid], columns, rows)

    def vista(self, eye: Point, radius: int | None = None) -> Vista:
        """A door that opens elsewhere on the map leaves it as it was."""
        vistas = self.walls.vistas
        kept = vistas.get((eye, radius))
        if kept is None or kept.near & self.open != kept.open:
            if len(vistas) >= VISTAS_KEPT:
                vistas.clear()
            kept = vistas[eye, radius] = self._look(eye, radius)
        return kept.vista

    def eye(self, square: Square) -> Eye:
        return self.walls.eye(self.vista(centre(square)))

    def _look(self, eye: Point, radius: int | None) -> Kept:
        walls = self.walls
        rows, columns = walls.shape
        # Just past the edge, so that a light on the edge is inside.
        x, y = eye
        left, top = min(x, 0) - 1, min(y, 0) - 1
        right, bottom = max(x, columns * UNIT) + 1, max(y, rows * UNIT) + 1
        box = left, top, right, bottom
        opaque = self.solid & ~walls.windows
        if radius:
            near_corner = max(left, x - radius), max(top, y - radius)
            box = *near_corner, min(right, x + radius), min(bottom, y + radius)
            opaque &= walls.touching(*box)
            vista = _nearby(eye, walls.ends[opaque].tobytes(), box, radius, walls.shape)
        else:
            vista = Vista(eye, walls.ends[opaque], box)
        inside = walls.touching(*vista.bounds)
        near = frozenset([key for key, index in walls.doors.items() if inside[index]])
        return Kept(vista, near, near & self.open)


@lru_cache(NEARBY_KEPT)
def _nearby(eye: Point, walls: bytes, box: tuple[int, int, int, int], *_: object) -> Vista:
    """Found by the walls in reach, so a new wall leaves the lights far from it as they were.

    The radius and the map's shape are in the key because a vista keeps its disc.
    """
    return Vista(eye, np.frombuffer(walls).reshape(-1, 4), box)


def floor_of(chart: Map, doors: dict[str, DoorState]) -> Floor:
    return _floor(_walls(chart.walls, chart.columns, chart.rows), doors)


@reuse_latest
def _walls(walls: dict[str, Wall], columns: int, rows: int) -> Walls:
    return Walls(walls, columns, rows)


@reuse_latest
def _floor(walls: Walls, doors: dict[str, DoorState]) -> Floor:
    return Floor(walls, doors)


def body(floor: Floor, at: Square, size: int) -> list[Square]:
    """A large creature squeezes: it fills only those of its squares that no wall cuts off."""
    if size == 1:
        return [at]
    vista = floor.vista(centre(at), size * UNIT)
    squares = ((at[0] + across, at[1] + down) for down in range(size) for across in range(size))
    return [square for square in squares if vista.sees(centre(square))]
