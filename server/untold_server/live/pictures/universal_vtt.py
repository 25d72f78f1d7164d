"""Universal VTT files (.dd2vtt, .uvtt, .df2vtt): JSON with an image, its grid and its walls."""

import json
import re
from base64 import b64decode
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct, ValidationError, convert

from untold_protocol.maps import Grid, Offset
from untold_server.rules.misfit import misfit
from untold_server.rules.table.refusal import Refused

_KEYS = ("resolution", "line_of_sight", "pixels_per_grid")
_IMAGE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF")
_PATH = re.compile(r"^(https?|file):|\.(png|jpe?g|webp|gif|tiff?|bmp|avif)\s*$", re.IGNORECASE)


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
    contents: dict[str, Any]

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
    """JSON past any byte order mark, or a file with its keys whose start is damaged."""
    if data[:1024].lstrip(b"\xef\xbb\xbf\xfe\xff\x00 \t\r\n").startswith((b"{", b"[")):
        return True
    return not data.startswith(_IMAGE_STARTS) and any(
        f'"{key}"'.encode() in data for key in _KEYS[1:]
    )


def read_universal_vtt(data: bytes) -> UniversalVtt:
    try:
        file = json.loads(data.decode(json.detect_encoding(data), "replace"))
    except json.JSONDecodeError as fault:
        where = f"line {fault.lineno}, column {fault.colno}"
        raise _bad(f"is damaged or cut short: its JSON breaks at {where}") from None
    except (ValueError, RecursionError):
        raise _bad("is damaged or cut short") from None
    if not isinstance(file, dict) or not any(key in file for key in (*_KEYS, "image")):
        send = "Send a .dd2vtt, .uvtt or .df2vtt file, or a PNG, JPEG or WebP image."
        raise Refused("bad_picture", f"That is JSON, but not a Universal VTT file. {send}")
    try:
        resolution = convert(file.get("resolution") or {}, Resolution, strict=False)
    except ValidationError as fault:
        field, cause = misfit(fault)
        raise _bad(f"has a resolution whose {field or 'value'} {cause}") from None
    return UniversalVtt(_image(file.pop("image", None)), resolution, file)


def _image(text: object) -> bytes:
    if not text or not isinstance(text, str):
        raise _bad("has no image inside")
    if len(text) < 4096 and _PATH.search(text):
        message = "That Universal VTT file names its image, and does not hold it."
        raise Refused(
            "bad_picture", f"{message} Export it with the image inside, or upload the image."
        )
    try:
        # Some writers add a data: prefix, some drop the padding, some use the URL alphabet.
        return b64decode(text.rpartition(",")[2] + "==", altchars=b"-_")
    except ValueError:
        raise _bad("holds an image that is damaged") from None


def _bad(fault: str) -> Refused:
    return Refused("bad_picture", f"That Universal VTT file {fault}. Export it again.")
