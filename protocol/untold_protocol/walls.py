"""Walls, doors, lights and sight: their commands, views and queries."""

from typing import Annotated, Literal

from msgspec import Meta, field

from untold_protocol import limits
from untold_protocol.base import Faces, Id, Record, Spot
from untold_protocol.commands import Command, GmCommand, GmMove, Move

WallKind = Literal["wall", "door", "secret_door", "window"]
Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
Position = tuple[Coordinate, Coordinate]
"""Across and down from the grid's top left corner, in squares. It is kept to three decimals."""
Outline = tuple[tuple[int, ...], ...]
"""Rings of x, y, x, y… in hundredths of a square. A ring inside another is a hole."""


class WallSpec(Record, frozen=True):
    start: Position = field(name="from")
    end: Position = field(name="to")
    kind: WallKind = "wall"
    locked: bool = False


class LightSpec(Record, frozen=True):
    at: Position
    feet: Annotated[int, Meta(ge=1, le=limits.LIGHT_FT)]


class FloorPlan(Record, frozen=True):
    """All of a map's walls and lights, as a file brings them."""

    walls: Annotated[tuple[WallSpec, ...], Meta(max_length=limits.WALLS)] = ()
    lights: Annotated[tuple[LightSpec, ...], Meta(max_length=limits.LIGHTS)] = ()
    dark: bool = False


# Building


class AddWall(GmCommand, frozen=True, tag="add_wall"):
    """A door or a window that is laid along a wall takes that stretch's place."""

    map: Id
    start: Position = field(name="from")
    end: Position = field(name="to")
    kind: WallKind = "wall"


class AddWalls(GmCommand, frozen=True, tag="add_walls"):
    """A chain, from each point to the next."""

    map: Id
    points: Annotated[tuple[Position, ...], Meta(min_length=2, max_length=limits.CHAIN_POINTS)]
    kind: WallKind = "wall"


class ChangeWall(GmCommand, frozen=True, tag="change_wall"):
    map: Id
    wall: Id
    start: Position | None = field(name="from", default=None)
    end: Position | None = field(name="to", default=None)
    kind: WallKind | None = None


class MoveCorner(GmCommand, frozen=True, tag="move_corner"):
    """Moves every wall's end that is at one point, so that no gap opens on the way."""

    map: Id
    start: Position = field(name="from")
    end: Position = field(name="to")


class AddLight(GmCommand, frozen=True, tag="add_light"):
    map: Id
    at: Position
    feet: Annotated[int, Meta(ge=1, le=limits.LIGHT_FT)]
    replaces: Id | None = None


class EraseWalls(GmCommand, frozen=True, tag="erase_walls"):
    map: Id
    walls: tuple[Id, ...] = ()
    lights: tuple[Id, ...] = ()


class SetVision(GmCommand, frozen=True, tag="set_vision"):
    map: Id
    on: bool
    dark: bool | None = None


# Playing


class SetDoor(Move, frozen=True, tag="set_door"):
    """With no `character`, a GM's is free, and a player's is by one of theirs who is beside it."""

    map: Id
    wall: Id
    open: bool
    character: Id | None = None
    dice: Faces = ()


class LockDoor(GmMove, frozen=True, tag="lock_door"):
    """Locking a door also closes it."""

    map: Id
    wall: Id
    locked: bool


class CarryLight(Command, frozen=True, tag="carry_light"):
    """With 0 feet, the light is put out."""

    character: Id
    feet: Annotated[int, Meta(ge=0, le=limits.LIGHT_FT)]


class SetExplored(GmMove, frozen=True, tag="set_explored"):
    """Reveals a rectangle as if the party had seen it, or has them forget it."""

    map: Id
    corner: Spot = field(name="from")
    opposite: Spot = field(name="to")
    on: bool = field()


# Views


class WallView(Record, frozen=True):
    start: tuple[float, float] = field(name="from")
    end: tuple[float, float] = field(name="to")
    kind: WallKind = field()
    open: bool | None = None
    """For a door."""
    locked: bool = False
    """For the GM."""


class LightView(Record, frozen=True):
    at: tuple[float, float]
    feet: int


class SightView(Record, frozen=True):
    """What the party sees now."""

    squares: tuple[str, ...]
    """Seen whole or in part: a row each, as `fog` is."""
    outlines: dict[str, Outline]
    """Together, the exact shape. With none, `squares` is all that there is to draw."""
