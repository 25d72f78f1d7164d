"""All that one viewer has been told so far. Replay and recap read nothing else."""

from bisect import bisect_left, bisect_right
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from operator import attrgetter

from untold_protocol.feed import FeedItem
from untold_protocol.history import Evening
from untold_server.live.history.checkpoints import Checkpoints
from untold_server.live.history.index import Index
from untold_server.live.history.reader import Reader
from untold_server.live.snapshots.segments import Boundary, Known
from untold_server.rules.table.entry import Entry
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import AnyState, Viewer
from untold_server.rules.table.telling import feed_for, form_for

_STEP = attrgetter("step")


@dataclass(frozen=True)
class Timeline:
    """The index may run further than a delayed spectator may know, so all stops at `steps`."""

    _checkpoints: Checkpoints
    _index: Index
    _reader: Reader
    steps: int

    def step_of(self, position: int) -> int | None:
        """None for an entry of which the viewer has been told nothing."""
        step = bisect_right(self._index.positions, position, hi=self.steps)
        return step if step and self._position(step) == position else None

    def step_by(self, at_ms: int) -> int:
        return bisect_right(self._index.times_ms, at_ms, hi=self.steps) or 1

    def viewer(self, step: int) -> Viewer:
        return self._index.viewer(self._position(step))

    async def character(self, character: str, step: int) -> Known | None:
        return await self._checkpoints.known(character, self._position(step), self._reader)

    async def state(self, step: int) -> AnyState:
        return await self._checkpoints.state_at(self._position(step), self._reader)

    async def told(self, first: int, last: int) -> AsyncIterator[tuple[int, list[FeedItem]]]:
        async for step, entry in self._entries(first, last):
            yield step, feed_for(entry, self.viewer(step))

    async def blows_untold(self, first: int, last: int) -> AsyncIterator[tuple[str | None, str]]:
        """Who struck whom, where the viewer was told of the blow and not of its damage."""
        async for step, entry in self._entries(first, last):
            viewer = self.viewer(step)
            for item in entry.feed:
                blow, told = item.forms[0].item.damage, form_for(item, viewer)
                if blow and told and told.about and not told.damage and self.stands(told.id):
                    named = {c for each in feed_for(entry, viewer) for c in each.about}
                    yield blow.by if blow.by in named else None, told.about[-1]

    async def _entries(self, first: int, last: int) -> AsyncIterator[tuple[int, Entry]]:
        step = first
        positions = self._index.positions[first - 1 : min(last, self.steps)]
        async for _, entry in self._reader.entries(positions):
            yield step, entry
            step += 1

    def stands(self, item: str, at_step: int | None = None) -> bool:
        """It was never undone, or has been redone."""
        return not self._index.undone.at(item, self._position(at_step or self.steps))

    def evening_of(self, step: int) -> int:
        return bisect_right(self._index.evenings, step)

    def evening(self, number: int | None = None) -> Evening:
        starts, latest = self._index.evenings, self.evening_of(self.steps)
        number = number or latest
        if number > latest:
            raise Refused("not_found", "There is no such evening.")
        first = starts[number - 1]
        last = starts[number] - 1 if number < latest else self.steps
        times_ms = self._index.times_ms
        played = self._index.first_play.get(number, last + 1) <= last
        return Evening(number, first, last, times_ms[first - 1], times_ms[last - 1], played)

    def boundaries_from(self, step: int) -> Iterator[Boundary]:
        """Those that stand, from this step on."""
        every = self._index.boundaries
        end = bisect_right(every, self.steps, key=_STEP)
        onward = (every[index] for index in range(bisect_left(every, step, key=_STEP), end))
        return (boundary for boundary in onward if self.stands(boundary.item))

    def boundaries_back(self, step: int, at_step: int | None = None) -> Iterator[Boundary]:
        """Those that stand, or stood `at_step`, from this step back."""
        every = self._index.boundaries
        back = (every[index] for index in reversed(range(bisect_right(every, step, key=_STEP))))
        return (boundary for boundary in back if self.stands(boundary.item, at_step))

    def _position(self, step: int) -> int:
        return self._index.positions[step - 1]
