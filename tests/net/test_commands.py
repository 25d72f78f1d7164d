import asyncio

import pytest

from tests.support.server import open_server

ADD_BANDIT = {"type": "add_character", "template": "bandit"}


def say(text, **fields):
    return {"type": "say", "text": text} | fields


def said(feed):
    return [item["said"] for item in feed if "said" in item]


async def test_the_sender_gets_the_changes_in_done_and_the_rest_in_an_update(nodes):
    here, there = nodes
    table = await here.create()
    watcher = await there.socket(table, "spectator")
    gm, second_tab = await here.socket(table), await here.socket(table)

    done = await gm.request({"type": "command", "id": "a", "command": ADD_BANDIT})
    assert (done["type"], done["id"]) == ("done", "a")
    assert f"/characters/{done['created']}" in [step["path"] for step in done["patch"]]
    assert await second_tab.next() == {"type": "update"} | {k: done[k] for k in ("patch", "feed")}
    assert (await watcher.next())["type"] == "update"


async def test_a_resend_has_no_second_effect_on_any_node_even_after_an_undo(nodes):
    here, there = nodes
    table = await here.create()
    gm, elsewhere = await here.socket(table), await there.socket(table)
    created = (await gm.command(ADD_BANDIT, "a"))["created"]
    repeated = {"type": "done", "id": "a", "created": created}

    assert await elsewhere.command(dict(reversed(ADD_BANDIT.items())), "a") == repeated
    await gm.command({"type": "undo"})
    assert await elsewhere.command(ADD_BANDIT, "a") == repeated
    assert (await there.socket(table)).welcome["view"]["characters"] == {}


async def test_a_resend_is_done_though_the_rules_would_now_refuse_it(server, table):
    gm = await server.socket(table)
    remove = {"type": "remove_character", "character": (await gm.command(ADD_BANDIT))["created"]}
    await gm.command(remove, "a")
    assert await gm.command(remove, "a") == {"type": "done", "id": "a"}
    assert (await gm.command(remove, "b"))["code"] == "not_found"


async def test_a_resend_is_recognised_after_a_restart(tmp_path):
    async with open_server(tmp_path) as server:
        table = await server.create()
        done = await (await server.socket(table)).command(ADD_BANDIT, "a")
    async with open_server(tmp_path) as server:
        gm = await server.socket(table)
        assert list(gm.welcome["view"]["characters"]) == [done["created"]]
        assert await gm.command(ADD_BANDIT, "a") == {k: done[k] for k in ("type", "id", "created")}


async def test_an_id_belongs_to_one_command_of_one_seat(nodes):
    here, there = nodes
    table = await here.create()
    gm, player = await here.socket(table), await there.socket(table, "player")
    await gm.command(say("one"), "a")
    assert (await gm.command(say("two"), "a"))["code"] == "id_reused"
    assert (await gm.command({"type": "redo"}, "a"))["code"] == "id_reused"
    assert said((await player.command(say("two"), "a"))["feed"]) == ["two"]


async def test_a_refusal_is_not_remembered(server, table):
    gm = await server.socket(table)
    assert (await gm.command({"type": "undo"}, "a"))["type"] == "refused"
    await gm.command(ADD_BANDIT)
    assert (await gm.command({"type": "undo"}, "a"))["type"] == "done"


@pytest.mark.parametrize("command_id", ["x" * 128, "\0", "🎲 {a}:b\n"])
async def test_any_string_will_do_as_an_id(nodes, command_id):
    gm = await nodes[0].socket(await nodes[0].create())
    assert "feed" in await gm.command(say("hello"), command_id)
    assert await gm.command(say("hello"), command_id) == {"type": "done", "id": command_id}


async def test_two_devices_that_send_one_command_at_once_have_one_effect(nodes):
    table = await nodes[0].create()
    devices = [await node.socket(table) for node in nodes]
    for number in range(10):
        answers = await asyncio.gather(*(d.command(ADD_BANDIT, f"c{number}") for d in devices))
        assert answers[0]["created"] == answers[1]["created"]
    assert len((await nodes[1].socket(table)).welcome["view"]["characters"]) == 10


async def test_players_who_act_in_the_same_instant_all_land_in_one_order(nodes):
    table = await nodes[0].create()
    players = [await node.join(table, "player") for node in nodes * 2]
    await asyncio.gather(
        *(p.do("say", text=f"{p.seat} {number}") for p in players for number in range(10))
    )
    fresh = await nodes[0].join(table, "spectator")
    assert len(set(said(fresh.feed))) == len(said(fresh.feed)) == 40
    for player in players:
        await player.until(lambda player=player: len(said(player.feed)) == 40)
        assert said(player.feed) == said(fresh.feed)


async def test_an_answer_reflects_what_another_node_stored_though_no_word_came(
    redis_nodes, monkeypatch
):
    here, there = redis_nodes
    table = await here.create()
    gm, elsewhere = await here.join(table), await there.join(table)
    monkeypatch.setattr(there.manager.table(table["table"]), "grew", lambda _position: None)

    await elsewhere.do(
        "remove_character", character=await gm.do("add_character", template="bandit")
    )
    await gm.do("say", text="latest")
    assert said((await there.join(table, "spectator")).feed) == ["latest"]
    await gm.do("say", text="later still")
    await elsewhere.do("say", text="last")
    assert said(elsewhere.feed) == ["latest", "later still", "last"]


async def test_roles_keep_to_their_own_commands(server, table):
    player, watcher = await server.socket(table, "player"), await server.socket(table, "spectator")
    assert (await watcher.command(say("hello")))["code"] == "forbidden"
    assert (await watcher.command({"type": "dance"}))["code"] == "bad_message"
    assert (await player.command({"type": "undo"}))["code"] == "forbidden"


async def test_the_welcome_holds_the_latest_hundred_and_the_rest_pages_back(server, table):
    gm = await server.join(table)
    for number in range(230):
        await gm.do("say", text=str(number))
        await gm.do("roll", expression="d6", secrecy="gm")
    watcher = await server.join(table, "spectator")
    assert said(watcher.feed) == [str(number) for number in range(130, 230)]

    feed, more = watcher.feed, True
    while more:
        page = await watcher.ask("older_feed", before=feed[0]["id"])
        feed, more = page["feed"] + feed, page["more"]
    assert said(feed) == [str(number) for number in range(230)]
    assert not any("total" in item for item in feed)


async def test_a_join_reads_no_more_of_a_long_log_than_of_a_short_one(server, table, monkeypatch):
    gm, store, reads = await server.join(table), server.manager.store, []
    for name in ("read", "read_back", "catch_up"):

        async def counted(*arguments, read=getattr(store, name)):  # noqa: B008
            reads.extend(found := await read(*arguments))
            return found

        monkeypatch.setattr(store, name, counted)

    async def cost_after(commands):
        for _ in range(commands):
            await gm.do("say", text="on and on")
        reads.clear()
        await server.join(table, "player")
        return len(reads)

    assert await cost_after(150) == await cost_after(300) > 0
