"""Large tables over a link like a real one. Loopback's own buffers would swallow any welcome."""

import asyncio
import socket
from urllib.parse import urlsplit

import pytest

from tests.support.full_table import PLAYER, write_full_table
from tests.support.server import BareSocket
from untold_protocol import limits
from untold_protocol.limits import KIB, MIB
from untold_server.net.backlog import Backlog

ETHERNET_SEGMENT_BYTES = 1460
PAUSE_S = 0.001


async def slow_socket(server):
    """It rests after each read, and reads a few segments at a time."""
    narrow = socket.socket()
    narrow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, ETHERNET_SEGMENT_BYTES)
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 * KIB)
    narrow.connect(("127.0.0.1", urlsplit(server.url).port))
    slow = await BareSocket.open(server.url, sock=narrow, ping_interval=None)
    transport, receive = slow.connection.transport, slow.connection.data_received

    def receive_and_rest(data):
        receive(data)
        transport.pause_reading()
        asyncio.get_running_loop().call_later(PAUSE_S, transport.resume_reading)

    slow.connection.data_received = receive_and_rest
    return slow


@pytest.mark.parametrize("game", ["epoch", "untold"])
async def test_a_table_at_every_limit_is_joined_in_each_role_by_a_slow_reader(server, game):
    table = await write_full_table(server.manager.store, game)
    readers = []
    for role in ("gm", PLAYER, "spectator"):
        readers.append(await slow_socket(server))
        welcome = await readers[-1].join(table, role)
        assert len(welcome["view"]["seats"]) == limits.SEATS
        assert len(welcome["view"]["characters"]) == limits.CHARACTERS
    full = readers[0].welcome["view"]
    assert (len(full["notes"]), len(full["atlas"]["maps"])) == (limits.NOTES, limits.MAPS)

    await readers[0].send({"type": "command", "id": "1", "command": {"type": "say", "text": "Hi"}})
    for reader in readers:
        assert (await reader.next())["feed"][0]["said"] == "Hi"
        reader.connection.transport.abort()
    assert server.metric("slow_clients_total") == 0


async def test_reading_counts_as_an_answer_to_the_pings_that_wait_behind_a_welcome(start):
    server = await start(silence_s=0.6)
    table = await write_full_table(server.manager.store, "epoch", ["notes"])
    gm = await slow_socket(server)
    assert len((await gm.join(table))["view"]["notes"]) == limits.NOTES
    gm.connection.transport.abort()


def test_a_reader_who_only_falls_further_behind_is_given_up_on():
    backlog, frame, added_bytes = Backlog(MIB), bytes(16 * KIB), 0
    while not backlog.hopeless:
        backlog.add(frame)
        backlog.add(frame)
        backlog.take()
        added_bytes += len(frame)
    assert 16 * MIB < added_bytes < 17 * MIB
