"""The workloads. Each starts a fresh server and gives one run's figures by name."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

from benchmarks.contenders import Contender
from benchmarks.figures import p99
from benchmarks.load import Table, drive, stagger

Figures = dict[str, float]
WARM_UP_S = 3


@asynccontextmanager
async def seated(server: Contender, tables: int, crowd: int = 0) -> AsyncIterator[list[Table]]:
    opened = [await server.table(crowd) for _ in range(tables)]
    await asyncio.sleep(0.3)  # for the last frames of setting up, which are no command's news
    try:
        yield opened
    finally:
        for table in opened:
            table.close()


async def play(contender: Contender, seconds: float, tables: int = 100) -> Figures:
    """Tables of six clients, flat out and then at 500 and 1,000 commands a second."""
    async with contender.running() as server, seated(server, tables) as opened:
        await stagger(opened)
        await drive(opened, server.pid, WARM_UP_S, None)
        most = await drive(opened, server.pid, seconds, None)
        easy = await drive(opened, server.pid, seconds, 500)
        paced = await drive(opened, server.pid, seconds, 1000)
    return {
        "most": most.per_s,
        "generator": 100 * most.generator_share,
        "cpu": paced.server_us,
        "p99": p99(paced.everyone_ms),
        "easy": p99(easy.everyone_ms),
    }


async def crowd(contender: Contender, seconds: float, spectators: int = 1000) -> Figures:
    """One table at ten commands a second, first alone and then before a crowd."""
    async with contender.running() as server:
        async with seated(server, 1) as opened:
            await drive(opened, server.pid, WARM_UP_S, 200)
            alone = await drive(opened, server.pid, seconds, 10)
        before_kib = server.resident_kib
        async with seated(server, 1, spectators) as opened:
            grown_kib = server.resident_kib - before_kib
            await drive(opened, server.pid, WARM_UP_S, 10)
            watched = await drive(opened, server.pid, seconds, 10)
    return {
        "last": median(watched.everyone_ms),
        "players": p99(watched.players_ms),
        "alone": p99(alone.players_ms),
        "grown": grown_kib / 1024,
    }


async def idle(contender: Contender, tables: int = 5, spectators: int = 1000) -> Figures:
    """Several crowds, since one would fit in the room that a heap has to spare."""
    async with contender.running() as server, seated(server, 1, spectators):
        before_kib = server.resident_kib
        async with seated(server, tables, spectators):
            return {"kib": (server.resident_kib - before_kib) / (tables * spectators)}


async def tables(contender: Contender, count: int) -> Figures:
    """What it takes for each of `count` tables to play the same fifty commands."""
    async with contender.running() as server:
        async with seated(server, 1) as opened:
            await drive(opened, server.pid, 0.5, None)
        before_kib = server.resident_kib
        async with seated(server, count) as opened:
            played = await drive(opened, server.pid, count / 10, 500)
            grown_kib = server.resident_kib - before_kib
    return {"time": played.server_us * len(played.everyone_ms) / 1e6, "grown": grown_kib / 1024}


async def soak(contender: Contender, minutes: int) -> list[float]:
    """Resident MiB after each minute of play at 100 tables and 500 commands a second."""
    sizes = []
    async with contender.running() as server, seated(server, 100) as opened:
        for _ in range(minutes):
            await drive(opened, server.pid, 60, 500)
            sizes.append(server.resident_kib / 1024)
    return sizes
