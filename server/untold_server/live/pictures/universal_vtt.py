"""Universal VTT files (.dd2vtt, .uvtt, .df2vtt): JSON that holds an image and its grid."""

import json
from base64 import b64decode
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, ValidationError, convert

from untold_protocol.maps import Grid, Offset
from untold_server.rules.misfit import misfit
from untold_server.rules.table.refusal import Refused

_UNUSED = {
    "walls": ("line_of_sight", "objects_line_of_sight"),
    "doors": ("portals",),
    "lights": ("lights",),
}


class Pair(Struct):
    x: Offset = 0
    y: Offset = 0


class Resolution(Struct):
    map_origin: Pair | None = None
    map_size: Pair | None = None
    pixels_per_grid: Annotated[float, Meta(ge=0, le=1e6)] | None = None


class UniversalVtt(NamedTuple):
    image: bytes
    resolution: Resolution
    remark: str

    def grid(self, width_px: int, scale: float) -> Grid | None:
        """For the image as it is kept. Its stated size in squares outranks its stated pixels,
        which go stale when someone shrinks the image to make the file smaller."""
        size, origin = self.resolution.map_size, self.resolution.map_origin or Pair()
        if size and size.x > 0:
            square_px = width_px / size.x
        elif self.resolution.pixels_per_grid:
            square_px = self.resolution.pixels_per_grid * scale
        else:
            return None
        # The image starts at the origin. Only a crop through a square shifts the grid.
        return Grid(min(square_px, 1e6), -(origin.x % 1) * square_px, -(origin.y % 1) * square_px)


def looks_like_one(data: bytes) -> bool:
    """Past any byte order mark, in whichever Unicode encoding."""
    return data[:1024].lstrip(b"\xef\xbb\xbf\xfe\xff\x00 \t\r\n").startswith(b"{")


def read_universal_vtt(data: bytes) -> UniversalVtt:
    try:
        file: dict[str, Any] = json.loads(data.decode(json.detect_encoding(data), "replace"))
    except (ValueError, RecursionError):
        raise _bad("is damaged or cut short") from None
    try:
        resolution = convert(file.get("resolution") or {}, Resolution, strict=False)
    except ValidationError as fault:
        field, cause = misfit(fault)
        raise _bad(f"has a resolution whose {field or 'value'} {cause}") from None
    return UniversalVtt(_image(file.get("image")), resolution, _remark(file))


def _image(text: object) -> bytes:
    if not text or not isinstance(text, str):
        raise _bad("has no image inside")
    try:
        # Some writers add a data: prefix, some drop the padding, some use the URL alphabet.
        return b64decode(text.rpartition(",")[2] + "==", altchars=b"-_")
    except ValueError:
        raise _bad("holds an image that is damaged") from None


def _remark(file: dict[str, Any]) -> str:
    held = [name for name, keys in _UNUSED.items() if any(file.get(key) for key in keys)] or [
        "walls"
    ]
    listed = " and ".join(filter(None, (", ".join(held[:-1]), held[-1])))
    return f"The file's {listed} are not used: only the map's edge blocks a move."


def _bad(fault: str) -> Refused:
    return Refused("bad_picture", f"That Universal VTT file {fault}. Export it again.")
