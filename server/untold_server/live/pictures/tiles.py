"""A map's picture is cut into tiles when it is stored, and each is fogged when it is served."""

from io import BytesIO

from PIL import Image

from untold_server.live.pictures.encoding import BACKDROP, encoded
from untold_server.rules.table.maps.tiles import TILE_PX, Stencil, tile_boxes


def cut(image: Image.Image) -> list[bytes]:
    """Lossless tiles, since lossy coding would smear a secret past the edge of the fog."""
    boxes = tile_boxes(*image.size)
    return [encoded(image.crop(box), "PNG", compress_level=2) for box in boxes]


def render_tile(stored: bytes, stencil: Stencil | None) -> bytes | None:
    """The fog goes on before the encoder sees a pixel."""
    try:
        source = Image.open(BytesIO(stored), formats=["PNG"])
        # An imported table's blobs have passed none of an upload's checks.
        if max(source.size) > TILE_PX:
            return None
        image = source.convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    for box in stencil.boxes() if stencil else ():
        image.paste(BACKDROP, box)
    return encoded(image, "WEBP", quality=84, method=2)
