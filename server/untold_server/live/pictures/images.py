"""Reading an uploaded image: upright, no larger than a phone can draw, and nothing but pixels."""

from io import BytesIO
from math import ceil, floor, sqrt

from PIL import ExifTags, Image, UnidentifiedImageError

from untold_protocol import limits
from untold_server.rules.table.refusal import Refused

FORMATS = ("PNG", "JPEG", "WEBP")
BACKDROP = (16, 18, 24)
"""Behind a transparent image, and in place of a fogged one."""
BAND_PX = 256

_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_OTHER_KINDS = {
    b"GIF8": "a GIF",
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive",
    b"ftyphei": "a HEIC photo",
    b"ftypavif": "an AVIF image",
    b"<svg": "an SVG drawing",
}
_OUR_KINDS = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF")


def damaged() -> Refused:
    return Refused("bad_picture", "The image is damaged or cut short. Save it again and retry.")


def read_image(data: bytes, most_pixels: int, kept_pixels: int) -> tuple[Image.Image, float]:
    """The image in RGB, and how much it was scaled by."""
    source = _open(data, most_pixels)
    width, height = source.size
    scale = min(1, sqrt(kept_pixels / (width * height)), limits.KEPT_SIDE_PX / max(width, height))
    size = max(1, floor(width * scale + 1e-6)), max(1, floor(height * scale + 1e-6))
    try:
        source.draft(None, size)
        source.load()
    except MemoryError:
        raise
    except Exception:  # Each of Pillow's decoders fails in its own way.
        raise damaged() from None
    image, turn = _scaled(source, size), _turn_of(source)
    return image if turn is None else image.transpose(turn), scale


def _open(data: bytes, most_pixels: int) -> Image.Image:
    """Reads the header alone, so an image that is too large is refused at once."""
    try:
        source = Image.open(BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        raise _unknown(data) from None
    except Exception:
        raise damaged() from None
    if source.width * source.height > most_pixels:
        size = f"{source.width:,} by {source.height:,} pixels"
        most = f"{most_pixels / 1e6:g} megapixels"
        raise Refused("too_large", f"The image is {size}, and the most is {most}. Scale it down.")
    return source


def _unknown(data: bytes) -> Refused:
    if data.startswith(_OUR_KINDS):
        return damaged()
    kind = next((name for mark, name in _OTHER_KINDS.items() if mark in data[:256]), None)
    found = f"That is {kind}." if kind else "That file is not an image." if data else "It is empty."
    return Refused("bad_picture", f"{found} Send a PNG, JPEG or WebP image.")


def _turn_of(source: Image.Image) -> Image.Transpose | None:
    try:
        return _TO_UPRIGHT.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Broken metadata is no reason to refuse a sound picture.
        return None


def _scaled(source: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A band at a time, so that no second copy of a huge image is ever made."""
    image = Image.new("RGB", size)
    step = source.height / size[1]
    for top in range(0, size[1], BAND_PX):
        bottom = min(top + BAND_PX, size[1])
        first = max(0, floor((top - 1) * step))
        last = min(source.height, ceil((bottom + 1) * step))
        band = _flattened(source.crop((0, first, source.width, last)))
        box = (0, top * step - first, band.width, min(band.height, bottom * step - first))
        # This filter reaches one pixel, which the fog's margin covers.
        image.paste(band.resize((size[0], bottom - top), Image.Resampling.HAMMING, box), (0, top))
    return image


def _flattened(band: Image.Image) -> Image.Image:
    if band.mode.startswith("I"):
        # Pillow would clip sixteen-bit grey to white.
        band = band.convert("I").point(lambda grey: grey / 257).convert("L")
    if not band.has_transparency_data:
        return band.convert("RGB")
    backdrop = Image.new("RGBA", band.size, BACKDROP)
    return Image.alpha_composite(backdrop, band.convert("RGBA")).convert("RGB")
