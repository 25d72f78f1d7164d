import pytest
from msgspec import json

from untold_protocol.client import Refused


async def test_secret_play_sends_the_others_no_frame_at_all(nodes):
    here, there = nodes
    table = await here.create()
    gm, confidant = await here.join(table), await here.join(table, "player")
    others = [await there.socket(table, role) for role in ("player", "spectator")]

    await gm.do("add_character", template="bandit", hidden=True)
    await gm.do("undo")
    await gm.do("add_character", template="bandit", offstage=True)
    await gm.do("roll", expression="d20", secrecy="gm")
    await gm.do("say", text="Psst", to=confidant.seat)
    await gm.do("renew_invitation", role="player")
    await gm.do("say", text="Aloud")
    for other in others:
        update = await other.next()
        assert "patch" not in update
        assert [item["said"] for item in update["feed"]] == ["Aloud"]


async def test_a_join_is_filtered_as_live_play_is(server, table):
    gm, player = await server.join(table), await server.join(table, "player")
    await gm.do("add_character", template="bandit", name="Lurker", hidden=True)
    await gm.do("say", text="Psst", to=player.seat)

    again = json.encode((await server.socket(table, player.key)).welcome)
    public = json.encode((await server.socket(table, "spectator")).welcome)
    assert (b"Psst" in again, b"Psst" in public) == (True, False)
    assert b"Lurker" not in again + public


async def test_keys_reach_only_gms_and_never_the_log(server, table):
    gm, heard = await server.join(table), []
    player = server.client(table, "player")
    player.on_frame = heard.append
    await player.open()
    await server.join(table, "player")
    await player.do("say", text="Hello")
    await player.close()
    await gm.until(lambda: len(gm.latest["links"]["seats"]) == 3)

    links = gm.latest["links"]
    keys = [links["player"], links["spectator"], *links["seats"].values()]
    log = b"".join(entry.data for entry in await server.manager.store.read(table["table"], 1))
    assert [key for key in keys if key.encode() in json.encode(heard)] == [player.key]
    assert not [key for key in keys if key.encode() in log]


async def test_view_as_is_exactly_what_that_seat_gets(server, table):
    gm, player = await server.join(table), await server.join(table, "player")
    await gm.do("add_character", template="wren", owner=player.seat)
    await gm.do("add_character", template="bandit", hidden=True)
    await gm.do("say", text="Psst", to=player.seat)
    for seat, key in ((player.seat, player.key), (None, "spectator")):
        welcome = (await server.socket(table, key)).welcome
        assert await gm.ask("view_as", seat=seat) == {k: welcome[k] for k in ("view", "feed")}


async def test_a_secret_feed_item_is_no_cursor(server, table):
    gm, player = await server.join(table), await server.join(table, "player")
    await gm.do("roll", expression="d20", secrecy="gm")
    refusals = []
    for cursor in (gm.feed[-1]["id"], "nothing"):
        with pytest.raises(Refused) as refused:
            await player.ask("older_feed", before=cursor)
        refusals.append(str(refused.value))
    assert refusals[0] == refusals[1]


@pytest.mark.parametrize(
    ("query", "mark"),
    [
        ({"type": "view_as"}, b"clock_s"),
        ({"type": "qr_code", "text": "http://example.org/"}, b"<svg xmlns"),
        ({"type": "pack_text"}, b"[templates.bandit]"),
        ({"type": "pack_schema"}, b"$defs"),
    ],
)
async def test_these_questions_are_for_the_gm_alone(server, table, query, mark):
    async def asked_by(role):
        socket = await server.socket(table, role)
        return await socket.request({"type": "ask", "id": "q", "query": query})

    assert mark in json.encode((await asked_by("gm"))["result"])
    for role in ("player", "spectator"):
        assert (await asked_by(role))["code"] == "forbidden"
