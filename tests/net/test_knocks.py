"""Coming back to a seat with nothing but the group's invitation."""

import secrets
from types import SimpleNamespace

import pytest


async def seat_ana(server):
    table = await server.create()
    gm = await server.join(table)
    seat = await gm.do("add_seat", name="Ana")

    async def knock(node=server, **fields):
        frame = {"type": "knock", "table": table["table"], "key": table["keys"]["player"]}
        socket = await node.socket()
        socket.frame = frame | {"seat": seat, "id": secrets.token_hex(16)} | fields
        socket.answer = await socket.request(socket.frame)
        return socket

    return SimpleNamespace(table=table, gm=gm, seat=seat, knock=knock)


async def waiting_at(gm, count):
    while len(knocks := (await gm.next("knocks"))["knocks"]) != count:
        pass
    return knocks


async def answer(gm, knock, let_in=True):
    await gm.send({"type": "answer_knock", "knock": knock["id"], "let_in": let_in})


async def test_the_invitation_lists_only_players_who_are_away(server):
    den = await seat_ana(server)
    co_gm = await den.gm.do("add_seat", name="Co", role="gm")
    await den.gm.do("remove_seat", seat=(gone := await den.gm.do("add_seat", name="Gone")))
    bo = await server.join(den.table, "player", "Bo")

    async def away(role):
        peek = {"type": "peek", "table": den.table["table"], "key": den.table["keys"][role]}
        return (await (await server.socket()).request(peek)).get("away")

    assert await away("player") == [{"seat": den.seat, "name": "Ana"}]
    assert await away("spectator") is None
    for seat in (den.gm.seat, co_gm, gone, bo.seat):
        assert (await den.knock(seat=seat)).answer["code"] == "not_found"
    for key in (den.table["keys"]["spectator"], bo.key):
        assert (await den.knock(key=key)).answer["code"] == "forbidden"


async def test_only_the_knock_that_the_gm_picks_gets_the_seat_on_whichever_node(nodes):
    den = await seat_ana(nodes[0])
    onlookers = [await nodes[0].join(den.table, role) for role in ("player", "spectator")]
    ana, stranger = await den.knock(), await den.knock()

    gm = await nodes[1].socket(den.table)
    hers, theirs = await waiting_at(gm, 2)
    if hers["code"] != ana.answer["code"]:
        hers, theirs = theirs, hers
    assert (hers["seat"], hers["code"]) == (den.seat, ana.answer["code"])

    bo = await nodes[1].socket(den.table, "player")
    await answer(bo, theirs)
    assert (await bo.next("error"))["code"] == "forbidden"
    await answer(gm, theirs, let_in=False)
    await answer(gm, theirs)
    await answer(gm, hers)
    assert (await stranger.next())["code"] == "turned_away"
    assert (await ana.join(den.table, (await ana.next())["key"]))["seat"] == den.seat
    await waiting_at(gm, 0)
    assert not any("knocks" in each.latest for each in onlookers)


async def test_a_phone_that_was_offline_for_the_answer_collects_it(nodes):
    den = await seat_ana(nodes[0])
    gm, phone = await nodes[0].socket(den.table), await den.knock(nodes[1])
    [knock] = await waiting_at(gm, 1)
    await phone.connection.close()
    await answer(gm, knock)
    await waiting_at(gm, 0)
    assert (await den.knock(id=knock["id"])).answer["type"] == "knocking"
    assert (await den.knock(id=phone.frame["id"])).answer["type"] == "let_in"


@pytest.mark.parametrize(
    "change",
    [
        {"type": "set_role", "role": "gm"},
        {"type": "remove_seat"},
        {"type": "reissue_seat"},
        {"type": "renew_invitation", "role": "player"},
    ],
    ids=lambda change: change["type"],
)
async def test_a_knock_ends_with_what_it_was_made_for(server, change):
    den = await seat_ana(server)
    gm, ana = await server.socket(den.table), await den.knock()
    [knock] = await waiting_at(gm, 1)
    await den.gm.send(change | {"seat": den.seat})
    await answer(gm, knock)
    assert (await ana.next())["code"] == "expired"


async def test_knocks_are_limited_and_can_be_withdrawn(start):
    den = await seat_ana(await start(knocks_per_seat=1, knocks=2, recent_knocks=3))
    bo, cy = [await den.gm.do("add_seat", name=name) for name in ("Bo", "Cy")]
    first = await den.knock()
    assert (await den.knock()).answer["code"] == "too_many"
    await den.knock(seat=bo)
    assert (await den.knock(seat=cy)).answer["code"] == "too_many"
    await first.request(first.frame | {"withdraw": True})
    third = await den.knock(seat=cy)
    assert third.answer["type"] == "knocking"
    await third.request(third.frame | {"withdraw": True})
    assert (await den.knock()).answer["code"] == "too_many"


async def test_an_unanswered_knock_expires(start):
    server = await start(knock_s=0.1)
    den = await seat_ana(server)
    gm, ana = await server.socket(den.table), await den.knock()
    assert (await ana.next())["code"] == "expired"
    await waiting_at(gm, 0)
