"""The memory and CPU that the largest and the oddest uploads take. Linux only."""

import os
import subprocess
import sys
from collections.abc import Iterator
from tempfile import TemporaryFile

import pyvips
from msgspec import msgpack

from benchmarks.figures import table
from untold_protocol.limits import KIB, Limits
from untold_server.live.pictures import worker
from untold_server.live.pictures.jobs import Job, Processed, Rejected


def uploads() -> Iterator[tuple[str, bytes]]:
    def blank(width: int, height: int, bands: int = 3) -> pyvips.Image:
        return pyvips.Image.black(width, height, bands=bands).copy(interpretation="srgb")

    huge = blank(10_000, 10_000)
    yield "JPEG, 100 megapixels", huge.jpegsave_buffer()
    yield "Progressive JPEG, 100 megapixels", huge.jpegsave_buffer(interlace=True)
    yield "PNG, 100 megapixels", huge.pngsave_buffer(compression=1)
    yield "WebP, 100 megapixels", huge.webpsave_buffer(effort=0)
    yield "Interlaced PNG, 77 megapixels", blank(8800, 8800, 4).pngsave_buffer(interlace=True)
    yield "PNG, 65,000 by 1,500", blank(65_000, 1500, 4).pngsave_buffer(compression=1)
    yield "PNG, 900,000 by 1", blank(900_000, 1).pngsave_buffer()


def measure(data: bytes) -> list[str]:
    # The worker reports its own peak, since a child's `ru_maxrss` starts from its parent's.
    status = "open('/proc/self/status').read()"
    program = f"import sys, {worker.__name__} as w; w.main(); sys.stderr.write({status})"
    with TemporaryFile() as job:
        job.write(msgpack.encode(Job("map", data, Limits().picture_pixels)))
        job.seek(0)
        before, env = os.times(), os.environ | {"VIPS_CONCURRENCY": "1"}
        ended = subprocess.run(
            [sys.executable, "-c", program], stdin=job, capture_output=True, env=env, check=True
        )
    cpu_s = sum(os.times()[2:4]) - sum(before[2:4])
    peak_kib = int(ended.stderr.partition(b"VmHWM:")[2].split()[0])
    result = msgpack.decode(ended.stdout, type=Processed | Rejected)
    outcome = "Loads" if isinstance(result, Processed) else f"Refused: {result.code}"
    return [outcome, str(peak_kib // KIB), f"{cpu_s:.1f}"]


def report() -> str:
    rows = [[name, *measure(data)] for name, data in uploads()]
    return table(["Upload", "Outcome", "Peak MiB", "CPU s"], rows)
