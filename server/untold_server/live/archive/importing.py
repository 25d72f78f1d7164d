"""One file into a new table: the same log and pictures, under a new id and new keys."""

from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import IO

import anyio.to_thread

from untold_protocol.files import Imported, Progress, SeatKey, Stage
from untold_protocol.limits import MIB, Limits
from untold_server.live.archive.audit import Audit, BadEntry
from untold_server.live.archive.walk import SHORT_PAGE_ENTRIES, Report, unreported
from untold_server.live.node.upkeep import prepare_table
from untold_server.live.session.keys import Keyring, new_secret, new_table_id
from untold_server.live.table.state import indexed
from untold_server.log.export import BadExport, BlobLine, EntryLine, Line, Unpacker
from untold_server.log.store import Store, Unavailable
from untold_server.rules.table.state import AnyState

_BATCH_BYTES = 4 * MIB


async def import_table(
    store: Store, file: IO[bytes], limits: Limits, report: Report = unreported
) -> Imported:
    """Raises `BadExport`, and then leaves nothing behind."""
    # The checksum comes first, so that an edit is called an edit and not a bad entry.
    async for _ in _batches(file, limits, "checking", report):
        pass
    table, secret, audit = new_table_id(), new_secret(), Audit()
    try:
        async with store.draft(table, secret) as draft:
            async for batch in _batches(file, limits, "copying", report):
                entries = [bytes(line.entry) for line in batch if isinstance(line, EntryLine)]
                await draft.add([indexed(audit.fold(data), data) for data in entries])
                for line in batch:
                    if isinstance(line, BlobLine):
                        await draft.put_blob(line.name, line.data)
            state = audit.finish()
    except BadEntry as fault:
        raise BadExport(str(fault), "too_new" if fault.too_new else "bad_export") from fault
    with suppress(Unavailable):  # It is imported all the same.
        await prepare_table(store, table)
    return keys_of(table, secret, state)


def keys_of(table: str, secret: bytes, state: AnyState) -> Imported:
    keyring, seats = Keyring(secret), state.setup.seats
    seat_keys = {
        seat: SeatKey(seats[seat].name, seats[seat].role, key)
        for seat, key in keyring.seat_keys(state).items()
    }
    return Imported(table, keyring.first_keys(state), state.setup.name, seat_keys)


async def _batches(
    file: IO[bytes], limits: Limits, stage: Stage, report: Report
) -> AsyncIterator[list[Line]]:
    unpacker = await anyio.to_thread.run_sync(Unpacker, file, limits)
    lines, done = unpacker.lines(), 0
    while batch := await anyio.to_thread.run_sync(_take_batch, lines):
        yield batch
        done += len(batch)
        await report(Progress(stage, done, unpacker.header.entries + unpacker.header.blobs))


def _take_batch(lines: Iterator[Line]) -> list[Line]:
    batch, size_bytes = [], 0
    for line in lines:
        batch.append(line)
        size_bytes += len(line.entry if isinstance(line, EntryLine) else line.data)
        if len(batch) == SHORT_PAGE_ENTRIES or size_bytes > _BATCH_BYTES:
            break
    return batch
