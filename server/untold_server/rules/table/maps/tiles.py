"""The names of a picture's tiles.

A name says which tile is meant and what to black out of it, and is signed with the picture's
seal. So a view decides what its viewer can fetch, whether it is live, delayed or replayed; any
node can make a tile from its name; and nobody can edit a name to lift the fog.
"""

import hmac
from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, floor
from typing import NamedTuple

from untold_protocol.base import Square
from untold_server.rules.table.maps.atlas import Map, Picture
from untold_server.rules.table.reuse import reuse

TILE_PX = 512
SMALLEST_SQUARE_PX = 8
"""A name holds a bit for each square on its tile, and must fit in an address."""
BLEED_PX = 2
"""Scaling an upload mixes each pixel with its neighbours, so the fog covers this much more."""

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels. The right and the bottom are just outside."""


class Stencil(NamedTuple):
    """The fog over one tile: a patch of the grid, placed from the tile's own corner."""

    left_px: float
    top_px: float
    square_px: float
    rows: tuple[int, ...]

    def boxes(self) -> Iterator[Box]:
        for down, row in enumerate(self.rows):
            for across in range(row.bit_length()):
                if row >> across & 1:
                    left = self.left_px + across * self.square_px
                    top = self.top_px + down * self.square_px
                    right, bottom = ceil(left + self.square_px), ceil(top + self.square_px)
                    near = floor(left) - BLEED_PX, floor(top) - BLEED_PX
                    yield *near, right + BLEED_PX, bottom + BLEED_PX


class Tile(NamedTuple):
    number: int
    stencil: Stencil | None


class Place(NamedTuple):
    """The squares under a tile, and where the first begins."""

    number: int
    first: Square
    last: Square
    corner: str


def tile_boxes(width_px: int, height_px: int) -> list[Box]:
    """Row by row."""
    return [
        (left, top, min(left + TILE_PX, width_px), min(top + TILE_PX, height_px))
        for top, left in product(range(0, height_px, TILE_PX), range(0, width_px, TILE_PX))
    ]


def tile_names(chart: Map, picture: Picture) -> tuple[str, ...]:
    """With the chart's fog. A tile that is all fog has no name."""
    return tuple(
        _name(picture, place, _fog_over(chart, place.first, place.last))
        for place in _places(picture)
    )


def read_name(picture: Picture, name: str) -> Tile | None:
    """None unless `tile_names` made it."""
    text = name.rpartition("~")[0]
    if not name.isascii() or not hmac.compare_digest(name, _signed(picture, text)):
        return None
    number, *fog = text.split("~")
    if not fog:
        return Tile(int(number), None)
    left, top, square, *rows = fog
    bits = tuple(int(row, 16) for row in rows)
    return Tile(int(number), Stencil(float(left), float(top), float(square), bits))


@reuse
def _places(picture: Picture) -> list[Place]:
    size, reach, places = picture.square_px, BLEED_PX + 1, []
    for number, box in enumerate(tile_boxes(picture.width_px, picture.height_px)):
        left, top = picture.left_px - box[0], picture.top_px - box[1]
        first = floor((-reach - left) / size), floor((-reach - top) / size)
        last = (
            floor((box[2] - box[0] + reach - left) / size),
            floor((box[3] - box[1] + reach - top) / size),
        )
        corner = f"{left + first[0] * size:.3f}~{top + first[1] * size:.3f}"
        places.append(Place(number, first, last, corner))
    return places


def _name(picture: Picture, place: Place, cut: tuple[int, ...]) -> str:
    if min(cut) == (2 << place.last[0] - place.first[0]) - 1:
        return ""
    if not any(cut):
        return _signed(picture, str(place.number))
    rows = "~%x" * len(cut) % cut
    return _signed(picture, f"{place.number}~{place.corner}~{picture.square_px}{rows}")


def _fog_over(chart: Map, first: Square, last: Square) -> tuple[int, ...]:
    """A rectangle's rows, from its own left. Past the map's edge, the fog is as at the edge."""
    fog, bottom, columns = chart.fog, chart.rows - 1, chart.columns
    rows: Sequence[int] = fog[first[1] : last[1] + 1]
    if first[1] < 0 or last[1] > bottom:
        rows = [fog[min(max(n, 0), bottom)] for n in range(first[1], last[1] + 1)]
    if last[0] >= columns:
        rows = [row | -(row >> columns - 1 & 1) << columns for row in rows]
    if first[0] < 0:
        rows = [row << -first[0] | (row & 1) * ((1 << -first[0]) - 1) for row in rows]
    skipped, whole = max(first[0], 0), (2 << last[0] - first[0]) - 1
    return tuple([row >> skipped & whole for row in rows])


def _signed(picture: Picture, text: str) -> str:
    signature = hmac.digest(picture.seal.encode(), text.encode(), "sha256")
    return f"{text}~{signature[:16].hex()}"
