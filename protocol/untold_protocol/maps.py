"""The map's commands and views."""

from typing import Annotated

from msgspec import Meta, field

from untold_protocol import limits
from untold_protocol.base import Id, Name, Record, Spot
from untold_protocol.commands import Command, GmCommand, GmMove
from untold_protocol.walls import FloorPlan, LightView, SightView, WallView

Extent = Annotated[int, Meta(ge=1, le=limits.MAP_SQUARES)]
Pixels = Annotated[int, Meta(ge=1, le=limits.KEPT_SIDE_PX)]
Offset = Annotated[float, Meta(ge=-1e6, le=1e6)]
PictureId = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$", max_length=32)]
Ink = Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}$", max_length=7)]
Point = tuple[int, int]
"""Across and down from the map's top left corner, in hundredths of a square."""


class Grid(Record, frozen=True):
    """How squares lie on a picture: their width, and where any one of them has its corner."""

    square_px: Annotated[float, Meta(gt=0, le=1e6)]
    left_px: Offset
    top_px: Offset


# Maps


class AddMap(GmCommand, frozen=True, tag="add_map"):
    name: Name
    columns: Extent
    rows: Extent


class AddPictureMap(GmCommand, frozen=True, tag="add_picture_map"):
    """What the server sends for a GM, once their upload is stored."""

    name: Name
    picture: PictureId
    seal: PictureId
    width_px: Pixels
    height_px: Pixels
    grid: Grid
    plan: FloorPlan | None = None
    vision: bool = False


class AlignMap(GmCommand, frozen=True, tag="align_map"):
    """Moves the grid. Fog, sketches and tokens keep their places on the picture."""

    map: Id
    grid: Grid


class ShowMap(GmCommand, frozen=True, tag="show_map"):
    """With a `map` of null, play goes on without one, for all whom the map did not conceal."""

    map: Id | None
    bring_party: bool = False
    """Or else those of the party who are on another map stay there, off stage."""
    at: Spot | None = None
    """Brings the party, and gathers it round this square."""


class RenameMap(GmCommand, frozen=True, tag="rename_map"):
    map: Id
    name: Name


class RetireMap(GmCommand, frozen=True, tag="retire_map"):
    map: Id


# Tokens


class Place(GmMove, frozen=True, tag="place"):
    """On a map that is not shown, one of the party who is in play is only given a start."""

    character: Id
    map: Id
    at: Spot


class PlaceGroup(GmMove, frozen=True, tag="place_group"):
    """Puts each character on the free square nearest to `at`, in one step."""

    characters: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=limits.CHARACTERS)]
    map: Id
    at: Spot


class Lift(GmMove, frozen=True, tag="lift"):
    """Takes a token off its map. A creature that the map concealed goes off stage."""

    character: Id
    map: Id | None = None
    """If the token is not on this map, the square that is kept for it there is forgotten."""


class SizeToken(GmCommand, frozen=True, tag="size_token"):
    character: Id
    size: Annotated[int, Meta(ge=1, le=limits.TOKEN_SQUARES)]


class SetPortrait(Command, frozen=True, tag="set_portrait"):
    """Gives an uploaded portrait to a character, or with null takes it away."""

    character: Id
    portrait: PictureId | None
    disguise: bool = False
    """This is the face that others see while the character goes by an alias."""


# Fog and sketches


class Fog(GmCommand, frozen=True, tag="fog"):
    map: Id
    corner: Spot = field(name="from")
    opposite: Spot = field(name="to")
    on: bool = field()


class PaintFog(GmCommand, frozen=True, tag="paint_fog"):
    """A stroke of the brush."""

    map: Id
    squares: Annotated[tuple[Spot, ...], Meta(min_length=1)]
    on: bool


class AddSketch(GmCommand, frozen=True, tag="add_sketch"):
    map: Id
    ink: Ink
    points: Annotated[tuple[Spot, ...], Meta(min_length=1, max_length=limits.STROKE_POINTS)]
    """In hundredths of a square."""


class EraseSketches(GmCommand, frozen=True, tag="erase_sketches"):
    map: Id
    sketches: tuple[Id, ...]


# Views


class PictureView(Record, frozen=True):
    id: str
    width_px: int
    height_px: int
    grid: Grid
    """Its corner is that of the square at column 0 and row 0."""
    tile_px: int
    tiles: tuple[str, ...]
    """Row by row, each at `pictures/TABLE/ID/TILE`. One that is all fog has an empty name."""


class SketchView(Record, frozen=True):
    ink: str
    lines: tuple[tuple[Point, ...], ...]


class MapView(Record, frozen=True):
    name: str
    columns: int
    rows: int
    fog: tuple[str, ...]
    """A row each, in hexadecimal. Bit `n` is set when column `n` is fogged."""
    sketches: dict[str, SketchView]
    picture: PictureView | None = None
    walls: dict[str, WallView] | None = None
    """For a GM all of them, and for the rest what the party has seen."""
    vision: bool = False
    """Walls count, and `fog` includes what the party has never seen."""
    dark: bool = False
    sight: SightView | None = None

    # For the GM.
    lights: dict[str, LightView] = {}
    painted_fog: tuple[str, ...] | None = None
    """With `vision`, the part of `fog` that was painted."""


class AtlasView(Record, frozen=True):
    maps: dict[str, MapView]
    shown: str | None
