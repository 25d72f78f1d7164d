"""Turning an upload into what is stored. Run as a program, it does one job and ends.

A hundred megapixels take hundreds of megabytes and seconds of work, not all of which lets go of
the interpreter's lock. A process of its own stalls no table and gives the memory back.
"""

import os
import re
import sys

import pyvips
from msgspec import msgpack
from PIL import Image, ImageOps

from untold_protocol import limits
from untold_protocol.maps import Grid
from untold_server.live.pictures import universal_vtt
from untold_server.live.pictures.encoding import encoded
from untold_server.live.pictures.images import read_image
from untold_server.live.pictures.jobs import Job, Processed, Rejected
from untold_server.live.pictures.tiles import cut
from untold_server.rules.table.maps.tiles import SMALLEST_SQUARE_PX
from untold_server.rules.table.refusal import Refused

MEMORY_BYTES = 500 * limits.MIB
PORTRAIT_PX = 256
CARD_PX = 640
ART_PX = 1600
USUAL_SQUARES_PX = (140, 70, 100, 150, 200, 128, 256, 72, 300, 50)
USUAL_COLUMNS = 30
_SIZE_IN_NAME = re.compile(r"(\d{1,3}) ?[x×] ?(\d{1,3})", re.IGNORECASE)


def process(job: Job) -> Processed:
    return {"map": _map, "portrait": _portrait, "art": _art, "card": _art}[job.kind](job)


def _map(job: Job) -> Processed:
    data, file = job.data, None
    if universal_vtt.looks_like_one(data):
        file = universal_vtt.read_universal_vtt(data)
        data = file.image
    image, scale = read_image(data, job.most_pixels, limits.KEPT_PIXELS)
    remarks = []
    if scale < 1:
        remarks.append(f"It is scaled to {image.width:,} by {image.height:,} pixels, for phones.")
    stated = file.grid(image.width, scale) if file else None
    grid = stated or Grid(_likely_square_px(job.name, image, scale), 0, 0)
    tiles, size, plan = cut(image), image.size, None
    if file:
        del image
        # Its libraries would take memory that the largest pictures need.
        from untold_server.live.pictures.floor_plan import read_floor_plan

        plan, found = read_floor_plan(file, size, grid)
        remarks = found + remarks
    return Processed(tiles, *size, grid, stated is None, tuple(remarks), plan)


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
    return Processed([encoded(face, "WEBP", quality=88)], *face.size)


def _art(job: Job) -> Processed:
    side_px = CARD_PX if job.kind == "card" else ART_PX
    image, _ = read_image(job.data, job.most_pixels, side_px**2, side_px)
    return Processed([encoded(image, "WEBP", quality=84)], *image.size)


def _limit_memory() -> None:
    """A file that the header's checks misjudge then ends this process, and not the server."""
    pyvips.cache_set_max(0)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy reserves memory for each core.
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= hard < MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, hard))


def main() -> None:
    _limit_memory()
    job = msgpack.decode(sys.stdin.buffer.read(), type=Job)
    result: Processed | Rejected
    try:
        result = process(job)
    except Refused as refusal:
        result = Rejected(refusal.code, refusal.message)
    sys.stdout.buffer.write(msgpack.encode(result))


if __name__ == "__main__":
    main()
