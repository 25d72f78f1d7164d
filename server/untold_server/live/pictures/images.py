"""Reading an uploaded image: upright, in sRGB, no larger than is kept, and nothing but pixels.

libvips scales an image as it decodes it, so most are never held whole.
"""

import struct
from contextlib import suppress
from math import floor, sqrt
from typing import Any

import pyvips
from PIL import Image

from untold_protocol import limits
from untold_server.rules.table.refusal import Refused

GROUND = (140, 136, 128)
"""Behind a transparent image. Black lines show on it, and so do white."""
HELD_WHOLE_BYTES = 300 * limits.MIB
"""The most for the kinds of image that cannot be decoded a few rows at a time."""

_PNG, _JPEG, _JPEG_END = b"\x89PNG", b"\xff\xd8\xff", b"\xff\xd9"
_OTHER_KINDS = {
    b"GIF8": "a GIF",
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive",
    b"II*\0": "a TIFF",
    b"MM\0*": "a TIFF",
    b"8BPS": "a Photoshop file",
    b"ftyphei": "a HEIC photo",
    b"ftypavif": "an AVIF image",
    b"<svg": "an SVG drawing",
}


def read_image(
    data: bytes, most_pixels: int, kept_pixels: int, kept_side_px: int = limits.KEPT_SIDE_PX
) -> tuple[Image.Image, float]:
    """The image in RGB, and how much it was scaled by."""
    try:
        width, height = _stated_size(data)
        _check_size(width, height, most_pixels)
        _check_memory(data, width * height)
        scale = min(1, sqrt(kept_pixels / (width * height)), kept_side_px / max(width, height))
        across, down = (max(1, floor(side * scale + 1e-6)) for side in (width, height))
        image = _flattened(_open(data, max(scale, 1 / min(width, height))))
        # This filter reaches one pixel, which the fog's margin covers.
        image = image.resize(across / image.width, vscale=down / image.height, kernel="linear")
        image = _in_srgb(image).copy_memory().autorot()
        return Image.frombytes("RGB", (image.width, image.height), image.write_to_memory()), scale
    except (pyvips.Error, struct.error, ZeroDivisionError):
        message = "The image is damaged or cut short. Save it again and retry."
        raise Refused("bad_picture", message) from None


def _is_webp(data: bytes) -> bool:
    return data.startswith(b"RIFF") and data[8:12] == b"WEBP"


def _stated_size(data: bytes) -> tuple[int, int]:
    """libvips takes an absurd PNG for a damaged one, and opens a WebP by making room for it all."""
    match data[12:16]:
        case b"IHDR" if data.startswith(_PNG):
            return struct.unpack_from("!II", data, 16)
        case b"VP8 " if _is_webp(data):
            width, height = struct.unpack_from("<HH", data, 26)
            return width & 0x3FFF, height & 0x3FFF
        case b"VP8L" if _is_webp(data):
            [bits] = struct.unpack_from("<I", data, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"VP8X" if _is_webp(data):
            return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(
                data[27:30], "little"
            ) + 1
    header = _open(data)
    return header.width, header.height


def _open(data: bytes, scale: float = 1) -> Any:
    """Reads the header alone. Each decoder is named, so that no other of libvips's gets a file."""
    rows: dict[str, Any] = {"access": "sequential", "fail_on": "error"}
    if data.startswith(_PNG):
        return pyvips.Image.pngload_buffer(data, unlimited=True, **rows)
    if data.startswith(_JPEG):
        if data.rfind(_JPEG_END) < data.rfind(b"\xff\xda"):
            # With an end marker added, only a warning tells of missing pixels.
            data, rows["fail_on"] = data + _JPEG_END, "warning"
        shrink = next((by for by in (8, 4, 2) if 2 * by * scale <= 1), 1)
        return pyvips.Image.jpegload_buffer(data, shrink=shrink, **rows)
    if _is_webp(data):
        return pyvips.Image.webpload_buffer(data, scale=scale, **rows)
    kind = next((name for mark, name in _OTHER_KINDS.items() if mark in data[:256]), None)
    found = f"That is {kind}." if kind else "That file is not an image." if data else "It is empty."
    raise Refused("bad_picture", f"{found} Send a PNG, JPEG or WebP image.")


def _check_size(width: int, height: int, most_pixels: int) -> None:
    if width * height > most_pixels:
        most = f"{most_pixels / 1e6:g} megapixels"
    elif max(width, height) > limits.PICTURE_SIDE_PX:
        most = f"{limits.PICTURE_SIDE_PX:,} on a side"
    else:
        return
    size = f"{width:,} by {height:,} pixels"
    raise Refused("too_large", f"The image is {size}, and the most is {most}. Scale it down.")


def _held_whole(data: bytes) -> tuple[str, int]:
    """What kind of image it is, and the bytes of each pixel, if its decoder needs all at once."""
    if _is_webp(data):
        whole = b"VP8L" in data or b"ALPH" in data
        return "a lossless or transparent WebP", 4 if whole else 0
    header = _open(data)
    if not header.get_typeof("interlaced"):
        return "", 0
    if data.startswith(_JPEG):
        halved = header.get("jpeg-chroma-subsample") == "4:2:0"
        return "a progressive JPEG", header.bands * (1 if halved else 2)
    return "an interlaced PNG", header.bands * (2 if header.format == "ushort" else 1)


def _check_memory(data: bytes, pixels: int) -> None:
    kind, pixel_bytes = _held_whole(data)
    if pixels * pixel_bytes > HELD_WHOLE_BYTES:
        most = f"{HELD_WHOLE_BYTES // pixel_bytes // 10**6} megapixels"
        message = f"The image is {kind}, and the most for this one is {most}."
        raise Refused("too_large", f"{message} Scale it down, or save it as a plain JPEG.")


def _flattened(image: Any) -> Any:
    if not image.hasalpha():
        return image
    depth = 257 if image.format == "ushort" else 1
    return image.flatten(background=[part * depth for part in GROUND[: image.bands - 1]])


def _in_srgb(image: Any) -> Any:
    if image.get_typeof("icc-profile-data"):
        with suppress(pyvips.Error):  # A broken profile is no reason to refuse a sound picture.
            return image.icc_transform("srgb", embedded=True, intent="relative", depth=8)
    if image.interpretation == "cmyk":
        # With no profile, browsers take the inks at face value.
        light = image.invert()
        return (light[:3] * light[3] / 255).cast("uchar").copy(interpretation="srgb")
    return image.colourspace("srgb")
