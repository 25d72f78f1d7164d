"""The table as delayed spectators have it: the same fold, stopped short of the head."""

from collections.abc import AsyncIterator

from untold_server.log.store import PAGE_ENTRIES, START, LostTail, Store
from untold_server.rules.table.entry import Entry
from untold_server.rules.table.referee import Referee
from untold_server.rules.table.state import AnyState


class Delayed:
    def __init__(self, referee: Referee, store: Store, table: str) -> None:
        self._referee = referee
        self._store = store
        self._table = table
        self._head = START
        self.state: AnyState = referee.blank
        self.next_at_ms: int | None = None
        """When the first entry that is still held back was made."""

    @property
    def position(self) -> int:
        return self._head.position

    async def advance(self, cutoff_ms: int, head_position: int) -> AsyncIterator[Entry]:
        """Folds and yields each entry made by `cutoff_ms`. A table's opening is never held back."""
        if self.next_at_ms is not None and self.next_at_ms > cutoff_ms:
            return
        self.next_at_ms = None
        while self.position < head_position:
            limit = min(PAGE_ENTRIES, head_position - self.position)
            page = await self._store.catch_up(self._table, self._head, limit)
            if not page:
                raise LostTail(self._table)
            for stored in page:
                entry = self._referee.decode(stored.data)
                if entry.at_ms > cutoff_ms and stored.position > 1:
                    self.next_at_ms = entry.at_ms
                    return
                self.state, self._head = self._referee.apply(self.state, entry), stored.head
                yield entry
