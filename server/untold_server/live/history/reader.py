"""Reading old entries without getting in the way of play."""

import time
from bisect import bisect_left
from collections.abc import AsyncIterator, Sequence

import anyio

from untold_server.live.session.rate_limit import RateLimit
from untold_server.live.table.state import TableLog
from untold_server.log.store import Stored
from untold_server.rules.table.entry import Entry
from untold_server.rules.table.refusal import Refused

SLICE_ENTRIES = 64
"""How many entries are worked through before the event loop may serve someone else."""


class Reader:
    """One asker's way into a log, at no more than their allowance of entries a second."""

    def __init__(self, log: TableLog, entries_per_s: float) -> None:
        self._store, self._table, self._referee = log.store, log.table, log.referee
        self._rate_limit = RateLimit(entries_per_s, lambda: time.monotonic_ns() // 1_000_000)

    async def pay(self, entries: int) -> None:
        await anyio.sleep(self._rate_limit.overdraw(entries))

    async def entries(self, positions: Sequence[int]) -> AsyncIterator[tuple[int, Entry]]:
        """The entries at these rising positions. A long gap between two is not read."""
        done = 0
        while done < len(positions):
            first = positions[done]
            wanted = positions[done : bisect_left(positions, first + SLICE_ENTRIES, done)]
            page = await self._read(first, wanted[-1] - first + 1)
            for position in wanted:
                yield position, self._referee.decode(page[position - first].data)
            done += len(wanted)

    async def _read(self, first: int, count: int) -> list[Stored]:
        await self.pay(count)
        page = await self._store.read(self._table, first, count)
        if len(page) < count:
            raise Refused("unavailable", "The table is reading its log again. Try again shortly.")
        return page
