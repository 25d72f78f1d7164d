"""An evening for someone who missed it: what happened and still stands, with totals."""

from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from msgspec import json

from untold_protocol.feed import FeedItem
from untold_protocol.history import (
    Evening,
    Recap,
    RecapPage,
    RecapText,
    RecapTotals,
    Tally,
    TextPage,
    Totals,
)
from untold_protocol.limits import Limits
from untold_server.live.history import markdown
from untold_server.live.history.cache import timeline_for
from untold_server.live.history.timeline import Timeline
from untold_server.live.queries.context import QueryContext

HOUSEKEEPING = ("table", "turn", "undo", "redo")
TALK = ("say", "whisper", "roll")


async def recap(context: QueryContext, query: Recap) -> RecapPage:
    async with timeline_for(context, query) as timeline:
        return await _page(timeline, query, context.limits)


async def recap_totals(context: QueryContext, query: RecapTotals) -> Totals:
    async with timeline_for(context, query) as timeline:
        return await _totals(timeline, timeline.evening(query.evening), context.limits)


async def recap_text(context: QueryContext, query: RecapText) -> TextPage:
    async with timeline_for(context, query) as timeline:
        evening, text, file_name = timeline.evening(query.evening), "", None
        if query.start is None:
            table, steps = (
                context.state.setup.name,
                range(evening.first_step, evening.last_step + 1),
            )
            secret = any(timeline.viewer(step).role == "gm" for step in steps)
            file_name = markdown.name(table, evening, secret)
            text += markdown.title(table, evening, query.utc_offset_minutes, secret)
            text += markdown.totals(await _totals(timeline, evening, context.limits))
            text += markdown.ACCOUNT
        page = await _page(timeline, query, context.limits)
        return TextPage(text + markdown.account(page.feed), page.next, file_name)


async def _standing(
    timeline: Timeline, first: int, last: int
) -> AsyncIterator[tuple[int, list[FeedItem]]]:
    async for step, told in timeline.told(first, last):
        yield step, [item for item in told if timeline.stands(item.id)]


async def _page(timeline: Timeline, query: Recap, limits: Limits) -> RecapPage:
    evening = timeline.evening(query.evening)
    left_out = HOUSEKEEPING if query.talk else HOUSEKEEPING + TALK
    feed: list[FeedItem] = []
    size_bytes = 0
    first = max(query.start or 1, evening.first_step)
    async for step, items in _standing(timeline, first, evening.last_step):
        if size_bytes >= limits.recap_page_bytes:
            return RecapPage(tuple(feed), next=step)
        for item in items:
            if item.mark or item.kind not in left_out:
                feed.append(item)
                size_bytes += len(json.encode(item))
    return RecapPage(tuple(feed))


@dataclass(slots=True)
class _Count:
    dealt: int = 0
    taken: int = 0
    d20s: list[int] = field(default_factory=lambda: [0] * 20)
    dealt_unknown: bool = False
    taken_unknown: bool = False


async def _totals(timeline: Timeline, evening: Evening, limits: Limits) -> Totals:
    counts: dict[str | None, _Count] = defaultdict(_Count)
    last_seen: dict[str, int] = {}
    async for step, items in _standing(timeline, evening.first_step, evening.last_step):
        for item in items:
            _count(item, counts)
            last_seen |= dict.fromkeys(item.about, step)
    if timeline.viewer(evening.first_step).role != "gm":
        async for by, target in timeline.blows_untold(evening.first_step, evening.last_step):
            counts[by].dealt_unknown = counts[target].taken_unknown = True
    # Each goes by the name that the viewer last heard, whatever it has been called since.
    tallies = [
        Tally(
            character,
            known.name,
            known.side,
            count.dealt,
            count.taken,
            tuple(count.d20s),
            count.dealt_unknown,
            count.taken_unknown,
        )
        for character, step in last_seen.items()
        if (count := counts.get(character)) and (known := await timeline.character(character, step))
    ]
    tallies.sort(key=lambda tally: (-tally.dealt, -tally.taken, tally.name))
    most = limits.recap_characters
    return Totals(tuple(tallies[:most]), others=len(tallies[most:]))


def _count(item: FeedItem, counts: dict[str | None, _Count]) -> None:
    if item.damage:
        counts[item.damage.by].dealt += item.damage.amount
        counts[item.damage.target].taken += item.damage.amount
    for rolled in item.sums:
        for die in (die for part in rolled.parts for die in part.dice):
            if die.sides == 20 and not die.dropped:
                counts[rolled.by].d20s[die.face - 1] += 1
