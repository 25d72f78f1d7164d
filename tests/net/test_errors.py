import asyncio

import pytest

from tests.support.redis import RedisServer
from tests.support.server import fetch
from untold_protocol.client import Refused
from untold_protocol.commands import Say
from untold_server.log.store import NewEntry
from untold_server.rules.registry import REFEREES

REFEREE = REFEREES["epoch"]


def broken(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize("stage", ["decide", "encode", "state_after", "layers"])
async def test_a_fault_in_the_rules_stops_only_that_command(server, table, monkeypatch, stage):
    gm = await server.socket(table)
    with monkeypatch.context() as patch:
        if stage == "decide":
            patch.setitem(REFEREE.decides, Say, broken)
        else:
            patch.setattr(REFEREE, stage, (lambda _: b"{") if stage == "encode" else broken)
        assert (await gm.command({"type": "say", "text": "Lost"}, "a"))["code"] == "fault"
    assert (await server.manager.store.head(table["table"])).position == 1
    assert (await gm.command({"type": "say", "text": "Kept"}, "a"))["type"] == "done"


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (b"{", "damaged"),
        (b'{"format":1,"at_ms":0,"events":[{"type":"from_the_future"}]}', "too_new"),
    ],
)
async def test_a_log_that_cannot_be_read_stops_only_its_own_table(nodes, entry, code):
    here, there = nodes
    table, neighbour = await here.create(), await there.join(await here.create())
    gm, store = await there.socket(table), here.manager.store
    await store.append(table["table"], await store.head(table["table"]), NewEntry(entry))

    assert (await gm.next())["code"] == code
    assert await gm.close_code() == 4422
    with pytest.raises(Refused, match=code):
        await here.join(table)
    await neighbour.do("say", text="All well here")
    problems = [listing.problem for listing in (await here.manager.list_tables()).tables]
    assert [bool(problem) for problem in problems] == [False, True]


async def test_while_the_store_is_down_all_are_told_and_it_heals_by_itself(start, tmp_path):
    with RedisServer(tmp_path) as redis:
        server = await start({"redis": redis.url})
        table = await server.create()
        gm, watcher = await server.socket(table), await server.socket(table, "spectator")
        hello = {"type": "say", "text": "Hello"}

        redis.kill()
        assert (await gm.command(hello, "a"))["code"] == "unavailable"
        assert await watcher.next() == {"type": "store", "available": False}
        assert (await fetch(server.url + "healthz")).status == 503

        await asyncio.to_thread(redis.start)
        assert await watcher.next() == {"type": "store", "available": True}
        assert (await gm.command(hello, "a"))["type"] == "done"
        assert (await fetch(server.url + "healthz")).status == 200


async def test_when_the_store_loses_its_tail_all_follow_it_and_the_gm_is_told(start, tmp_path):
    with RedisServer(tmp_path, appendonly="no") as redis:
        server = await start({"redis": redis.url})
        table = await server.create()
        gm, watcher = await server.join(table), await server.join(table, "spectator")
        kept = await gm.do("add_character", template="bandit")
        redis.call("SAVE")
        await gm.do("add_character", template="bandit")

        redis.kill()
        await asyncio.to_thread(redis.start)
        await gm.do("say", text="Where were we?")
        await watcher.until(lambda: watcher.feed[-1].get("said"))
        assert list(gm.view["characters"]) == list(watcher.view["characters"]) == [kept]
        assert gm.latest["notice"]["code"] == "lost_tail"
        assert "notice" not in watcher.latest


async def test_a_redis_that_comes_back_empty_has_lost_the_table_and_not_deleted_it(start, tmp_path):
    with RedisServer(tmp_path, appendonly="no") as redis:
        server = await start({"redis": redis.url})
        gm = await server.join(await server.create())

        redis.kill()
        await asyncio.to_thread(redis.start)
        await gm.until(lambda: gm.gone)
        assert "store has lost this table" in gm.gone.message
        assert server.metric("lost_tails_total") == 1
