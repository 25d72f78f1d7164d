"""The bounds that benchmarks/long_table.py measures, here on a log of a few evenings' length."""

import asyncio
import gc
import weakref
from types import SimpleNamespace

import pytest

from tests.history.long_table import write_long_table
from untold_server.live.history import reader as reader_module
from untold_server.live.history.cache import cache_of
from untold_server.live.history.reader import SLICE_ENTRIES, Reader
from untold_server.live.snapshots import segments

ENTRIES = 1200
CHECKPOINTS = 6
SEGMENT_ENTRIES = 256


@pytest.fixture(autouse=True)
def short_segments(monkeypatch):
    monkeypatch.setattr(segments, "SEGMENT_ENTRIES", SEGMENT_ENTRIES)


@pytest.fixture
async def server(start):
    return await start(replay_checkpoints=CHECKPOINTS, replay_viewers=2, queries_per_s=10_000)


@pytest.fixture
async def table(server):
    return await write_long_table(server.manager.store, "epoch", ENTRIES)


def cache(server, table):
    return cache_of(server.manager.table(table["table"]).log, server.manager.limits)


async def test_seeking_holds_few_states_and_reads_a_bounded_stretch(server, table, monkeypatch):
    gm, ana = await server.join(table), await server.join(table, "Ana")
    latest = await gm.ask("replay")
    reads, read = [], server.manager.store.read

    async def counted(*arguments):
        reads.append(len(page := await read(*arguments)))
        return page

    monkeypatch.setattr(server.manager.store, "read", counted)
    for step in range(latest["steps"], 0, -37):
        reads.clear()
        await gm.ask("replay", step=step)
        assert max(reads) <= SLICE_ENTRIES
        assert sum(reads) <= SEGMENT_ENTRIES + 2 * server.manager.limits.feed_page
        assert cache(server, table).checkpoints.states_held <= CHECKPOINTS

    await gm.ask("replay", public=True)
    await ana.ask("replay")
    assert len(cache(server, table).indexes) == 2
    assert await gm.ask("replay") == latest
    assert latest["view"] == gm.view


async def test_play_goes_on_while_a_crowd_waits_its_turn_at_the_log(server, table, monkeypatch):
    watchers = [await server.join(table, "spectator") for _ in range(4)]
    gm, elsewhere = await server.join(table), await server.join(await server.create())
    payers, read_on, pay = [], asyncio.Event(), Reader.pay

    async def held_midway(reader, entries):
        payers.append(asyncio.current_task())
        if len(payers) > 5:
            await read_on.wait()
        await pay(reader, entries)

    monkeypatch.setattr(Reader, "pay", held_midway)
    asking = asyncio.gather(*(watcher.ask("recap_totals", evening=1) for watcher in watchers))
    while len(payers) <= 5:
        await elsewhere.do("say", text="We play on.")
    await gm.do("say", text="So do we.")
    assert len(set(payers)) == 1

    read_on.set()
    assert all(answer["tallies"] for answer in await asking)


async def test_a_reader_who_spends_their_allowance_waits(server, table, monkeypatch):
    await server.join(table)
    reader, waits_s = Reader(server.manager.table(table["table"]).log, entries_per_s=1), []

    async def note(seconds):
        waits_s.append(seconds)

    monkeypatch.setattr(reader_module, "anyio", SimpleNamespace(sleep=note))
    assert len([entry async for entry in reader.entries(range(1, 1001))]) == 1000
    assert waits_s[-1] > 500


async def test_history_leaves_memory_with_its_table(server):
    table = await server.create()
    gm = await server.join(table)
    await gm.ask("replay")
    held = weakref.ref(cache(server, table))
    await gm.close()
    await server.manager.delete(table["table"])
    while held():
        await server.create()
        gc.collect()
