"""One table's past states, and who sat where and who was called what at each of them."""

from bisect import bisect_right
from collections.abc import Hashable
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

import anyio

from untold_protocol.base import Side
from untold_server.live.history.reader import Reader
from untold_server.rules.table.referee import Referee
from untold_server.rules.table.state import PUBLIC, AnyState, Viewer, viewer_at

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

CLOSEST_ENTRIES = 32
"""Checkpoints start this far apart, and spread as the log grows."""
RECENT_STATES = 8


class Changes(Generic[K, V]):
    """Values that seldom change, each as it stood at any position."""

    def __init__(self) -> None:
        self._changes: dict[K, list[tuple[int, V]]] = {}

    def note(self, key: K, position: int, value: V) -> None:
        changes = self._changes.setdefault(key, [])
        if not changes or changes[-1][1] != value:
            changes.append((position, value))

    def at(self, key: K, position: int) -> V | None:
        changes = self._changes.get(key, ())
        count = bisect_right(changes, position, key=itemgetter(0))
        return changes[count - 1][1] if count else None


class Known(NamedTuple):
    """A character as anyone who saw it knew it."""

    name: str
    side: Side


class Checkpoints:
    def __init__(self, referee: Referee, most_checkpoints: int) -> None:
        self._referee = referee
        self._most_checkpoints = most_checkpoints
        self._folding = anyio.Lock()
        self._position = 0
        self._state = referee.blank
        self._spacing = CLOSEST_ENTRIES
        self._states = [referee.blank]
        self._recent: dict[int, AnyState] = {}
        self._viewers: Changes[str | None, Viewer] = Changes()
        self.characters: Changes[str, Known] = Changes()
        self.fog_changes: set[int] = set()
        """Where the shown map's fog changed, which everyone sees and no feed tells."""

    @property
    def states_held(self) -> int:
        return len(self._states) + len(self._recent)

    def viewer(self, seat: str | None, position: int) -> Viewer:
        return self._viewers.at(seat, position) or PUBLIC

    async def reach(self, position: int, reader: Reader) -> None:
        """Folds as far as `position`. The other methods know nothing beyond it."""
        if position <= self._position:
            return
        async with self._folding:
            async for at, entry in reader.entries(range(self._position + 1, position + 1)):
                before, self._state = self._state, self._referee.apply(self._state, entry)
                self._position = at
                self._note_changes(before, self._state)
                if at % self._spacing == 0:
                    self._add_checkpoint()

    async def state_at(self, position: int, reader: Reader) -> AnyState:
        index = position // self._spacing
        near = {
            index * self._spacing: self._states[index],
            self._position: self._state,
            **self._recent,
        }
        start = max(at for at in near if at <= position)
        state = near[start]
        async for at, entry in reader.entries(range(start + 1, position + 1)):
            state = self._referee.apply(state, entry)
            # So that stepping backwards does not fold from the checkpoint each time.
            if at % CLOSEST_ENTRIES == 0 and position - at < 2 * CLOSEST_ENTRIES:
                self._remember(at, state)
        return state

    def _note_changes(self, before: AnyState, after: AnyState) -> None:
        was, now = before.setup.atlas, after.setup.atlas
        stays_shown = now is not was and now.shown == was.shown
        if stays_shown and now.shown and now.maps[now.shown].fog != was.maps[now.shown].fog:
            self.fog_changes.add(self._position)
        if after.setup.seats is not before.setup.seats:
            for seat in after.setup.seats:
                self._viewers.note(seat, self._position, viewer_at(after, seat))
        if after.play.characters is not before.play.characters:
            for key, character in after.play.characters.items():
                if character is not before.play.characters.get(key):
                    known = Known(character.known_as, character.side)
                    for known_id in {key, character.mask or key}:
                        self.characters.note(known_id, self._position, known)

    def _add_checkpoint(self) -> None:
        self._states.append(self._state)
        if len(self._states) > self._most_checkpoints:
            del self._states[1::2]
            self._spacing *= 2

    def _remember(self, position: int, state: AnyState) -> None:
        self._recent[position] = state
        if len(self._recent) > RECENT_STATES:
            del self._recent[next(iter(self._recent))]
