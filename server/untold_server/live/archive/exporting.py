"""One table into one file. It reads the store alone, so the table may be in play."""

import re
from collections.abc import Awaitable, Callable, Sequence

import anyio.to_thread
from msgspec import Raw

from untold_protocol.files import Progress
from untold_server.live.archive.audit import BadEntry
from untold_server.live.archive.walk import Report, pages, unreported
from untold_server.live.pictures.sweeping import blobs_in_use
from untold_server.log.export import SUFFIX, VERSION, BlobLine, EntryLine, Header, Line, Packer
from untold_server.log.store import LostTail, Store, Stored
from untold_server.rules.table.entry import CorruptLog, Outline, TooNew, outline


async def export_table(
    store: Store, table: str, write: Callable[[bytes], Awaitable[None]], report: Report = unreported
) -> Header:
    """Hands the file to `write`, piece by piece. Raises `BadEntry` for a log that is not whole."""
    # A picture is stored before the entry that names it, so the head is read first.
    last = await store.head(table)
    blobs = await blobs_in_use(store, table, last)
    game, name = await game_and_name(store, table)
    header = Header(VERSION, game, name, last.position, len(blobs))
    packer = Packer()
    done = 0

    async def send(lines: Sequence[Line]) -> None:
        nonlocal done
        done += len(lines)
        await write(await anyio.to_thread.run_sync(packer.pack, lines))
        await report(Progress("copying", done, header.entries + header.blobs))

    await write(packer.pack([header]))
    async for page in pages(store, table, last):
        for position, stored in enumerate(page, start=done + 1):
            _outline_at(position, stored)
        await send([EntryLine(Raw(stored.data)) for stored in page])
    for blob in blobs:
        if (data := await store.get_blob(table, blob)) is None:
            raise LostTail
        await send([BlobLine(blob, data)])
    await write(packer.finish())
    return header


async def game_and_name(store: Store, table: str) -> tuple[str, str]:
    """As the table was first called. Raises `BadEntry`."""
    first = await store.read(table, 1, 1)
    events = _outline_at(1, first[0]).events if first else ()
    if not events:
        raise BadEntry(1, "It does not open a table.")
    return str(events[0].game), str(events[0].name)


def file_name(table_name: str) -> str:
    """Safe on any system, whatever the table is called."""
    return ("-".join(re.findall(r"\w+", table_name.lower()))[:60] or "table") + SUFFIX


def _outline_at(position: int, stored: Stored) -> Outline:
    if stored.position != position:
        raise BadEntry(position, "It is missing.")
    try:
        return outline(stored.data)
    except (CorruptLog, TooNew) as fault:
        raise BadEntry(position, fault) from fault
