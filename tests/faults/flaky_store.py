"""A shared store in memory, and each node's unreliable line to it. One table is enough."""

import asyncio
from collections import Counter
from contextlib import nullcontext, suppress
from string import digits

from untold_server.log.notices import Notifier
from untold_server.log.store import (
    PAGE_ENTRIES,
    START,
    Broadcast,
    Conflict,
    Duplicate,
    Grew,
    Head,
    LostTail,
    Recheck,
    Stored,
    StoreError,
    Unavailable,
)

TABLE = "den"
SECRET = b"the simulated table's secret"
RECHECK_EVERY_S = 5


class Weather:
    """Decides which faults strike, and counts them."""

    def __init__(self, random):
        self.random = random
        self.calm = False
        self.struck = Counter()
        # Some seeds are mild and some are wild, as each hides faults that the other finds.
        self._severity = random.choice([0.3, 1, 3])

    def strikes(self, fault, likelihood):
        struck = not self.calm and self.random.random() < likelihood * self._severity
        self.struck[fault] += struck
        return struck

    def lag_s(self):
        return self.random.expovariate(self.random.choice([1000, 1000, 100, 10]))


class SharedLog:
    def __init__(self):
        self.kept = []
        self.lost = []
        self.lines = []
        self.down = False
        self.snapshots = {}
        self._new_entries = {}

    @property
    def head(self):
        return self.kept[-1].head if self.kept else START

    def append(self, head, entry):
        self.check_command(entry.command)
        self.check_head(head)
        stored = Stored(len(self.kept) + 1, len(self._new_entries), entry.data)
        self._new_entries[stored.mark] = entry
        self.kept.append(stored)
        for line in self.lines:
            line.pass_on(Grew(TABLE, stored.position))
        return stored.head

    def check_command(self, command):
        if command and (earlier := self.find(lambda entry: entry.command == command)):
            raise Duplicate(earlier)

    def check_head(self, head):
        if head != self.head:
            raise Conflict

    def find(self, matches):
        return next((each for each in self.kept if matches(self._new_entries[each.mark])), None)

    def after(self, head: Head, limit):
        if head != START and head not in [stored.head for stored in self.kept]:
            raise LostTail
        return self.kept[head.position :][:limit]

    def older_snapshot(self, name):
        """One of the same kind from earlier in the log, whole but no longer true."""
        kind = name.lstrip(digits)
        return next((old for n, old in self.snapshots.items() if n.lstrip(digits) == kind), None)

    def lose_tail(self, count):
        cut = max(1, len(self.kept) - count)
        self.kept, gone = self.kept[:cut], self.kept[cut:]
        self.lost += gone
        return gone


class Line(Notifier):
    """The part of `Store` that a table in play uses."""

    def __init__(self, log, weather, crash):
        super().__init__()
        self._log = log
        self._weather = weather
        self._crash = crash
        self._loop = asyncio.get_running_loop()
        self._cut = False
        log.lines.append(self)
        self._loop.call_later(RECHECK_EVERY_S, self._poll)

    def cut(self):
        self._cut = True
        self._log.lines.remove(self)

    def pass_on(self, notice):
        if not self._weather.strikes("lost wake-up", 0.15):
            self._loop.call_later(self._weather.lag_s(), self.notify, notice)

    async def append(self, table, head, entry):
        def write():
            grown = self._log.append(head, entry)
            if self._weather.strikes("crash between storing and telling", 0.02):
                self._crash()
            if self._weather.strikes("lost reply", 0.05):
                raise Unavailable("The reply was lost.")
            return grown

        if self._weather.strikes("write that lands late", 0.02):
            self._loop.call_later(10 * self._weather.lag_s(), self._write_late, head, entry)
            raise Unavailable("The write timed out.")
        return await self._call(write)

    async def head(self, table):
        return await self._call(lambda: self._log.head)

    async def catch_up(self, table, head, limit=PAGE_ENTRIES):
        return await self._call(lambda: self._log.after(head, limit))

    async def read(self, table, first, limit=PAGE_ENTRIES):
        return await self._call(lambda: self._log.kept[first - 1 :][:limit])

    async def read_back(self, table, last, limit=PAGE_ENTRIES):
        return await self._call(lambda: self._log.kept[:last][::-1][:limit])

    async def find_command(self, table, command):
        return await self._call(lambda: self._log.find(lambda entry: entry.command == command))

    async def put_snapshots(self, table, snapshots):
        def write():
            for name, data in snapshots.items():
                if self._weather.strikes("lost snapshot", 0.05):
                    continue
                if (older := self._log.older_snapshot(name)) and self._weather.strikes(
                    "stale snapshot", 0.05
                ):
                    data = older
                is_damaged = self._weather.strikes("damaged snapshot", 0.05)
                self._log.snapshots[name] = data[:-1] + bytes([data[-1] ^ is_damaged])

        await self._call(write)

    async def get_snapshots(self, table, names):
        if "latest" in names and "latest" in self._log.snapshots:
            self._weather.struck["opening with a snapshot"] += not self._weather.calm
        return await self._call(lambda: [self._log.snapshots.get(name) for name in names])

    async def check_room(self, table, size_bytes):
        pass

    async def blob_sizes(self, table):
        return {}

    async def secret(self, table):
        return await self._call(lambda: SECRET)

    async def check_health(self):
        await self._call(lambda: None)

    def watching(self, table):
        return nullcontext()

    async def broadcast(self, table, message):
        for line in self._log.lines:
            if line is not self and not self._cut:
                line.pass_on(Broadcast(table, message))

    async def _call(self, operation):
        """Anything may happen while the request travels, and again while the answer does."""
        await self._travel()
        if self._log.down or self._weather.strikes("lost request", 0.005):
            raise Unavailable("The request was lost.")
        try:
            answer = operation()
        except StoreError:
            await self._travel()
            raise
        await self._travel()
        return answer

    async def _travel(self):
        await asyncio.sleep(0 if self._cut else self._weather.lag_s())
        if self._cut:
            raise Unavailable("The node has crashed.")

    def _write_late(self, head, entry):
        if not self._log.down:
            with suppress(Conflict, Duplicate):
                self._log.append(head, entry)

    def _poll(self):
        if not self._cut:
            self.notify(Recheck())
            self._loop.call_later(RECHECK_EVERY_S, self._poll)
