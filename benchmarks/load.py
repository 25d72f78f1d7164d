"""Sending commands to tables, and timing each until its last client has heard."""

import asyncio
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

import psutil

from benchmarks.line import Line

STAGGER_COMMANDS = 100

Script = Iterator[Callable[[], None]]
"""Each item sends the table's next command."""


@dataclass
class Table:
    """One command is under way at a time, as at a real table, and each reaches every client."""

    players: list[Line]
    script: Script
    is_news: Callable[[Line, bytes], bool]
    """Tells a command's result from heartbeats and the like."""
    crowd: list[Line] = field(default_factory=list)

    def close(self) -> None:
        for line in (*self.players, *self.crowd):
            line.transport.abort()


@dataclass
class Outcome:
    players_ms: list[float] = field(default_factory=list)
    everyone_ms: list[float] = field(default_factory=list)
    per_s: float = 0
    server_us: float = 0
    """Of CPU, for each command."""
    generator_share: float = 0
    """How much of its own core the generator used."""


class Driver:
    def __init__(self, table: Table, outcome: Outcome) -> None:
        self.table, self.outcome = table, outcome
        self.flat_out = False
        self.due: list[float] = []
        """When each waiting command fell due. Time spent behind a slow one counts."""
        self._players = self._everyone = 0
        for lines, is_player in ((table.players, True), (table.crowd, False)):
            for line in lines:
                line.on_frame = partial(self._hear, line, is_player)

    def submit(self) -> None:
        self.due.append(time.perf_counter())
        if len(self.due) == 1:
            self._send()

    def _send(self) -> None:
        self._players = len(self.table.players)
        self._everyone = self._players + len(self.table.crowd)
        next(self.table.script)()

    def _hear(self, line: Line, is_player: bool, frame: bytes) -> None:
        if not self.table.is_news(line, frame):
            return
        self._players -= is_player
        self._everyone -= 1
        if is_player and not self._players:
            self.outcome.players_ms.append(1000 * (time.perf_counter() - self.due[0]))
        if not self._everyone:
            self.outcome.everyone_ms.append(1000 * (time.perf_counter() - self.due.pop(0)))
            if self.due:
                self._send()
            elif self.flat_out:
                self.submit()


async def drive(tables: list[Table], pid: int, seconds: float, per_s: float | None) -> Outcome:
    """Sends `per_s` commands a second, spread over the tables, or else as many as they take."""
    outcome, server = Outcome(), psutil.Process(pid)
    drivers = [Driver(table, outcome) for table in tables]
    began, own_cpu, server_cpu = time.perf_counter(), time.process_time(), _cpu_s(server)
    if per_s is None:
        for driver in drivers:
            driver.flat_out = True
            driver.submit()
        await asyncio.sleep(seconds)
    else:
        for count in range(round(seconds * per_s)):
            if (early_s := began + count / per_s - time.perf_counter()) > 0:
                await asyncio.sleep(max(early_s, 0.001))
            drivers[count % len(drivers)].submit()
    for driver in drivers:
        driver.flat_out = False
    await _all_heard(drivers)
    took_s, done = time.perf_counter() - began, len(outcome.everyone_ms)
    outcome.per_s = done / took_s
    outcome.server_us = 1e6 * (_cpu_s(server) - server_cpu) / done
    outcome.generator_share = (time.process_time() - own_cpu) / took_s
    return outcome


async def stagger(tables: list[Table]) -> None:
    """Plays each table on by a different amount, since real ones do not end Rounds in step."""
    drivers = [Driver(table, Outcome()) for table in tables]
    for ahead, driver in enumerate(drivers):
        for _ in range(ahead % STAGGER_COMMANDS):
            driver.submit()
    await _all_heard(drivers)


async def _all_heard(drivers: list[Driver]) -> None:
    async with asyncio.timeout(120):
        while any(driver.due for driver in drivers):  # noqa: ASYNC110
            await asyncio.sleep(0.002)


def _cpu_s(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system
