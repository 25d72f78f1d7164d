"""What a table keeps for those who look back, and the turns that they take."""

from bisect import bisect_right
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakKeyDictionary

import anyio

from untold_protocol.history import LookingBack
from untold_protocol.limits import Limits
from untold_server.live.history.checkpoints import Checkpoints
from untold_server.live.history.index import Index
from untold_server.live.history.reader import Reader
from untold_server.live.history.timeline import Timeline
from untold_server.live.queries.context import QueryContext
from untold_server.live.table.state import TableLog
from untold_server.rules.table.refusal import Refused

ANSWER_ENTRIES = 100
"""Building and sending an answer counts as reading this many entries."""


class HistoryCache:
    def __init__(self, log: TableLog, limits: Limits) -> None:
        self.checkpoints = Checkpoints(log, limits.replay_checkpoints)
        self.indexes: dict[str | None, Index] = {}
        self.askers: dict[str | None, tuple[anyio.Lock, Reader]] = {}
        self._most_indexes = limits.replay_viewers

    def index(self, seat: str | None) -> Index:
        """The one least lately used makes room."""
        self.indexes[seat] = index = self.indexes.pop(seat, None) or Index(seat)
        if len(self.indexes) > self._most_indexes:
            del self.indexes[next(iter(self.indexes))]
        return index


# A cache goes with its table's log: when the table leaves memory, or has to be read again.
_CACHES: WeakKeyDictionary[TableLog, HistoryCache] = WeakKeyDictionary()


def cache_of(log: TableLog, limits: Limits) -> HistoryCache:
    if log not in _CACHES:
        _CACHES[log] = HistoryCache(log, limits)
    return _CACHES[log]


@asynccontextmanager
async def timeline_for(context: QueryContext, query: LookingBack) -> AsyncIterator[Timeline]:
    """A seat has one question answered at a time, and so do all the spectators together."""
    seat, log = _whose_eyes(context, query), context.table.log
    cache = cache_of(log, context.limits)
    if context.viewer.seat not in cache.askers:
        reader = Reader(log, context.limits.replay_entries_per_s)
        cache.askers[context.viewer.seat] = (anyio.Lock(), reader)
    turn, reader = cache.askers[context.viewer.seat]
    async with turn:
        await reader.pay(ANSWER_ENTRIES)
        index = cache.index(seat)
        await index.catch_up(cache.checkpoints, reader)
        yield Timeline(
            cache.checkpoints, index, reader, bisect_right(index.positions, context.position)
        )


def _whose_eyes(context: QueryContext, query: LookingBack) -> str | None:
    if query.public and query.seat:
        raise Refused("bad_message", "Look back as a seat or as the public, not as both.")
    if not query.public and query.seat in (None, context.viewer.seat):
        return context.viewer.seat
    context.require_gm()
    if query.seat and query.seat not in context.state.setup.seats:
        raise Refused("not_found", "There is no such seat.")
    return query.seat
