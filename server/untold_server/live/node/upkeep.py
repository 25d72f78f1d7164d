"""Saving the snapshots of a node's tables, away from the path of any command."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

import anyio

from untold_server.live.node.listing import keep_line
from untold_server.live.table.loop import LiveTable
from untold_server.live.table.state import TableLog
from untold_server.log.store import Head, Store

SAVE_EVERY_S = 2
LAST_SAVE_S = 2


class SnapshotSaver:
    def __init__(self, running: Mapping[str, LiveTable]) -> None:
        self._running = running
        self._listed_at: WeakKeyDictionary[TableLog, Head] = WeakKeyDictionary()

    async def run(self) -> None:
        """A table's line in the host's list is saved whenever its play pauses."""
        while True:
            heads = {log.table: log.head for log in self._logs()}
            await anyio.sleep(SAVE_EVERY_S)
            await self._save_lines(
                [log for log in self._logs() if log.head == heads.get(log.table)]
            )
            await self._save_segments()

    async def finish(self) -> None:
        with anyio.move_on_after(LAST_SAVE_S, shield=True):
            await self._save_lines(self._logs())
            await self._save_segments()

    async def _save_segments(self) -> None:
        for log in self._logs():
            if log.snapshots.unsaved:
                await log.snapshots.flush()

    async def _save_lines(self, logs: list[TableLog]) -> None:
        """All at once, so that they share a write."""
        async with anyio.create_task_group() as tasks:
            for log in logs:
                if self._listed_at.get(log) != log.head:
                    self._listed_at[log] = log.head
                    tasks.start_soon(keep_line, log)

    def _logs(self) -> list[TableLog]:
        return [table.log for table in self._running.values() if table.loaded and not table.ended]


async def prepare_table(store: Store, table: str) -> TableLog:
    """Makes a new table's snapshots, so that whoever first lists or opens it does not wait."""
    log = await TableLog.load(store, table)
    await keep_line(log)
    return log
