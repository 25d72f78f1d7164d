"""Sharing a node's one core between its tables, so that a costly one holds up no other."""

import time
from collections.abc import Callable, Hashable
from typing import TypeVar

import anyio
import anyio.to_thread

from untold_server.live.session.rate_limit import RateLimit

T = TypeVar("T")

THREADS = 4
SWITCH_INTERVAL_S = 0.0005
"""How long the loop waits for a busy thread, after each of its own system calls."""
COSTLY_MS_PER_S = 250
"""What one table's costly work may take of the core while other tables are playing."""
WARY_RUNS = 100
"""After costly work a table is likely to be large, so this many runs go to a thread."""
PLAYING_S = 2
"""Another table counts as playing if it did anything this recently."""


class NodeCpu:
    def __init__(self, inline_ms: float | None = 5) -> None:
        self.inline_ms = inline_ms
        """Work that takes longer is costly. None keeps all on the loop, for a simulation."""
        self.threads = anyio.CapacityLimiter(THREADS)
        self._latest: object = None
        self._contended_until_s = 0.0

    def note_work_by(self, table: object) -> None:
        if table is not self._latest:
            self._contended_until_s = time.monotonic() + PLAYING_S if self._latest else 0
            self._latest = table

    @property
    def contended(self) -> bool:
        return time.monotonic() < self._contended_until_s


class TableCpu:
    """Runs one table's pure work: on the event loop if it is known to be cheap, else in a thread.

    A thread gives no more CPU, but the interpreter interrupts it for the loop. Costs are
    measured, so no feature has to declare its own.
    """

    def __init__(self, node: NodeCpu, clock_ms: Callable[[], int]) -> None:
        self._node = node
        self._cheap: set[Hashable] = set()
        self._allowance = RateLimit(COSTLY_MS_PER_S, clock_ms)
        self._owed_s = 0.0
        self._wary_runs = 0

    async def run(self, kind: Hashable, work: Callable[[], T]) -> T:
        """Work of one `kind` should cost about the same each time."""
        inline_ms = self._node.inline_ms
        if inline_ms is None:
            return work()
        self._node.note_work_by(self)
        if kind in self._cheap:
            return self._timed(kind, work, inline_ms)
        if self._owed_s and self._node.contended:
            await anyio.sleep(self._owed_s)
        self._owed_s = 0
        return await anyio.to_thread.run_sync(
            self._timed, kind, work, inline_ms, limiter=self._node.threads
        )

    def _timed(self, kind: Hashable, work: Callable[[], T], inline_ms: float) -> T:
        began_s, finished = time.thread_time(), False
        try:
            result, finished = work(), True
            return result
        finally:
            spent_ms = 1000 * (time.thread_time() - began_s)
            if spent_ms > inline_ms:
                self._cheap.clear()
                self._wary_runs = WARY_RUNS
                self._owed_s = self._allowance.overdraw(round(spent_ms))
            elif self._wary_runs:
                self._wary_runs -= 1
            elif finished:  # An early refusal says nothing of what the work costs.
                self._cheap.add(kind)
