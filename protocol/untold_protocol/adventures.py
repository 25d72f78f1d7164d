"""An adventure: all that a GM prepares, with no play and no seats."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from untold_protocol import limits
from untold_protocol.base import Id, Name, Record, Spot, Text
from untold_protocol.commands import GmCommand
from untold_protocol.maps import Extent, Grid, Ink, PictureId, Pixels
from untold_protocol.scenes import SceneLayout
from untold_protocol.walls import FloorPlan

FogRow = Annotated[str, Meta(pattern=r"^[0-9a-f]+$", max_length=limits.MAP_SQUARES // 4)]


class AdventurePicture(Record, frozen=True):
    id: PictureId
    width_px: Pixels
    height_px: Pixels
    grid: Grid


class AdventureSketch(Record, frozen=True):
    ink: Ink
    points: Annotated[tuple[Spot, ...], Meta(min_length=1, max_length=limits.STROKE_POINTS)]


class AdventureMap(Record, frozen=True):
    name: Name
    columns: Extent
    rows: Extent
    picture: AdventurePicture | None = None
    fog: Annotated[tuple[FogRow, ...], Meta(max_length=limits.MAP_SQUARES)] = ()
    sketches: tuple[AdventureSketch, ...] = ()
    plan: FloorPlan = FloorPlan()
    vision: bool = False


class Handout(Record, frozen=True):
    title: Name
    scene: Id
    text: Text = ""


class Adventure(Record, frozen=True):
    format: Literal[1]
    game: Id
    name: Name
    content: dict[str, Any]
    """A pack, or a part of one."""
    maps: Annotated[dict[Id, AdventureMap], Meta(max_length=limits.MAPS)] = {}
    scenes: Annotated[dict[Id, SceneLayout], Meta(max_length=limits.PACK_ENTRIES)] = {}
    notes: Annotated[dict[Id, Handout], Meta(max_length=limits.NOTES)] = {}
    order: Annotated[tuple[Id, ...], Meta(max_length=limits.PACK_ENTRIES)] = ()
    """The scenes' running order, since a tool that rewrites JSON may sort its keys."""


class AddAdventure(GmCommand, frozen=True, tag="add_adventure"):
    """What the server sends for a GM, once the pictures of their file are stored."""

    adventure: Adventure
    seal: PictureId
    replace: bool = False
    """Its layouts take the place of those that the table has for the same scenes."""
