"""Comparing a table's snapshots with what its log really gives."""

from untold_server.live.snapshots.keeping import LATEST, Key, index_of, read_latest, state_key
from untold_server.live.snapshots.packing import unpack
from untold_server.live.snapshots.seal import unsealed
from untold_server.live.snapshots.segments import Recorder
from untold_server.log.store import Head, Store
from untold_server.rules.table.entry import Entry
from untold_server.rules.table.state import AnyState


class SnapshotCheck:
    """Give it each entry of the log as it is folded."""

    def __init__(self, store: Store, table: str) -> None:
        self.unusable = 0
        """Stale or damaged, and so never used."""
        self.wrong = 0
        """They would be used, and do not agree with the log."""
        self._store = store
        self._table = table
        self._recorder = Recorder()
        self._latest: tuple[Recorder, AnyState] | None = None

    async def note(self, head: Head, entry: Entry, before: AnyState, after: AnyState) -> None:
        if head.position == 1 and (payload := await self._usable(LATEST)):
            self._latest = await read_latest(payload)
        if (segment := self._recorder.note(head, entry, before, after)) is None:
            return
        for key, true_payload in index_of(segment).items():
            self.wrong += await self._usable(key) not in (None, true_payload)
        if payload := await self._usable(state_key(head)):
            self.wrong += await unpack(payload) != after
        if self._latest and self._latest[0].ends[-1].head == head:
            self.wrong += self._latest != (self._recorder, after)

    async def _usable(self, key: Key) -> bytes | None:
        (data,) = await self._store.get_snapshots(self._table, [key.name])
        payload = unsealed(key.purpose, data)
        self.unusable += data is not None and payload is None
        return payload
