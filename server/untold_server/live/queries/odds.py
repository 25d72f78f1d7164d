"""The odds of a command, and what the viewer has seen of the numbers that they do not know."""

from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from untold_protocol.feed import FeedItem
from untold_protocol.odds import AskOdds, Odds, SeenTotals
from untold_server.live.broadcast import feed
from untold_server.live.queries.context import QueryContext


async def odds(context: QueryContext, query: AskOdds) -> Odds:
    table, viewer = context.table, context.viewer

    def count() -> Odds:
        command = table.referee.parse(json.encode(query.command))
        return table.referee.odds(context.state, viewer, command)

    found = await table.compute(AskOdds, count)
    if not any(found.unknown):  # "" is no target, so nothing has been seen of it
        return found
    told = await feed.latest(table.log, viewer, context.position, context.limits.feed_page)
    return replace(found, unknown={key: seen_totals(told, key) for key in found.unknown})


def seen_totals(told: Sequence[FeedItem], target: str) -> SeenTotals:
    """The feed has the ids of its time, so a new disguise starts with nothing known."""
    rolls = [item for item in told if item.hit is not None and item.about[1:] == (target,)]

    def totals(hit: bool) -> tuple[int, ...]:
        return tuple(sorted({item.sums[0].total for item in rolls if item.hit is hit}))

    return SeenTotals(totals(True), totals(False))
