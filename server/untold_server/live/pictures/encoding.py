"""Pixels into the bytes that are stored or served."""

from io import BytesIO

from PIL import Image

BACKDROP = (16, 18, 24)
"""In place of what is fogged."""


def encoded(image: Image.Image, kind: str, **settings: int) -> bytes:
    file = BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()
