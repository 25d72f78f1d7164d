"""Walls and lights, which are setup; and doors and what the party has seen, which are play."""

from math import dist
from typing import Literal

from msgspec import Struct

from untold_protocol.base import Record, Square
from untold_protocol.walls import Outline, WallKind

UNIT = 1000
"""Walls are measured in thousandths of a square, so that ends which meet are equal."""

Point = tuple[int, int]
DoorState = Literal["closed", "open", "locked"]
DOORS = ("door", "secret_door")


class Wall(Record, frozen=True):
    start: Point
    end: Point
    kind: WallKind = "wall"


class Light(Record, frozen=True):
    at: Point
    feet: int


class Glimpse(Record, frozen=True):
    """A wall as the party last saw it. It may have changed or gone since."""

    id: str
    wall: Wall
    parts: str
    """In hexadecimal, a bit for each of its parts that was seen."""
    door: Literal["closed", "open"] | None = None
    """Set once they know it for a door."""


class Explored(Struct, frozen=True):
    """What the party remembers of one map."""

    squares: tuple[int, ...] = ()
    """A row each, as fog is."""
    glimpses: dict[str, Glimpse] = {}
    grid: tuple[float, float, float] | None = None
    """The width and corner of the squares, in pixels, when this was recorded."""


UNEXPLORED = Explored()


class Vision(Struct, frozen=True):
    doors: dict[str, DoorState] = {}
    """By id, those that are not simply closed."""
    explored: dict[str, Explored] = {}
    squares: tuple[int, ...] = ()
    """In sight now, on the shown map."""
    outlines: dict[str, Outline] = {}

    def of(self, key: str) -> Explored:
        return self.explored.get(key, UNEXPLORED)


def centre(square: Square) -> Point:
    return square[0] * UNIT + UNIT // 2, square[1] * UNIT + UNIT // 2


def glimpse_key(key: str, wall: Wall) -> str:
    """A wall that the GM has changed is remembered apart from what it has become."""
    return f"{key} {wall.start[0]} {wall.start[1]} {wall.end[0]} {wall.end[1]} {wall.kind}"


def in_squares(point: Point) -> tuple[float, float]:
    return point[0] / UNIT, point[1] / UNIT


def on_line(point: Point, start: Point, end: Point) -> bool:
    """The endless line through two points, give or take their rounding."""
    across, down = end[0] - start[0], end[1] - start[1]
    astray = (point[0] - start[0]) * down - (point[1] - start[1]) * across
    return abs(astray) <= 2 * dist(start, end)
