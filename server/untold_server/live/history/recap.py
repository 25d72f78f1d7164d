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
from untold_server.live.asked import Asked
from untold_server.live.history import markdown
from untold_server.live.history.library import story_for
from untold_server.live.history.story import Story

HOUSEKEEPING = ("table", "turn", "undo", "redo")
TALK = ("say", "whisper", "roll")


async def recap(asked: Asked, query: Recap) -> RecapPage:
    async with story_for(asked, query) as story:
        return await _page(story, query, asked.limits)


async def recap_totals(asked: Asked, query: RecapTotals) -> Totals:
    async with story_for(asked, query) as story:
        return await _totals(story, story.evening(query.evening), asked.limits)


async def recap_text(asked: Asked, query: RecapText) -> TextPage:
    async with story_for(asked, query) as story:
        evening, text = story.evening(query.evening), ""
        if query.start is None:
            text += markdown.title(asked.state.setup.name, evening, query.utc_offset_minutes)
            text += markdown.totals(await _totals(story, evening, asked.limits))
            text += markdown.ACCOUNT
        page = await _page(story, query, asked.limits)
        return TextPage(text + markdown.account(page.feed), page.next)


async def _standing(
    story: Story, first: int, last: int
) -> AsyncIterator[tuple[int, list[FeedItem]]]:
    async for step, told in story.told(first, last):
        yield step, [item for item in told if story.stands(item.id)]


async def _page(story: Story, query: Recap, limits: Limits) -> RecapPage:
    evening = story.evening(query.evening)
    left_out = HOUSEKEEPING if query.talk else HOUSEKEEPING + TALK
    feed: list[FeedItem] = []
    size_bytes = 0
    first = max(query.start or 1, evening.first_step)
    async for step, items in _standing(story, first, evening.last_step):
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


async def _totals(story: Story, evening: Evening, limits: Limits) -> Totals:
    counts: dict[str | None, _Count] = defaultdict(_Count)
    last_seen: dict[str, int] = {}
    async for step, items in _standing(story, evening.first_step, evening.last_step):
        for item in items:
            _count(item, counts)
            last_seen |= dict.fromkeys(item.about, step)
    # Each goes by the name that the viewer last heard, whatever it has been called since.
    tallies = [
        Tally(character, known.name, known.side, count.dealt, count.taken, tuple(count.d20s))
        for character, step in last_seen.items()
        if (count := counts.get(character)) and (known := story.character(character, step))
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
