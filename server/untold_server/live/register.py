"""The host's list of tables."""

from collections.abc import Mapping
from contextlib import suppress

from untold_protocol.frames import Listing, Tables
from untold_server.live.journal import Journal
from untold_server.live.table import LiveTable
from untold_server.live.trouble import unreadable
from untold_server.log.store import Head, NoTable, Store
from untold_server.rules.table.entry import Damaged, TooNew


class Register:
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
            return _line_of(live.journal)
        head, kept = await self._store.head(table_id), self._lines.get(table_id)
        if kept and kept[0] == head:
            return kept
        try:
            return _line_of(await Journal.load(self._store, table_id))
        except (TooNew, Damaged) as cause:
            problem = unreadable(cause).message
            return head, Listing(table_id, "Unreadable table", "", 0, problem=problem)


def _line_of(journal: Journal) -> tuple[Head, Listing]:
    setup, gm_key = journal.state.setup, journal.keyring.first_keys(journal.state).gm
    listing = Listing(journal.table, setup.name, setup.pack.game, journal.played_at_ms, gm_key)
    return journal.head, listing
