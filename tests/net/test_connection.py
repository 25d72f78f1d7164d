"""The socket itself, spoken to byte by byte as no well-made client would."""

import asyncio
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from msgspec import json
from websockets.frames import Frame, Opcode

from tests.support.nginx import nginx
from tests.support.redis import free_port
from tests.support.server import PATIENCE_S, BareSocket, fetch, open_server
from untold_protocol.limits import KIB

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: table\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def frame(opcode, data=b""):
    return Frame(opcode, data).serialize(mask=True)


def joining(table, role="gm"):
    join = {"type": "join", "protocol": 1, "table": table["table"], "key": table["keys"][role]}
    return frame(Opcode.TEXT, json.encode(join | {"name": "Ana"}))


def saying(text):
    return json.encode({"type": "command", "id": text, "command": {"type": "say", "text": text}})


@pytest.fixture
async def dial():
    writers = []

    async def dial(server, data=b""):
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port)
        writers.append(writer)
        writer.write(data)
        return reader, writer

    yield dial
    for writer in writers:
        writer.transport.abort()


async def to_the_end(reader):
    with suppress(ConnectionResetError):
        return await asyncio.wait_for(reader.read(), PATIENCE_S)
    return b""


async def test_a_message_in_fragments_is_one_message(server, table):
    gm, command = await server.socket(table), saying("In pieces")
    await gm.connection.send([command[:9], b"", command[9:30], command[30:]], text=True)
    assert (await gm.next())["feed"][0]["said"] == "In pieces"


async def test_commands_sent_just_before_hanging_up_take_effect_in_order(server, table, dial):
    gm, lines = await server.join(table), [f"Line {n}" for n in range(50)]
    reader, writer = await dial(server, HANDSHAKE)
    await reader.readuntil(b"\r\n\r\n")
    writer.write(joining(table) + b"".join(frame(Opcode.TEXT, saying(line)) for line in lines))
    writer.write(frame(Opcode.CLOSE))
    writer.write_eof()
    await gm.until(lambda: gm.feed[-1].get("said") == lines[-1])
    assert [item["said"] for item in gm.feed[-50:]] == lines


async def test_a_client_that_answers_no_ping_is_shown_as_away_and_a_quiet_one_is_not(start, dial):
    server = await start(silence_s=3)
    table = await server.create()
    gm = await server.socket(table)
    reader, _ = await dial(server, HANDSHAKE + joining(table, "player"))
    while len((await gm.next("presence"))["seats"]) < 2:
        pass
    assert (await to_the_end(reader)).endswith(Frame(Opcode.PING, b"").serialize(mask=False))
    assert (await gm.next("presence"))["seats"] == [gm.welcome["seat"]]


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHost: ta"])
async def test_a_request_that_never_comes_is_given_up_on(start, dial, sent):
    reader, _ = await dial(await start(slow_link_s=0.1), sent)
    assert await to_the_end(reader) == b""


async def test_a_client_that_pings_and_never_reads_is_cut_off(start, dial):
    server = await start(backlog_bytes=64 * KIB)
    _, writer = await dial(server, HANDSHAKE)
    writer.transport.pause_reading()
    pings = frame(Opcode.PING, bytes(125)) * 1000
    with pytest.raises(ConnectionError):  # noqa: PT012
        for _ in range(1000):
            writer.write(pings)
            await writer.drain()
    assert server.metric("slow_clients_total") == 1


@pytest.mark.parametrize(
    ("sent", "start_of_answer"),
    [
        (b"\x16\x03\x01 a TLS greeting\r\n", b""),
        (b"GET /ws HTTP/1.1\r\nHost: table\r\n\r\n", b"HTTP/1.1 426"),
        (b"GET /%s HTTP/1.1\r\n\r\n" % (b"x" * 130 * KIB), b"HTTP/1.1 414"),
        (b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", b"HTTP/1.1 405"),
        (b"PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", b"HTTP/1.1 405"),
        (b"GET / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", b"HTTP/1.1 400"),
        ("GET /é HTTP/1.1\r\n\r\n".encode(), b"HTTP/1.1 400"),
        (b"GET /healthz HTTP/1.1\r\nCookie: %s\r\n\r\n" % (b"x" * 60 * KIB), b"HTTP/1.1 200"),
        (b"GET / HTTP/1.1\r\n" + b"Cookie: %s\r\n" % (b"x" * 60 * KIB) * 9, b"HTTP/1.1 431"),
        (HANDSHAKE.replace(b"Version: 13", b"Version: 8"), b"HTTP/1.1 400"),
        (HANDSHAKE + frame(Opcode.CLOSE), b""),
        (HANDSHAKE + b"\x81\x02{}", b""),
    ],
    ids=lambda sent: f"{sent[:12]!r}, {len(sent)} bytes",
)
async def test_an_odd_opening_is_answered_if_it_is_http_and_is_no_fault(
    server, dial, sent, start_of_answer
):
    reader, _ = await dial(server, sent)
    assert (await to_the_end(reader))[:12] == start_of_answer
    assert (await fetch(f"{server.url}healthz")).status == 200
    assert (server.metric("faults_total"), server.metric("connections")) == (0, 0)


async def test_stray_requests_through_nginx_take_no_node_out(redis_nodes, tmp_path, dial):
    ports = [urlsplit(node.url).port for node in redis_nodes]
    with nginx(tmp_path, free_port(), ports) as url:
        for start in (b"POST /table/", "GET /table/é".encode()) * 2:
            stray = start + b" HTTP/1.0\r\nContent-Length: 2\r\n\r\nhi"
            reader, _ = await dial(SimpleNamespace(url=url), stray)
            assert (await to_the_end(reader)).startswith(b"HTTP/1.1 40")
        cookies = {"Cookie": "x" * 30 * KIB}
        assert (await fetch(f"{url}healthz", headers=cookies)).status == 200


async def test_a_client_that_resets_as_it_is_accepted_leaves_the_server_listening(
    start, monkeypatch
):
    """Only Windows raises this from accepting, so here the loop is made to."""
    loop = asyncio.get_running_loop()
    accept, resets = loop.sock_accept, [ConnectionResetError()]

    async def accept_as_windows_may(listener):
        if resets:
            raise resets.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", accept_as_windows_may)
    assert (await fetch(f"{(await start()).url}healthz")).status == 200
    assert not resets


async def test_an_idle_spectator_holds_no_task(server, table):
    gm = await server.socket(table)
    for _ in range(10):
        await server.socket(table, "spectator")
    assert (await gm.request(saying("After")))["type"] == "done"
    ours = [task for task in asyncio.all_tasks() if "PlaySocket" in repr(task)]
    assert len(ours) <= 1


async def test_a_server_that_stops_tells_the_joined_and_the_unjoined(tmp_path):
    async with open_server(tmp_path) as server:
        joined, unjoined = await BareSocket.open(server.url), await BareSocket.open(server.url)
        await joined.join(await server.create())
    assert [await joined.close_code(), await unjoined.close_code()] == [1012, 1012]
