"""The host's list of tables. Each one's line is kept in the store, so that none is opened."""

from collections.abc import Mapping
from contextlib import suppress

from anyio.lowlevel import checkpoint
from msgspec import DecodeError, Struct, msgpack
from msgspec.structs import replace

from untold_protocol.frames import Listing, Tables
from untold_server.live.node.errors import unreadable
from untold_server.live.session.keys import Keyring
from untold_server.live.snapshots.seal import sealed, unsealed
from untold_server.live.table.loop import LiveTable
from untold_server.live.table.state import TableLog
from untold_server.log.store import Head, NoTable, Overview, Store, StoreError
from untold_server.rules.table.entry import CorruptLog, TooNew

_NAME = "listing"
_SLICE_TABLES = 500


class _Line(Struct, frozen=True):
    listing: Listing
    """Without the GM's key, as no key is stored."""
    gm_seat: str
    gm_generation: int

    def with_key(self, keyring: Keyring) -> Listing:
        return replace(self.listing, gm_key=keyring.seat(self.gm_seat, self.gm_generation))


_decode = msgpack.Decoder(_Line).decode


async def list_tables(store: Store, running: Mapping[str, LiveTable]) -> Tables:
    listings = []
    for count, table in enumerate(await store.overview(_NAME), start=1):
        with suppress(NoTable):
            listings.append(await _listing_of(store, table, running.get(table.table)))
        if count % _SLICE_TABLES == 0:
            await checkpoint()
    return Tables(tuple(sorted(listings, key=lambda listing: -listing.played_at_ms)))


async def keep_line(log: TableLog) -> None:
    with suppress(StoreError, CorruptLog):
        data = sealed(_purpose(log.head), msgpack.encode(_line_of(log)))
        await log.store.put_snapshots(log.table, {_NAME: data})


async def _listing_of(store: Store, table: Overview, live: LiveTable | None) -> Listing:
    if live and live.loaded and not live.ended:
        return _line_of(live.log).with_key(live.log.keyring)
    if payload := unsealed(_purpose(table.head), table.snapshot):
        with suppress(DecodeError):
            return _decode(payload).with_key(Keyring(table.secret))
    try:
        log = await TableLog.load(store, table.table)
        await keep_line(log)
        return _line_of(log).with_key(log.keyring)
    except (TooNew, CorruptLog) as cause:
        return Listing(table.table, "Unreadable table", "", 0, problem=unreadable(cause).message)


def _purpose(head: Head) -> str:
    """A line means the same to every build, so it outlives an upgrade."""
    return f"{_NAME} {head.position} {head.mark}"


def _line_of(log: TableLog) -> _Line:
    setup = log.state.setup
    seats = {key: seat for key, seat in setup.seats.items() if not seat.removed}
    if (gm := next((key for key, seat in seats.items() if seat.role == "gm"), None)) is None:
        raise CorruptLog("It leaves the table with no GM.")
    holds = {
        "seats": len(seats),
        "characters": len(log.state.play.characters),
        "maps": sum(not chart.retired for chart in setup.atlas.maps.values()),
        "notes": sum(not note.retired for note in setup.notes.values()),
        "entries": log.head.position,
    }
    listing = Listing(log.table, setup.name, setup.pack.game, log.played_at_ms, holds=holds)
    return _Line(listing, gm, seats[gm].generation)
