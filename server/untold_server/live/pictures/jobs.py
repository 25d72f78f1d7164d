"""What the server and its picture worker say to each other."""

from typing import Literal

from msgspec import Struct

from untold_protocol.maps import Grid
from untold_protocol.walls import FloorPlan


class Job(Struct):
    kind: Literal["map", "portrait", "art", "card"]
    data: bytes
    most_pixels: int
    name: str = ""


class Processed(Struct, tag=True):
    parts: list[bytes]
    """A map's tiles, or else the one picture."""
    width_px: int
    height_px: int
    grid: Grid | None = None
    grid_guessed: bool = False
    remarks: tuple[str, ...] = ()
    plan: FloorPlan | None = None


class Rejected(Struct, tag=True):
    code: str
    message: str
