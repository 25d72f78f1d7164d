"""Reading one viewer's feed backwards out of the log."""

from untold_protocol.feed import FeedItem
from untold_protocol.queries import FeedPage
from untold_server.live.table.state import TableLog
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import Viewer
from untold_server.rules.table.telling import feed_for

READ_ENTRIES = 128


async def latest(log: TableLog, viewer: Viewer, position: int, count: int) -> list[FeedItem]:
    """The last `count` items up to `position`, oldest first.

    The cut is by items that this viewer sees, so its place says nothing of secret entries.
    """
    newest_first: list[FeedItem] = []
    while position > 0 and len(newest_first) < count:
        for stored in await log.store.read_back(log.table, position, READ_ENTRIES):
            newest_first += reversed(feed_for(log.referee.decode(stored.data), viewer))
            if len(newest_first) >= count:
                break
        position -= READ_ENTRIES
    return newest_first[:count][::-1]


async def page_before(
    log: TableLog, viewer: Viewer, item_id: str, position: int, count: int
) -> FeedPage:
    """The items before one that this viewer has seen by `position`."""
    stored = await log.store.find_feed_item(log.table, item_id)
    if stored is not None and stored.position <= position:
        told = feed_for(log.referee.decode(stored.data), viewer)
        for index, item in enumerate(told):
            if item.id == item_id:
                older = await latest(log, viewer, stored.position - 1, count + 1)
                older += told[:index]
                return FeedPage(tuple(older[-count:]), more=len(older) > count)
    raise Refused("not_found", "There is no such item in the feed.")
