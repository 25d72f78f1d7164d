"""Going through a whole log a page at a time, and saying how far along that is."""

from collections.abc import AsyncIterator, Awaitable, Callable

from untold_protocol.files import Progress
from untold_server.log.store import START, Head, LostTail, Store, Stored

SHORT_PAGE_ENTRIES = 100
"""Few enough that folding a page does not hold up the tables in play."""

Report = Callable[[Progress], Awaitable[None]]


async def unreported(_: Progress) -> None:
    pass


async def pages(store: Store, table: str, last: Head) -> AsyncIterator[list[Stored]]:
    """The log as it was at `last`, however much is played meanwhile."""
    head = START
    while head.position < last.position:
        page = await store.catch_up(
            table, head, min(SHORT_PAGE_ENTRIES, last.position - head.position)
        )
        if not page:
            raise LostTail
        yield page
        head = page[-1].head
