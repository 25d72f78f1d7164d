"""What looking back through 100,000 entries costs, and costs another table meanwhile.

    python -m benchmarks.long_table [ENTRIES] [GAME]

The server has its default limits. Everything stays on loopback and ends within a few minutes.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Iterable
from pathlib import Path
from random import Random

import psutil

from tests.history.asking import pages
from tests.history.long_table import write_long_table
from tests.support.server import ServerProcess
from untold_protocol.client import Client, Json
from untold_protocol.limits import MIB
from untold_server.log.opening import open_store

PAUSE_S = 0.06
SEEKS = 200

Requests = Iterable[Awaitable[object]]


async def timed_ms(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)


async def in_turn(requests: Requests) -> list[float]:
    """The milliseconds that each took, sent no faster than the browser would."""
    waits_ms = []
    for request in requests:
        waits_ms.append(await timed_ms(request))
        await asyncio.sleep(PAUSE_S)
    return waits_ms


async def phase(title: str, server: ServerProcess, bystander: Client, requests: Requests) -> None:
    process, peak_bytes = psutil.Process(server.process.pid), 0
    rolls_ms: list[float] = []
    working = asyncio.create_task(in_turn(requests))
    while not working.done() or len(rolls_ms) < 2:
        rolls_ms.append(await timed_ms(bystander.do("roll", expression="2d6")))
        peak_bytes = max(peak_bytes, process.memory_info().rss)
        await asyncio.sleep(0.02)
    centiles = statistics.quantiles(rolls_ms, n=100, method="inclusive")
    print(
        f"{title:<24} each {statistics.median(working.result()):6.0f} ms   "
        f"memory {peak_bytes / MIB:4.0f} MiB   "
        f"a roll elsewhere: median {centiles[49]:5.1f} ms, p99 {centiles[98]:5.1f} ms"
    )


def paging_back(client: Client, count: int) -> Requests:
    before = client.feed[0]["id"]

    async def older() -> None:
        nonlocal before
        before = (await client.ask("older_feed", before=before))["feed"][0]["id"]

    return (older() for _ in range(count))


async def main(server: ServerProcess, table: Json, entries: int) -> None:
    bystander = await server.client(await server.create()).open()
    player = server.client(table, "Ana")
    await phase("Nothing", server, bystander, [asyncio.sleep(5)])
    await phase("Opening the table", server, bystander, [player.open()])
    await phase("The first replay", server, bystander, [player.ask("replay")])
    steps, random = (await player.ask("replay"))["steps"], Random(1)
    for title in ("Seeking at random", "Seeking again"):
        seeks = (player.ask("replay", step=random.randint(1, steps)) for _ in range(SEEKS))
        await phase(title, server, bystander, seeks)
    back = (player.ask("replay", step=steps // 2 - count) for count in range(SEEKS))
    await phase("Stepping back", server, bystander, back)
    await phase("Paging the feed", server, bystander, paging_back(player, entries // 500))
    evenings = (await player.ask("evenings"))["evenings"][:20]
    recaps = (pages(player, "recap_text", evening=each["number"]) for each in evenings)
    await phase("An evening's recap", server, bystander, recaps)
    await player.close()
    await bystander.close()


async def write(data: Path, game: str, entries: int) -> Json:
    async with open_store(data) as store:
        created: Json = await write_long_table(store, game, entries)
    return created


def run(entries: str = "100000", game: str = "epoch") -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = ServerProcess(Path(folder))
        table = asyncio.run(write(server.data, game, int(entries)))
        with server:
            asyncio.run(main(server, table, int(entries)))


if __name__ == "__main__":
    run(*sys.argv[1:])
