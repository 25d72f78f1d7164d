"""A table's log, and the state that folding it gives."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple, Self

from anyio.lowlevel import checkpoint

from untold_server.live.broadcast.delay import PastState, RecentStates
from untold_server.live.session.keys import Keyring
from untold_server.live.snapshots.keeping import Snapshots
from untold_server.live.snapshots.segments import Recorder
from untold_server.log.store import (
    PAGE_ENTRIES,
    START,
    CommandKey,
    Head,
    LostTail,
    NewEntry,
    NoTable,
    Store,
)
from untold_server.rules.registry import referee_of
from untold_server.rules.table.entry import CorruptLog, Entry, TooNew
from untold_server.rules.table.referee import Decision, Referee
from untold_server.rules.table.state import AnyState


class Proposal(NamedTuple):
    """An entry that is not stored yet, and the state that it would lead to."""

    entry: Entry
    data: bytes
    state: AnyState


class TableLog:
    def __init__(self, store: Store, table: str, referee: Referee, keyring: Keyring) -> None:
        self.store = store
        self.table = table
        self.referee = referee
        self.keyring = keyring
        self.head = START
        self.state: AnyState = referee.blank
        self.recent_states = RecentStates()
        self.recorder = Recorder()
        self.snapshots = Snapshots(store, table)

    @classmethod
    async def load(cls, store: Store, table: str) -> Self:
        """Raises `NoTable`, `TooNew` or `CorruptLog`."""
        first = await store.read(table, 1, 1)
        if not first:
            raise NoTable(table)
        referee, keyring = referee_of(first[0].data), Keyring(await store.secret(table))
        log = cls(store, table, referee, keyring)
        if latest := await log.snapshots.latest():
            log.recorder, log.state = latest
            log.head = log.recorder.ends[-1].head
            log.recent_states.note(log.head, log.state, log.recorder.latest_ms)
            with suppress(LostTail):
                return await log._fold_the_rest()
        return await cls(store, table, referee, keyring)._fold_the_rest()

    async def _fold_the_rest(self) -> Self:
        async for _ in self.catch_up():
            if self.snapshots.unsaved:
                await self.snapshots.flush()
        return self

    @property
    def played_at_ms(self) -> int:
        return self.recorder.played_at_ms

    async def snapshot_by(self, cutoff_ms: int) -> PastState | None:
        """The last that holds nothing later than this."""
        heads = [end.head for end in self.recorder.ends if end.latest_ms <= cutoff_ms]
        found = await self.snapshots.last_state_of(heads)
        return PastState(*found, cutoff_ms) if found else None

    async def catch_up(self) -> AsyncIterator[Entry]:
        """Folds what was stored since the head, and yields each entry once it is in the state."""
        while True:
            page = await self.store.catch_up(self.table, self.head)
            for stored in page:
                entry = self.referee.decode(stored.data)
                self._move_to(stored.head, self.referee.apply(self.state, entry), entry)
                yield entry
            if len(page) < PAGE_ENTRIES:
                return
            await checkpoint()

    def propose(self, decided: Decision) -> Proposal:
        """Reads the entry back as a replay will, so that a bad one is never stored."""
        data = self.referee.encode(decided.entry)
        try:
            return Proposal(
                decided.entry, data, self.referee.state_after(self.state, decided, data)
            )
        except (TooNew, CorruptLog) as fault:
            raise RuntimeError("the rules made an entry that they cannot read back") from fault

    async def append(self, proposal: Proposal) -> None:
        new = indexed(proposal.entry, proposal.data)
        head = await self.store.append(self.table, self.head, new)
        self._move_to(head, proposal.state, proposal.entry)

    def _move_to(self, head: Head, state: AnyState, entry: Entry) -> None:
        before, self.head, self.state = self.state, head, state
        if segment := self.recorder.note(head, entry, before, state):
            self.snapshots.save_later(segment, self.recorder)
        self.recent_states.note(head, state, entry.at_ms)


def indexed(entry: Entry, data: bytes) -> NewEntry:
    """An entry's bytes with the keys that the store finds it by."""
    command = CommandKey(entry.seat or "", entry.command_id) if entry.command_id else None
    return NewEntry(data, command, [item.id for item in entry.feed])
