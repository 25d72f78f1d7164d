"""Turning an upload into what is stored. Run as a program, it does one job and ends.

A hundred megapixels take hundreds of megabytes and seconds of work, not all of which lets go of
the interpreter's lock. A process of its own stalls no table and gives the memory back.
"""

import re
import sys
from io import BytesIO
from typing import Literal

from msgspec import Struct, msgpack
from PIL import Image, ImageOps

from untold_protocol import limits
from untold_protocol.maps import Grid
from untold_server.live.pictures import universal_vtt
from untold_server.live.pictures.images import read_image
from untold_server.rules.table.maps.tiles import SMALLEST_SQUARE_PX, tile_boxes
from untold_server.rules.table.refusal import Refused

PORTRAIT_PX = 256
USUAL_SQUARES_PX = (140, 70, 100, 150, 200, 128, 256, 72, 300, 50)
USUAL_COLUMNS = 30
_SIZE_IN_NAME = re.compile(r"(\d{1,3}) ?[x×] ?(\d{1,3})", re.IGNORECASE)


class Job(Struct):
    kind: Literal["map", "portrait"]
    data: bytes
    most_pixels: int
    name: str = ""


class Processed(Struct, tag=True):
    parts: list[bytes]
    """A map's tiles, or the one portrait."""
    width_px: int = PORTRAIT_PX
    height_px: int = PORTRAIT_PX
    grid: Grid | None = None
    grid_guessed: bool = False
    remarks: tuple[str, ...] = ()


class Rejected(Struct, tag=True):
    code: str
    message: str


def process(job: Job) -> Processed:
    return _map(job) if job.kind == "map" else _portrait(job)


def cut(image: Image.Image) -> list[bytes]:
    """Lossless tiles, since lossy coding would smear a secret past the edge of the fog."""
    boxes = tile_boxes(*image.size)
    return [encoded(image.crop(box), "PNG", compress_level=2) for box in boxes]


def encoded(image: Image.Image, kind: str, **settings: int) -> bytes:
    file = BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()


def _map(job: Job) -> Processed:
    data, file = job.data, None
    if universal_vtt.looks_like_one(data):
        file = universal_vtt.read_universal_vtt(data)
        data = file.image
    image, scale = read_image(data, job.most_pixels, limits.KEPT_PIXELS)
    remarks = [file.remark] if file else []
    if scale < 1:
        remarks.append(f"It is scaled to {image.width:,} by {image.height:,} pixels, for phones.")
    stated = file.grid(image.width, scale) if file else None
    grid = stated or Grid(_likely_square_px(job.name, image, scale), 0, 0)
    return Processed(cut(image), *image.size, grid, stated is None, tuple(remarks))


def _likely_square_px(name: str, image: Image.Image, scale: float) -> float:
    """From a name such as "Cellar 22x16", or else from the sizes that map makers favour."""
    width, height = image.size
    least = max(SMALLEST_SQUARE_PX, max(width, height) / limits.MAP_SQUARES)
    named = [sorted(map(int, size)) for size in _SIZE_IN_NAME.findall(name)]
    likely = [max(width, height) / longer for _, longer in named if longer]
    likely += [px * scale for px in USUAL_SQUARES_PX if min(width, height) >= 8 * px * scale]

    def fits(square_px: float) -> bool:
        counts = (side / square_px for side in image.size)
        return square_px >= least and all(abs(count - round(count)) < 0.04 for count in counts)

    return next(filter(fits, likely), max(least, max(width, height) / USUAL_COLUMNS))


def _portrait(job: Job) -> Processed:
    image, _ = read_image(job.data, job.most_pixels, (4 * PORTRAIT_PX) ** 2)
    # In a tall picture, the face is above the middle.
    face = ImageOps.fit(image, (PORTRAIT_PX, PORTRAIT_PX), centering=(0.5, 0.25))
    return Processed([encoded(face, "WEBP", quality=88)])


def main() -> None:
    Image.MAX_IMAGE_PIXELS = None  # `read_image` has a limit of its own, with a clearer refusal.
    job = msgpack.decode(sys.stdin.buffer.read(), type=Job)
    result: Processed | Rejected
    try:
        result = process(job)
    except Refused as refusal:
        result = Rejected(refusal.code, refusal.message)
    sys.stdout.buffer.write(msgpack.encode(result))


if __name__ == "__main__":
    main()
