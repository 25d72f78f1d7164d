"""What one flooding client and one that never reads cost the others at their table.

    python -m benchmarks.rude_clients

The server has its default limits. Everything stays on loopback and ends within a minute.
"""

import asyncio
import multiprocessing
import socket
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from websockets.exceptions import ConnectionClosed

from tests.support.server import HOST_KEY, BareSocket, ServerProcess, fetch
from untold_protocol.client import Json
from untold_protocol.limits import KIB, MIB, Limits

PHASE_S = 15
PLAYERS = 4
PAUSE_S = 0.05
LONGEST_SAY = {"type": "say", "text": "long " * 800}


async def play(server: ServerProcess, table: Json) -> list[float]:
    """The milliseconds from each command to its answer."""
    player, waits_ms = await BareSocket.open(server.url, max_queue=None), []
    await player.join(table, "player")
    ends = time.monotonic() + PHASE_S
    while (began := time.monotonic()) < ends:
        answer = await player.command({"type": "roll", "expression": "2d6"})
        assert answer["type"] == "done", answer
        waits_ms.append(1000 * (time.monotonic() - began))
        await asyncio.sleep(PAUSE_S)
    await player.connection.close()
    return waits_ms


async def be_rude(url: str, port: int, table: Json) -> None:
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * KIB)
    narrow.connect(("127.0.0.1", port))
    deaf, flooder = await BareSocket.open(url, sock=narrow), await BareSocket.open(url)
    await deaf.join(table, "spectator")
    deaf.connection.transport.pause_reading()
    await flooder.join(table, "player")

    async def flood() -> None:
        for number in range(1_000_000):
            await flooder.send({"type": "command", "id": str(number), "command": LONGEST_SAY})
            await asyncio.sleep(0)

    with suppress(TimeoutError, ConnectionClosed):
        await asyncio.wait_for(asyncio.gather(flood(), flooder.rest()), PHASE_S + 1)


def rude_process(url: str, port: int, table: Json) -> None:
    asyncio.run(be_rude(url, port, table))


async def phase(title: str, server: ServerProcess, table: Json) -> None:
    process, peak_bytes = psutil.Process(server.process.pid), 0
    playing = asyncio.gather(*(play(server, table) for _ in range(PLAYERS)))
    process.cpu_percent()
    while not playing.done():
        peak_bytes = max(peak_bytes, process.memory_info().rss)
        await asyncio.wait([playing], timeout=0.25)
    centiles = statistics.quantiles([ms for waits in playing.result() for ms in waits], n=100)
    print(
        f"{title:<28} median {centiles[49]:5.1f} ms   p99 {centiles[98]:5.1f} ms   "
        f"memory {peak_bytes / MIB:4.0f} MiB   CPU {process.cpu_percent():3.0f}%"
    )


async def main(server: ServerProcess) -> None:
    table = await server.create()
    await phase("Four players", server, table)
    rude = multiprocessing.get_context("spawn").Process(
        target=rude_process, args=(server.url, server.port, table)
    )
    rude.start()
    await phase("With the two rude clients", server, table)
    await asyncio.to_thread(rude.join)
    metrics = await fetch(f"{server.url}metrics", headers={"Authorization": f"Bearer {HOST_KEY}"})
    for line in metrics.body.decode().splitlines():
        if line.startswith(("untold_slow_clients_total", "untold_refusals_total")):
            print(line)


if __name__ == "__main__":
    rate = ("--command-rate", str(Limits.commands_per_s))
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder), *rate) as server:
        asyncio.run(main(server))
