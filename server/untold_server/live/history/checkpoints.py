"""One table's past: its states, from the nearest snapshot, and the index of each segment."""

from bisect import bisect_left
from collections.abc import Sequence

import anyio
from msgspec import msgpack

from untold_server.live.history.reader import Reader
from untold_server.live.snapshots.keeping import Key, index_of, names_key
from untold_server.live.snapshots.segments import Known, Names, Recorder
from untold_server.live.table.state import TableLog
from untold_server.log.store import Head
from untold_server.rules.table.state import AnyState

SPACING_ENTRIES = 32
"""Between the states that stay in memory, so that stepping about costs no long fold."""


class Checkpoints:
    def __init__(self, log: TableLog, most_states: int) -> None:
        # Not the log itself, which this must not keep in memory.
        self.recorder = log.recorder
        self._referee, self._snapshots = log.referee, log.snapshots
        self._most_states = most_states
        self._states: dict[int, AnyState] = {}
        self._rebuilding = anyio.Lock()

    @property
    def states_held(self) -> int:
        return len(self._states)

    async def state_at(self, position: int, reader: Reader) -> AnyState:
        start = max((at for at in self._states if at <= position), default=0)
        state = self._states.get(start, self._referee.blank)
        nearer = [end.head for end in self.recorder.ends if start < end.head.position <= position]
        if found := await self._snapshots.last_state_of(nearer):
            (start, _), state = found
            self._remember(start, state)
        passed = {head.position: head for head in nearer if head.position > start}
        async for at, entry in reader.entries(range(start + 1, position + 1)):
            state = self._referee.apply(state, entry)
            if at % SPACING_ENTRIES == 0:
                self._remember(at, state)
            if at in passed:
                await self._snapshots.save_state(passed[at], state)
        return state

    async def known(self, character: str, position: int, reader: Reader) -> Known | None:
        """A segment names all who are at the table during it, so one is nearly always enough."""
        ends = self.recorder.ends
        segment = bisect_left(ends, position, key=lambda end: end.head.position)
        for earlier in range(segment, -1, -1):
            for at, key, known in reversed(await self._names_in(earlier, reader)):
                if key == character and at <= position:
                    return known
        return None

    async def _names_in(self, segment: int, reader: Reader) -> Names:
        if segment == len(self.recorder.ends):
            return self.recorder.names
        (payload,) = await self.index_records([names_key(self.recorder.ends[segment].head)], reader)
        return msgpack.decode(payload, type=Names)

    async def index_records(self, keys: Sequence[Key], reader: Reader) -> list[bytes]:
        """Any that the store lacks are made again, from the start of the log."""
        await self._snapshots.flush()
        async with self._rebuilding:
            found = dict(zip(keys, await self._snapshots.get(keys), strict=True))
            if missing := [key for key in keys if found[key] is None]:
                last = max(key.head.position for key in missing)
                found |= await self._rebuild(last, set(missing), reader)
        return [found[key] or b"" for key in keys]

    async def _rebuild(self, last: int, wanted: set[Key], reader: Reader) -> dict[Key, bytes]:
        marks = dict(end.head for end in self.recorder.ends)
        recorder, state = Recorder(), self._referee.blank
        made: dict[Key, bytes] = {}
        async for at, entry in reader.entries(range(1, last + 1)):
            before, state = state, self._referee.apply(state, entry)
            if segment := recorder.note(Head(at, marks.get(at, 0)), entry, before, state):
                made |= {key: data for key, data in index_of(segment).items() if key in wanted}
                await self._snapshots.save(segment)
        return made

    def _remember(self, position: int, state: AnyState) -> None:
        self._states[position] = state
        if len(self._states) > self._most_states:
            del self._states[next(iter(self._states))]
