"""A table from one store to another as it is, id, secret and faults included, so links survive."""

from contextlib import suppress

from untold_protocol.files import Progress
from untold_server.live.archive.walk import Report, pages, unreported
from untold_server.live.table.state import indexed
from untold_server.log.store import NewEntry, Store
from untold_server.rules.registry import referee_of
from untold_server.rules.table.entry import CorruptLog, TooNew
from untold_server.rules.table.referee import Referee


async def copy_table(source: Store, target: Store, table: str, report: Report = unreported) -> None:
    last = await source.head(table)
    blobs = sorted(await source.blob_sizes(table))
    total = last.position + len(blobs)
    referee = None
    async with target.draft(table, await source.secret(table)) as draft:
        async for page in pages(source, table, last):
            if page[0].position == 1:
                with suppress(CorruptLog, TooNew):
                    referee = referee_of(page[0].data)
            await draft.add([_with_its_keys(referee, stored.data) for stored in page])
            await report(Progress("copying", page[-1].position, total))
        for done, name in enumerate(blobs, start=last.position + 1):
            if (data := await source.get_blob(table, name)) is not None:
                await draft.put_blob(name, data)
            await report(Progress("copying", done, total))


def _with_its_keys(referee: Referee | None, data: bytes) -> NewEntry:
    """An entry that cannot be read is kept all the same, as someone may yet mend it."""
    with suppress(CorruptLog, TooNew):
        if referee:
            return indexed(referee.decode(data), data)
    return NewEntry(data)
