import asyncio
import socket as sockets

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import BareSocket
from untold_protocol.client import Refused
from untold_protocol.limits import KIB, MIB

HELLO = {"type": "say", "text": "Hello"}


def command_with(body):
    return b'{"type":"command","id":"a","command":%s}' % body


@pytest.mark.parametrize(
    "data",
    [b"", b"{", b"[]", b"null", b"\xff", b'{"type":"dance"}', b"[" * 30_000]
    + [
        b'{"type":"command","id":%s,"command":{}}' % bad
        for bad in (b"7", b'""', b'"%s"' % (b"x" * 129))
    ],
    ids=lambda data: repr(data[:30]),
)
async def test_a_malformed_frame_gets_an_error_and_the_connection_goes_on(server, table, data):
    gm = await server.socket(table)
    answer = await gm.request(data)
    assert (answer["type"], answer["code"]) == ("error", "bad_message")
    assert (await gm.command(HELLO))["type"] == "done"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b'{"type":"command","id":"a"}', "bad_message"),
        (command_with(b"7"), "bad_message"),
        (command_with(b'{"type":"say","text":"\\ud83d"}'), "bad_message"),
        (command_with(b'{"type":"advance_time","hours":1e999}'), "bad_message"),
        (command_with(b"[" * 20_000 + b"]" * 20_000), "bad_message"),
        (command_with(b'{"type":"say","text":"%s"}' % (b"x" * 100 * KIB)), "too_large"),
    ],
    ids=["no command", "a number", "half an emoji", "infinity", "deep", "large"],
)
async def test_a_bad_command_with_a_usable_id_is_refused_by_that_id(server, table, data, code):
    answer = await (await server.socket(table)).request(data)
    assert (answer["type"], answer["id"], answer["code"]) == ("refused", "a", code)


async def test_a_frame_of_64_kib_is_read_and_one_of_megabytes_is_hung_up_on(server, table):
    gm, frame = await server.socket(table), command_with(b'{"type":"say","text":"Hi"}')
    assert (await gm.request(frame.ljust(64 * KIB)))["type"] == "done"
    assert (await gm.request(frame.ljust(64 * KIB + 1)))["code"] == "too_large"
    with pytest.raises(ConnectionClosed):
        await gm.request(frame.ljust(3 * MIB))
    assert (await (await server.socket(table)).command(HELLO))["type"] == "done"


async def test_a_command_before_joining_and_a_second_join_are_errors(server, table):
    socket = await server.socket()
    assert (await socket.request(command_with(b"{}")))["type"] == "error"
    await socket.join(table)
    assert (await socket.join(table, "player"))["code"] == "bad_message"


async def test_the_command_rate_is_shared_by_a_seats_devices_and_spares_other_seats(start):
    server = await start(commands_per_s=0.001)
    table = await server.create()
    laptop, phone = await server.socket(table), await server.socket(table)
    assert (await laptop.command(HELLO))["type"] == "done"
    assert (await phone.command(HELLO))["code"] == "rate_limited"
    assert (await (await server.socket(table, "player")).command(HELLO))["type"] == "done"


async def test_guessing_keys_ends_the_connection(start):
    server = await start(failed_joins=3)
    table, socket = await server.create(), await server.socket()
    codes = [(await socket.join(table, key))["code"] for key in ("a", "b", "c", "gm")]
    assert codes == ["not_found"] * 3 + ["rate_limited"]
    assert await socket.close_code() == 4001


async def test_a_connection_that_never_joins_is_closed_whatever_it_sends(start):
    socket = await (await start(join_timeout_s=0.2)).socket()

    async def chatter():
        while True:
            await socket.request("{}")

    with pytest.raises(ConnectionClosed):
        await chatter()
    assert await socket.close_code() == 4002


@pytest.mark.parametrize("limit", ["connections", "unjoined_connections"])
async def test_a_full_server_says_so(start, limit):
    server = await start(**{limit: 1})
    await server.socket()
    extra = await server.socket()
    assert (await extra.next())["code"] == "unavailable"
    assert await extra.close_code() == 4001


async def test_tables_and_spectators_have_limits_that_say_why(start):
    server = await start(tables=1, spectators=1)
    table = await server.create()
    with pytest.raises(Refused, match="too_many"):
        await server.create()
    await server.join(table, "spectator")
    with pytest.raises(Refused, match="table_full"):
        await server.join(table, "spectator")


async def test_a_client_that_stops_reading_is_cut_off_and_play_goes_on(start):
    server = await start(backlog_bytes=64 * KIB)
    table = await server.create()
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4 * KIB)
    narrow.connect(("127.0.0.1", int(server.url.split(":")[2].strip("/"))))
    deaf = await BareSocket.open(server.url, sock=narrow)
    await deaf.join(table, "spectator")
    deaf.connection.transport.pause_reading()

    gm = await server.socket(table)
    for _ in range(2000):
        assert (await gm.command({"type": "say", "text": "🎲" * 4000}))["type"] == "done"
        if server.metric("slow_clients_total"):
            break
    assert server.metric("slow_clients_total") == 1
    deaf.connection.transport.abort()


async def test_a_quiet_table_gets_heartbeats(start):
    server = await start(heartbeat_s=0.05)
    watcher = await server.socket(await server.create(), "spectator")
    assert (await watcher.next("heartbeat"))["every_s"] == 0.05


async def test_an_empty_table_leaves_memory_and_comes_back_as_it_was(start):
    server = await start(idle_table_s=0)
    table, busy = await server.create(), await server.join(await server.create())
    gm = await server.join(table)
    await gm.do("add_character", template="bandit")
    await gm.close()
    while server.metric("tables") > 1:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    assert (await server.join(table)).view == gm.view
    assert busy.connected


async def test_a_crowd_that_arrives_during_play_misses_nothing_and_hears_nothing_twice(
    server, table
):
    gm = await server.join(table)

    async def play():
        for _ in range(20):
            await gm.do("add_character", template="bandit")

    early = [await server.join(table, "spectator") for _ in range(40)]
    _, *late = await asyncio.gather(play(), *(server.join(table, "spectator") for _ in range(20)))
    fresh = await server.join(table, "spectator")
    for watcher in early + late:
        await watcher.until(lambda watcher=watcher: watcher.feed[-1] == fresh.feed[-1])
        assert (watcher.view, watcher.feed) == (fresh.view, fresh.feed)


async def test_the_client_gives_up_on_a_command_that_the_server_would_hang_up_on(server, table):
    gm = await server.join(table)
    with pytest.raises(Refused, match="too_large"):
        async with asyncio.timeout(30):
            await gm.do("say", text="x" * 3 * MIB)
    await gm.send(HELLO)
    assert gm.feed[-1]["said"] == "Hello"
