"""The table as delayed spectators have it: the same fold, stopped short of the head."""

from collections import deque
from collections.abc import AsyncIterator
from typing import NamedTuple

from untold_server.log.store import PAGE_ENTRIES, START, Head, LostTail, Store
from untold_server.rules.table.entry import Entry
from untold_server.rules.table.referee import Referee
from untold_server.rules.table.state import AnyState

KEEP_EVERY_MS = 30 * 60 * 1000
KEPT_STATES = 3
"""Enough that the oldest is older than the longest delay, half an hour."""


class PastState(NamedTuple):
    head: Head
    state: AnyState
    at_ms: int
    """No entry up to here is later than this, even if a clock was set back."""


class RecentStates:
    """A few recent states, so that the first delayed spectator costs no fold of the whole log."""

    def __init__(self) -> None:
        self._states: deque[PastState] = deque(maxlen=KEPT_STATES)

    def note(self, head: Head, state: AnyState, at_ms: int) -> None:
        """Of each half hour, the last state is kept.

        Each holds an undo history of its own, so a table with no delay is spared them all.
        """
        if not state.setup.settings.spectator_delay_s:
            self._states.clear()
            return
        if self._states:
            latest_ms = self._states[-1].at_ms
            at_ms = max(at_ms, latest_ms)
            if at_ms // KEEP_EVERY_MS == latest_ms // KEEP_EVERY_MS:
                self._states.pop()
        self._states.append(PastState(head, state, at_ms))

    def by(self, cutoff_ms: int) -> PastState | None:
        return next((w for w in reversed(self._states) if w.at_ms <= cutoff_ms), None)


class Opening(NamedTuple):
    """When this node read the table. Its entries are no newer, whatever an earlier clock said."""

    position: int
    at_ms: int


class Delayed:
    def __init__(
        self, referee: Referee, store: Store, table: str, opening: Opening, start: PastState | None
    ) -> None:
        self._referee = referee
        self._store = store
        self._table = table
        self._opening = opening
        self._head = start.head if start else START
        self.state: AnyState = start.state if start else referee.blank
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
                made_ms = entry.at_ms
                if stored.position <= self._opening.position:
                    made_ms = min(made_ms, self._opening.at_ms)
                if made_ms > cutoff_ms and stored.position > 1:
                    self.next_at_ms = made_ms
                    return
                self.state, self._head = self._referee.apply(self.state, entry), stored.head
                yield entry
