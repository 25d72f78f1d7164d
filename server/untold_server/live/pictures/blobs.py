"""The names under which pictures are stored."""

import re

from untold_protocol.adventures import AdventurePicture
from untold_server.rules.table.maps.atlas import Picture
from untold_server.rules.table.maps.tiles import tile_boxes

PICTURE_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")
_TILE = re.compile(r"pictures/([0-9a-f]{32})/\d+")


def tile_blob(picture: str, number: int) -> str:
    return f"pictures/{picture}/{number}"


def tile_blobs(picture: Picture | AdventurePicture) -> list[str]:
    count = len(tile_boxes(picture.width_px, picture.height_px))
    return [tile_blob(picture.id, number) for number in range(count)]


def portrait_blob(portrait: str) -> str:
    """Of any picture that is kept in one piece."""
    return f"portraits/{portrait}"


def tiled_picture(blob: str) -> str | None:
    """The id of the picture that this blob is a tile of."""
    found = _TILE.fullmatch(blob)
    return found[1] if found else None
