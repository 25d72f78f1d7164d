"""The host's list of tables."""

from collections.abc import Mapping
from contextlib import suppress

from untold_protocol.frames import Listing, Tables
from untold_server.live.node.errors import unreadable
from untold_server.live.table.loop import LiveTable
from untold_server.live.table.state import TableLog
from untold_server.log.store import Head, NoTable, Store
from untold_server.rules.table.entry import CorruptLog, TooNew


class TableListing:
    """A table that is not in memory takes a whole fold to list, so its line is kept."""

    def __init__(self, store: Store, running: Mapping[str, LiveTable]) -> None:
        self._store = store
        self._running = running
        self._lines: dict[str, tuple[Head, Listing]] = {}

    async def tables(self) -> Tables:
        lines = {}
        for table_id in await self._store.tables():
            with suppress(NoTable):
                lines[table_id] = await self._line(table_id)
        self._lines = lines
        listings = [listing for _, listing in lines.values()]
        return Tables(tuple(sorted(listings, key=lambda listing: -listing.played_at_ms)))

    async def _line(self, table_id: str) -> tuple[Head, Listing]:
        live = self._running.get(table_id)
        if live and live.loaded and not live.ended:
            return _line_of(live.log)
        head, kept = await self._store.head(table_id), self._lines.get(table_id)
        if kept and kept[0] == head:
            return kept
        try:
            return _line_of(await TableLog.load(self._store, table_id))
        except (TooNew, CorruptLog) as cause:
            problem = unreadable(cause).message
            return head, Listing(table_id, "Unreadable table", "", 0, problem=problem)


def _line_of(log: TableLog) -> tuple[Head, Listing]:
    setup, gm_key = log.state.setup, log.keyring.first_keys(log.state).gm
    holds = {
        "seats": sum(not seat.removed for seat in setup.seats.values()),
        "characters": len(log.state.play.characters),
        "maps": sum(not chart.retired for chart in setup.atlas.maps.values()),
        "notes": sum(not note.retired for note in setup.notes.values()),
        "entries": log.head.position,
    }
    listing = Listing(log.table, setup.name, setup.pack.game, log.played_at_ms, gm_key, holds=holds)
    return log.head, listing
