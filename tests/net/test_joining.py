import asyncio

import pytest

from tests.support.server import HOST_KEY
from untold_protocol.client import Refused

LONG_ID = "a-long-random-id-0123456789"


def create_frame(**fields):
    return {"type": "create", "host_key": HOST_KEY, "game": "epoch", "name": "Den"} | fields


@pytest.mark.parametrize("game", ["epoch", "untold"])
async def test_each_key_opens_its_own_role(nodes, game):
    here, there = nodes
    table = await here.create(game)
    gm, player, spectator = [
        (await there.socket(table, role, name="Ana")).welcome
        for role in ("gm", "player", "spectator")
    ]
    assert (gm["role"], gm["key"], gm["game"]) == ("gm", table["keys"]["gm"], game)
    assert player["view"]["seats"][player["seat"]] == {"name": "Ana", "role": "player"}
    assert player["key"] not in table["keys"].values()
    assert (spectator["role"], spectator["seat"]) == ("spectator", None)


async def test_a_key_returns_to_its_seat_and_an_invitation_makes_a_new_one(nodes):
    here, there = nodes
    table = await here.create()
    for role in ("gm", "player"):
        first = (await here.socket(table, role)).welcome
        assert (await there.socket(table, first["key"])).welcome["seat"] == first["seat"]
    assert len((await there.socket(table, "player")).welcome["view"]["seats"]) == 3


async def test_only_the_host_creates_and_only_known_games(server):
    socket = await server.socket()
    assert (await socket.request(create_frame(host_key="guess")))["code"] == "forbidden"
    assert (await socket.request(create_frame(game="chess")))["code"] == "bad_message"
    assert (await socket.request(create_frame(name=" ")))["code"] == "bad_message"
    assert await server.manager.store.tables() == []


async def test_a_create_sent_twice_at_once_makes_one_table(nodes):
    sockets = [await node.socket() for node in nodes]
    first, second = await asyncio.gather(*(s.request(create_frame(id=LONG_ID)) for s in sockets))
    assert first == second
    assert await nodes[0].manager.store.tables() == [first["table"]]


async def test_a_join_sent_twice_at_once_makes_one_seat(nodes):
    table = await nodes[0].create()
    first, second = await asyncio.gather(
        *(node.socket(table, "player", id=LONG_ID, name="Ana") for node in nodes)
    )
    renamed = await nodes[1].socket(table, "player", id=LONG_ID, name="Anna")
    assert first.welcome["key"] == second.welcome["key"] == renamed.welcome["key"]
    assert len(renamed.welcome["view"]["seats"]) == 2


async def test_an_id_that_anyone_could_guess_takes_nobodys_seat(server, table):
    first, second = [await server.socket(table, "player", id="1") for _ in range(2)]
    assert first.welcome["seat"] != second.welcome["seat"]


async def test_a_wrong_table_and_a_wrong_key_get_the_same_answer(nodes):
    table, other = await nodes[0].create(), await nodes[0].create()
    wrong = [
        (table, "guess"),
        (table, ""),
        (table, other["keys"]["gm"]),
        (table | {"table": "nosuchtable"}, "gm"),
        (table | {"table": "{a} b/../*"}, "gm"),
    ]
    answers = [(await nodes[1].socket(*attempt)).welcome for attempt in wrong]
    assert answers[0]["code"] == "not_found"
    assert answers == [answers[0]] * len(wrong)


async def test_a_peek_at_an_invitation_makes_no_seat(server, table):
    socket = await server.socket()
    door = await socket.request(
        {"type": "peek", "table": table["table"], "key": table["keys"]["player"]}
    )
    assert (door["name"], door["role"], door["needs_name"]) == ("The Den", "player", True)
    assert len((await socket.join(table))["view"]["seats"]) == 1


async def test_another_protocol_is_turned_away(server, table):
    assert (await server.socket(table, protocol=2)).welcome["code"] == "bad_message"


async def test_the_host_lists_tables_and_deletes_one_for_good(nodes):
    here, there = nodes
    kept, doomed = await here.create(name="Kept"), await here.create("untold", "Doomed")
    player = await there.socket(doomed, "player")
    host = await here.socket()
    delete = {"type": "delete_table", "host_key": HOST_KEY, "table": doomed["table"]}
    for frame in (delete, {"type": "list_tables"}):
        assert (await host.request(frame | {"host_key": "guess"}))["code"] == "forbidden"

    [listing] = (await host.request(delete))["tables"]
    assert (listing["name"], listing["gm_key"]) == ("Kept", kept["keys"]["gm"])
    assert await player.close_code() == 4404
    with pytest.raises(Refused, match="not_found"):
        await there.join(doomed)


async def test_the_hosts_list_keeps_up_with_a_table_that_is_not_in_memory(nodes):
    here, there = nodes
    table = await here.create()
    [before] = (await here.manager.list_tables()).tables
    assert (await here.manager.list_tables()).tables[0] == before

    gm = await there.join(table)
    [seat] = gm.view["seats"]
    await gm.do("reissue_seat", seat=seat)
    [after] = (await here.manager.list_tables()).tables
    assert after.gm_key == gm.latest["links"]["seats"][seat] != before.gm_key
