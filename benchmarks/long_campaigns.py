"""Whether a long log or many tables make anyone wait, each on a server that has just started.

    python -m benchmarks.long_campaigns [sqlite|redis] [GAME]

A long table repeats one evening of fights, talk and undos, whose cast leaves at its end.
"""

import asyncio
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count, islice
from pathlib import Path

from msgspec import json
from msgspec.structs import replace

from benchmarks.figures import Comparison, comparisons
from benchmarks.long_table import timed_ms
from tests.history.long_table import WEEK_MS, Campaign, write_table
from tests.support.redis import RedisServer
from tests.support.server import BareSocket, ServerProcess
from untold_protocol.client import Json
from untold_server.live.node.upkeep import prepare_table
from untold_server.live.session.keys import new_secret
from untold_server.live.table.state import indexed
from untold_server.log.opening import open_store
from untold_server.log.store import Store
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.entry import Entry

SHORT, LONG = 1000, 100_000
TABLES = 5000
STORES = {"sqlite": "SQLite", "redis": "Redis"}


def evenings(campaign: Campaign) -> Iterator[Entry]:
    """Deciding 100,000 commands would take minutes, so one evening is played and then copied."""
    entries = campaign.entries()
    yield from islice(entries, 2)
    evening = list(islice(entries, SHORT))
    while campaign.state.play.characters:
        evening.append(next(entries))
    written = [campaign.referee.encode(entry) for entry in evening]
    items = [item.id.encode() for entry in evening for item in entry.feed]
    for week in count():
        renamed = {item: b"%s-%d" % (item, week) for item in items}
        for data in written:
            data = b'"'.join([renamed.get(word, word) for word in data.split(b'"')])
            entry = campaign.referee.decode(data)
            yield replace(entry, at_ms=entry.at_ms + week * WEEK_MS, command_id=None)


async def long_table(store: Store, game: str, entries: int) -> Json:
    campaign = Campaign(game)
    table: Json = await write_table(store, campaign.referee, islice(evenings(campaign), entries))
    await prepare_table(store, table["table"])
    return table


async def many_tables(store: Store, game: str) -> None:
    campaign = Campaign(game)
    first = next(campaign.entries())
    entry = indexed(first, campaign.referee.encode(first))

    async def create(table: str) -> None:
        await store.create(table, new_secret(), entry)
        await prepare_table(store, table)

    for start in range(0, TABLES, 100):
        await asyncio.gather(*(create(f"table-{start + number}") for number in range(100)))


async def waits_ms(server: ServerProcess, tables: dict[int, Json]) -> dict[str, float]:
    waits = {}
    warm_up = await server.client(await server.create()).open()
    await warm_up.ask("replay")
    await warm_up.close()
    for entries, table in tables.items():
        player = server.client(table, "Ana")
        waits[f"open {entries}"] = await timed_ms(player.open())
        waits[f"replay {entries}"] = await timed_ms(player.ask("replay"))
        await player.close()
    for which in ("first", "second"):
        host = await BareSocket.open(server.url)
        await host.send({"type": "list_tables", "host_key": server.host_key})
        waits[f"list {which}"] = await timed_ms(
            answer := asyncio.create_task(host.connection.recv())
        )
        assert len(json.decode(answer.result())["tables"]) > TABLES
        await host.connection.close()
    return waits


async def on_store(kind: str, game: str, runs: int) -> list[Comparison]:
    waits = defaultdict(list)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(RedisServer(folder)).url if kind == "redis" else None
        server = ServerProcess(folder, *(["--redis", url] if url else []))
        async with open_store(server.data, url) as store:
            tables = {entries: await long_table(store, game, entries) for entries in (SHORT, LONG)}
            await many_tables(store, game)
        for _ in range(runs):
            with server:
                for name, wait_ms in (await waits_ms(server, tables)).items():
                    waits[name].append(wait_ms)
    sizes = f"at {LONG:,} entries, against {SHORT:,}"
    return [
        Comparison(f"{game.title()} on {STORES[kind]}: ms {words}", waits[ours], waits[base], 2)
        for words, ours, base in (
            (f"to open {sizes}", f"open {LONG}", f"open {SHORT}"),
            (f"for the first replay {sizes}", f"replay {LONG}", f"replay {SHORT}"),
            (f"to list {TABLES:,} tables, first against second", "list first", "list second"),
        )
    ]


async def measure(runs: int) -> list[Comparison]:
    """Each store and each game once, since writing a long log takes minutes."""
    pairs = zip(STORES, REFEREES, strict=False)
    return [row for kind, game in pairs for row in await on_store(kind, game, runs)]


def main(kind: str = "sqlite", game: str = "epoch") -> None:
    print(comparisons(asyncio.run(on_store(kind, game, runs=3))))


if __name__ == "__main__":
    main(*sys.argv[1:])
