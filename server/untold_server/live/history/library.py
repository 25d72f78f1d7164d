"""What a table keeps for those who look back, and the turns that they take."""

from bisect import bisect_right
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary

import anyio

from untold_protocol.history import LookingBack
from untold_protocol.limits import Limits
from untold_server.live.asked import Asked
from untold_server.live.history.chronicle import Chronicle
from untold_server.live.history.index import Index
from untold_server.live.history.reader import Reader
from untold_server.live.history.story import Story
from untold_server.live.journal import Journal
from untold_server.rules.table.refusal import Refused

ANSWER_ENTRIES = 100
"""Building and sending an answer counts as reading this many entries."""


class Library:
    def __init__(self, journal: Journal, limits: Limits) -> None:
        self.chronicle = Chronicle(journal.referee, limits.replay_checkpoints)
        self.indexes: dict[str | None, Index] = {}
        self.askers: dict[str | None, tuple[anyio.Lock, Reader]] = {}
        self._most_indexes = limits.replay_viewers

    def index(self, seat: str | None) -> Index:
        """The one least lately used makes room."""
        self.indexes[seat] = index = self.indexes.pop(seat, None) or Index(seat)
        if len(self.indexes) > self._most_indexes:
            del self.indexes[next(iter(self.indexes))]
        return index


# A library goes with its journal: when the table leaves memory, or its log has to be read again.
_LIBRARIES: WeakKeyDictionary[Journal, Library] = WeakKeyDictionary()


def library_of(journal: Journal, limits: Limits) -> Library:
    if journal not in _LIBRARIES:
        _LIBRARIES[journal] = Library(journal, limits)
    return _LIBRARIES[journal]


@asynccontextmanager
async def story_for(asked: Asked, query: LookingBack) -> AsyncIterator[Story]:
    """A seat has one question answered at a time, and so do all the spectators together."""
    seat, journal = _whose_eyes(asked, query), asked.table.journal
    library = library_of(journal, asked.limits)
    if asked.viewer.seat not in library.askers:
        reader = Reader(journal, asked.limits.replay_entries_per_s)
        library.askers[asked.viewer.seat] = (anyio.Lock(), reader)
    turn, reader = library.askers[asked.viewer.seat]
    async with turn:
        await reader.pay(ANSWER_ENTRIES)
        await library.chronicle.reach(asked.position, reader)
        index = library.index(seat)
        await index.reach(asked.position, library.chronicle, reader)
        yield Story(library.chronicle, index, reader, bisect_right(index.positions, asked.position))


def _whose_eyes(asked: Asked, query: LookingBack) -> str | None:
    if query.public and query.seat:
        raise Refused("bad_message", "Look back as a seat or as the public, not as both.")
    if not query.public and query.seat in (None, asked.viewer.seat):
        return asked.viewer.seat
    asked.require_gm()
    if query.seat and query.seat not in asked.state.setup.seats:
        raise Refused("not_found", "There is no such seat.")
    return query.seat
