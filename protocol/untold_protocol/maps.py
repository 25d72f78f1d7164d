"""The map's commands and views."""

from typing import Annotated

from msgspec import Meta, field

from untold_protocol.base import Id, Name, Record, Spot
from untold_protocol.commands import GmCommand, GmMove

Extent = Annotated[int, Meta(ge=1, le=200)]


class AddMap(GmCommand, frozen=True, tag="add_map"):
    name: Name
    columns: Extent
    rows: Extent


class ShowMap(GmCommand, frozen=True, tag="show_map"):
    map: Id | None


class Place(GmMove, frozen=True, tag="place"):
    character: Id
    map: Id
    at: Spot


class Fog(GmCommand, frozen=True, tag="fog"):
    map: Id
    corner: Spot = field(name="from")
    opposite: Spot = field(name="to")
    on: bool = field()


class MapView(Record, frozen=True):
    name: str
    columns: int
    rows: int
    fog: tuple[str, ...]
    """A row each, in hexadecimal. Bit `n` is set when column `n` is fogged."""


class AtlasView(Record, frozen=True):
    maps: dict[str, MapView]
    shown: str | None
