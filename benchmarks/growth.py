"""What a long log costs: opening the table, a command, and a join.

    python -m benchmarks.growth [RUNS]

Each figure comes from a fresh process and a fresh copy of a log of real play, on SQLite. Times are
CPU time, the writer's thread included. There is no socket, whose fixed cost would flatter a ratio.
"""

import asyncio
import shutil
import sys
import tempfile
import time
from collections.abc import Awaitable
from concurrent.futures import ProcessPoolExecutor
from itertools import islice, product
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from msgspec import json

from benchmarks.figures import Comparison, comparisons
from tests.history.long_table import Campaign, write_long_table
from tests.support.table import CommandChance
from untold_protocol.frames import PROTOCOL, Close, Join
from untold_protocol.limits import MIB
from untold_server.live.node.context import Node
from untold_server.live.node.tables import open_manager
from untold_server.live.table.loop import LiveTable
from untold_server.log.opening import open_store
from untold_server.log.store import PAGE_ENTRIES
from untold_server.rules.registry import REFEREES

SHORT, MIDDLING, LONG = SIZES = (1_000, 10_000, 100_000)
COMMANDS = 500
JOINS = 50

Created = dict[str, Any]


class Costs(NamedTuple):
    open_ms: float
    open_mib: float
    decode_ms: float
    command_ms: float
    join_ms: float


class Nobody:
    def send(self, frame: bytes) -> None: ...

    def close(self, code: Close) -> None: ...


async def cpu_ms(work: Awaitable[object]) -> float:
    began_s = time.process_time()
    await work
    return 1000 * (time.process_time() - began_s)


async def read_and_decode(table: LiveTable) -> None:
    for first in range(1, table.position + 1, PAGE_ENTRIES):
        for stored in await table.store.read(table.id, first):
            table.referee.decode(stored.data)


async def command_ms(table: LiveTable, gm: Join, player: Join) -> float:
    """The same seeded play on every log, told to a GM and a player."""
    sender, listener = await table.join(gm, Nobody()), await table.join(player, Nobody())
    campaign, total_ms = Campaign(table.state.setup.pack.game), 0.0
    campaign.state = table.state
    for count, command in enumerate(islice(campaign.commands(), COMMANDS)):
        parsed = table.referee.parse(json.encode(command))
        total_ms += await cpu_ms(table.run(sender.viewer, parsed, f"timed {count}", sender))
        campaign.state = table.state
    table.leave(listener)
    return total_ms / COMMANDS


async def join_ms(table: LiveTable, player: Join) -> float:
    """Each is the seat's only connection, so its feed is read from the store."""

    async def come_and_go() -> None:
        table.leave(await table.join(player, Nobody()))

    return sum([await cpu_ms(come_and_go()) for _ in range(JOINS)]) / JOINS


async def costs_of(data: Path, created: Created) -> Costs:
    gm, player = (Join(PROTOCOL, created["table"], created["keys"][key]) for key in ("gm", "Ana"))
    memory = psutil.Process().memory_info
    async with (
        open_store(data) as store,
        open_manager(Node(store, "", chance=CommandChance("timed"))) as manager,
    ):
        before_bytes, table = memory().rss, manager.table(gm.table)
        open_ms = await cpu_ms(table.check_key(gm.key))
        return Costs(
            open_ms,
            (memory().rss - before_bytes) / MIB,
            await cpu_ms(read_and_decode(table)),
            await command_ms(table, gm, player),
            await join_ms(table, player),
        )


def run_once(data: Path, created: Created) -> Costs:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(costs_of(shutil.copytree(data, Path(folder, "data")), created))


def write(folder: Path, game: str, entries: int) -> tuple[Path, Created]:
    data = folder / f"{game}-{entries}"

    async def writing() -> Created:
        async with open_store(data) as store:
            created: Created = await write_long_table(store, game, entries)
        return created

    return data, asyncio.run(writing())


def compare(name: str, costs: dict[int, list[Costs]]) -> list[Comparison]:
    def runs(figure: str, entries: int) -> list[float]:
        return [getattr(each, figure) for each in costs[entries]]

    def growth(what: str, figure: str, fewer: int, target: float) -> Comparison:
        title = f"{name}: {what} at {LONG:,} entries, against {fewer:,}"
        return Comparison(title, runs(figure, LONG), runs(figure, fewer), target)

    opening = f"{name}: ms to open {LONG:,} entries, against reading and decoding them"
    return [
        Comparison(opening, runs("open_ms", LONG), runs("decode_ms", LONG), 8),
        growth("ms for a command", "command_ms", SHORT, 1.3),
        growth("ms for a join", "join_ms", SHORT, 1.3),
        growth("ms to open", "open_ms", MIDDLING, 12),
        growth("MiB to open", "open_mib", MIDDLING, 12),
    ]


async def measure(runs: int) -> list[Comparison]:
    elsewhere = asyncio.get_running_loop().run_in_executor
    costs: dict[str, dict[int, list[Costs]]] = {game: {n: [] for n in SIZES} for game in REFEREES}
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        wanted = list(product(reversed(SIZES), REFEREES))
        writing = (elsewhere(pool, write, Path(folder), game, n) for n, game in wanted)
        logs = await asyncio.gather(*writing)
        for _ in range(runs):
            for (entries, game), log in zip(wanted, logs, strict=True):
                costs[game][entries].append(await elsewhere(pool, run_once, *log))
    return [row for game in costs for row in compare(REFEREES[game].game.name, costs[game])]


if __name__ == "__main__":
    print(comparisons(asyncio.run(measure(int(sys.argv[1]) if sys.argv[1:] else 3))))
