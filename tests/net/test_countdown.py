import asyncio

import pytest

from tests.history.clock import Clock
from tests.support.redis import RedisServer
from tests.support.server import fetch, open_server
from untold_server.live.node.system import system_clock_ms


async def attack_with_a_countdown(gm, seconds):
    await gm.do("change_settings", settings={"countdown_s": seconds})
    await gm.do("add_character", template="toa", side="party")
    ghoul = await gm.do("add_character", template="ghoul")
    [attack, *_] = (
        option
        for option in gm.view["options"]
        if option.get("targets") == [ghoul] and "refusal" not in option
    )
    await gm.send(attack["command"] | {"target": ghoul})
    assert awaits_an_answer(gm)


def awaits_an_answer(client):
    return any(option["command"]["type"] == "pass" for option in client.view["options"])


async def test_a_countdown_runs_out_once_however_many_nodes_watch_it(nodes):
    table = await nodes[0].create("untold")
    gm, elsewhere = [await node.join(table) for node in nodes]
    await attack_with_a_countdown(gm, 1)
    store = nodes[0].manager.store

    await gm.until(lambda: not awaits_an_answer(gm))
    await elsewhere.do("say", text="Time!")
    authors = [b'"command_id"' in entry.data for entry in await store.read(table["table"], 2)]
    assert authors.count(False) == 1


def seconds_left(gm):
    return (gm.view["waiting"][0]["until_ms"] - system_clock_ms()) / 1000


@pytest.mark.parametrize("hours", [1, -1], ids=["an hour later", "with the clock set back"])
async def test_a_countdown_begins_again_after_the_server_was_down(tmp_path, monkeypatch, hours):
    clock = Clock(monkeypatch)
    async with open_server(tmp_path) as server:
        table = await server.create("untold")
        await attack_with_a_countdown(gm := await server.join(table), 100)
        undo = gm.view["undo"]["label"]
    clock.reboot(hours=hours)
    async with open_server(tmp_path) as server:
        gm = await server.join(table)
        assert 50 < seconds_left(gm) <= 100
        assert gm.view["undo"]["label"] == undo

        clock.skip(minutes=2)
        await gm.do("say", text="Time!")
        await gm.until(lambda: not awaits_an_answer(gm))


async def test_a_countdown_begins_again_after_the_store_was_down(start, tmp_path, monkeypatch):
    clock = Clock(monkeypatch)
    with RedisServer(tmp_path) as redis:
        server = await start({"redis": redis.url})
        gm = await server.join(await server.create("untold"))
        await attack_with_a_countdown(gm, 100)
        waiting = gm.view["waiting"]
        redis.kill()
        assert (await fetch(f"{server.url}healthz")).status == 503
        clock.skip(hours=1)
        await asyncio.to_thread(redis.start)
        await gm.until(lambda: gm.view.get("waiting") != waiting)
        assert 50 < seconds_left(gm) <= 100


async def test_the_spectators_delay_ends_though_the_clock_was_set_back(tmp_path, monkeypatch):
    clock = Clock(monkeypatch)
    async with open_server(tmp_path) as server:
        gm = await server.join(table := await server.create())
        await gm.do("change_settings", settings={"spectator_delay_s": 60})
        await gm.do("say", text="Before")
    clock.reboot(hours=-1)
    async with open_server(tmp_path) as server:
        assert "said" not in (await server.join(table, "spectator")).feed[-1]
        clock.skip(minutes=2)
        assert (await server.join(table, "spectator")).feed[-1]["said"] == "Before"
