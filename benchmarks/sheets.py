"""What a quiet table waits for a line of chat while another previews and loads 1,000 rows."""

import asyncio
import csv
import io
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from openpyxl import Workbook

from benchmarks.figures import in_figures, table
from benchmarks.limits import Prepared, chat
from benchmarks.line import Line
from tests.support.files import in_chunks, transfer

HEADER = ["Name", "Power Type", "UP", "Action", "Range", "MAG", "Attack", "Defence", "Text"]
ROWS = [
    [f"Dart {n}", "Damaging", 3, "Standard", "Near", 6, "Mind", "Body", "It finds the gap. " * 4]
    for n in range(1000)
]


def as_csv() -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows([HEADER, *ROWS])
    return file.getvalue().encode()


def as_xlsx() -> bytes:
    book, file = Workbook(), io.BytesIO()
    for row in [HEADER, *ROWS]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


async def beside(server: Prepared, quiet: Line, data: bytes, preview: bool) -> list[str]:
    line, made = await server.open(type="create", host_key=server.HOST_KEY, game="untold", name="T")
    gm, _ = await server.join(made, made["keys"]["gm"])
    gm.on_frame = lambda _: None
    request = {"type": "load_pack", "table": made["table"], "key": made["keys"]["gm"], "id": "one"}
    request |= {"size_bytes": len(data), "preview": preview}
    venue = SimpleNamespace(url=f"http://127.0.0.1:{server.port}/")

    alone_ms, waits_ms, began_s = await chat(server, quiet), [], time.perf_counter()
    loading = asyncio.create_task(transfer(venue, request, in_chunks(data)))
    while not loading.done():
        waits_ms.append(await server.wait_ms(quiet, {"type": "say", "text": "A word."}))
        await asyncio.sleep(0.005)
    took_ms = 1000 * (time.perf_counter() - began_s)
    frames, _ = loading.result()
    assert frames[-1]["entries"] == len(ROWS), frames[-1]
    for each in (line, gm):
        each.transport.abort()
    figures = (took_ms, median(alone_ms), max(alone_ms), median(waits_ms), max(waits_ms))
    return [*map(in_figures, figures)]


async def report() -> str:
    files, rows = {"CSV": as_csv(), "xlsx": as_xlsx()}, []
    with TemporaryDirectory() as folder:
        async with Prepared("untold", Path(folder)).running() as server:
            quiet, *others = (await server.table()).players
            for line in others:
                line.on_frame = lambda _: None
            for name, data in files.items():
                for step in ("preview", "load"):
                    figures = await beside(server, quiet, data, step == "preview")
                    rows.append([f"{name}, {step}", *figures])
    waits = ["Quiet table alone, ms", "At worst", "Beside it, ms", "At worst"]
    return table(["1,000 rows", "Takes, ms", *waits], rows)
