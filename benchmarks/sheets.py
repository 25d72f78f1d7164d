"""How long a 1,000-row sheet holds the event loop, and so every other table. Run it as a module."""

import asyncio
import csv
import io
import tempfile
import time
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from openpyxl import Workbook

from benchmarks.figures import in_figures, table
from tests.support.files import in_chunks, transfer
from tests.support.server import open_server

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


async def longest_hold_ms(work: Coroutine[Any, Any, Any]) -> tuple[float, float]:
    """The processor time of the whole server, and the most that the loop took in one turn."""
    task, began_s, longest_s = asyncio.create_task(work), time.process_time(), 0.0
    while not task.done():
        before_s = time.thread_time()
        await asyncio.sleep(0.001)
        longest_s = max(longest_s, time.thread_time() - before_s)
    frames, _ = task.result()
    assert frames[-1]["entries"] == len(ROWS), frames[-1]
    return 1000 * (time.process_time() - began_s), 1000 * longest_s


async def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        async with open_server(Path(folder)) as server:
            for name, data in (("CSV", as_csv()), ("xlsx", as_xlsx())):
                created = await server.create("untold")
                gm = await server.socket(created)
                for step in ("preview", "load"):
                    request = {
                        "type": "load_pack",
                        "table": created["table"],
                        "key": created["keys"]["gm"],
                        "id": step,
                        "size_bytes": len(data),
                        "preview": step == "preview",
                    }
                    figures = await longest_hold_ms(transfer(server, request, in_chunks(data)))
                    rows.append([f"{name}, {step}", *map(in_figures, figures)])
                await gm.next("update")
    print(table(["1,000 rows", "Processor time, ms", "Longest hold of the loop, ms"], rows))


if __name__ == "__main__":
    asyncio.run(main())
