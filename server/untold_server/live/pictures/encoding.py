"""Pixels into the bytes that are stored or served."""

from io import BytesIO

from PIL import Image

from untold_server.rules.table.maps.tiles import tile_boxes

BACKDROP = (16, 18, 24)
"""In place of what is fogged."""


def cut(image: Image.Image) -> list[bytes]:
    """Lossless tiles, since lossy coding would smear a secret past the edge of the fog."""
    boxes = tile_boxes(*image.size)
    return [encoded(image.crop(box), "PNG", compress_level=2) for box in boxes]


def encoded(image: Image.Image, kind: str, **settings: int) -> bytes:
    file = BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()
