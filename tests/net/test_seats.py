import pytest

from untold_protocol.client import Refused

LONG_ID = "a-long-random-id-0123456789"


async def test_a_removed_player_is_told_why_and_nothing_else_and_their_key_dies(nodes):
    here, there = nodes
    table = await here.create()
    gm, laptop = await here.join(table), await there.socket(table, "player")
    phone = await here.socket(table, laptop.welcome["key"])

    await gm.do("remove_seat", seat=laptop.welcome["seat"])
    for device in (laptop, phone):
        assert (await device.next())["code"] == "not_found"
        assert await device.close_code() == 4401
    assert (await there.socket(table, laptop.welcome["key"])).welcome["code"] == "not_found"


async def test_a_reissued_link_replaces_the_old_one_and_the_join_that_made_it(nodes):
    here, there = nodes
    table = await here.create()
    gm, lost = await here.join(table), await there.socket(table, "player", id=LONG_ID)
    seat = lost.welcome["seat"]

    await gm.do("reissue_seat", seat=seat)
    assert await lost.close_code() == 4401
    assert (await there.socket(table, "player", id=LONG_ID)).welcome["code"] == "not_found"
    assert (await there.join(table, gm.latest["links"]["seats"][seat])).seat == seat


async def test_a_gm_who_replaces_their_own_link_stays_and_their_other_tabs_do_not(server, table):
    gm, other_tab = await server.join(table), await server.socket(table)
    await gm.do("reissue_seat", seat=gm.seat)
    assert await other_tab.close_code() == 4401
    assert gm.key != table["keys"]["gm"]
    assert (await server.join(table, gm.key)).seat == gm.seat


async def test_a_renewed_invitation_keeps_the_seats_that_the_old_one_made(server, table):
    gm, player = await server.join(table), await server.join(table, "player")
    watcher = await server.socket(table, "spectator")
    await gm.do("renew_invitation", role="player")
    await gm.do("renew_invitation", role="spectator")

    await player.do("say", text="Still here")
    assert await watcher.close_code() == 4401
    for role in ("player", "spectator"):
        assert (await server.socket(table, role)).welcome["code"] == "not_found"
        assert (await server.join(table, gm.latest["links"][role])).role == role


async def test_a_change_of_role_means_joining_again_as_that_role(nodes):
    here, there = nodes
    table = await here.create()
    gm, helper = await here.join(table), await there.join(table, "player")
    hidden = await gm.do("add_character", template="bandit", hidden=True)

    await gm.do("set_role", seat=helper.seat, role="gm")
    await helper.until(lambda: helper.role == "gm")
    assert hidden in helper.view["characters"]
    await helper.do("set_role", seat=helper.seat, role="player")
    await helper.until(lambda: helper.role == "player")
    assert hidden not in helper.view["characters"]


async def test_closing_the_table_to_spectators_sends_them_away(nodes):
    here, there = nodes
    table = await here.create()
    gm, watcher = await here.join(table), await there.socket(table, "spectator")
    await gm.do("change_settings", settings={"spectating": False})
    assert await watcher.close_code() == 4401
    with pytest.raises(Refused, match="closed this table to spectators"):
        await there.join(table, "spectator")


async def test_presence_counts_a_seat_once_and_follows_it_across_nodes(nodes):
    here, there = nodes
    table = await here.create()
    gm, laptop = await here.join(table), await there.join(table, "player")
    phone, watcher = await here.join(table, laptop.key), await there.join(table, "spectator")

    def shows(client, seats, spectators):
        expected = {"type": "presence", "seats": sorted(seats), "spectators": spectators}
        return client.until(lambda: client.latest.get("presence") == expected)

    for client in (gm, laptop, watcher):
        await shows(client, [gm.seat, laptop.seat], 1)
    await laptop.close()
    await watcher.close()
    await shows(gm, [gm.seat, laptop.seat], 0)
    await phone.close()
    await shows(gm, [gm.seat], 0)


async def test_a_ping_reaches_only_those_who_see_its_map(nodes):
    here, there = nodes
    table = await here.create()
    gm = await here.socket(table)
    secret, shown = [
        (await gm.command({"type": "add_map", "name": "Map", "columns": 9, "rows": 9}))["created"]
        for _ in range(2)
    ]
    await gm.command({"type": "show_map", "map": shown})
    player = await there.socket(table, "player")
    for map_id in (secret, shown):
        await gm.send({"type": "ping", "map": map_id, "at": [1, 2]})
    assert (await player.next("pinged"))["map"] == shown


async def test_a_co_gm_can_neither_read_nor_replace_the_first_gms_key(nodes):
    here, there = nodes
    table = await here.create()
    gm = await here.join(table)
    second = await gm.do("add_seat", name="Second", role="gm")
    await gm.until(lambda: second in gm.latest["links"]["seats"])
    co_gm = await there.socket(table, gm.latest["links"]["seats"][second])
    assert list((await co_gm.next("links"))["seats"]) == [second]
    assert (await co_gm.command({"type": "reissue_seat", "seat": gm.seat}))["code"] == "first_gm"
