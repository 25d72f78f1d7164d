"""The table as it was, and the places to jump to."""

from itertools import takewhile

from untold_protocol.history import (
    Chapter,
    Chapters,
    Evenings,
    ListChapters,
    ListEvenings,
    Replay,
    Replayed,
)
from untold_server.live.asked import Asked
from untold_server.live.history.library import story_for
from untold_server.live.history.story import Story
from untold_server.rules.table.refusal import Refused


async def replay(asked: Asked, query: Replay) -> Replayed:
    async with story_for(asked, query) as story:
        step = await _step_meant(asked, story, query)
        viewer, count = story.viewer(step), asked.limits.feed_page
        recent = story.told(max(1, step - count + 1), step)
        feed = [item async for _, told in recent for item in told]
        return Replayed(
            view=asked.table.referee.view(await story.state(step), viewer),
            feed=tuple(feed[-count:]),
            role=viewer.role,
            seat=viewer.seat,
            step=step,
            steps=story.steps,
            evening=story.evening_of(step),
            within=_within(story, step),
            previous_chapter=_previous_chapter(story, step),
            next_chapter=_next_chapter(story, step),
        )


async def list_evenings(asked: Asked, query: ListEvenings) -> Evenings:
    async with story_for(asked, query) as story:
        numbers = range(1, story.evening().number + 1)[-asked.limits.chapters_page :]
        return Evenings(tuple(map(story.evening, numbers)))


async def list_chapters(asked: Asked, query: ListChapters) -> Chapters:
    async with story_for(asked, query) as story:
        evening = story.evening(query.evening)
        onward = story.boundaries_from(max(query.start or 1, evening.first_step))
        chapters: list[Chapter] = []
        for step, _, kind, title in takewhile(lambda b: b.step <= evening.last_step, onward):
            if kind == "end":
                continue
            if len(chapters) >= asked.limits.chapters_page and step > chapters[-1].step:
                return Chapters(tuple(chapters), next=step)
            chapters.append(Chapter("round" if kind == "round" else "encounter", title, step))
        return Chapters(tuple(chapters))


async def _step_meant(asked: Asked, story: Story, query: Replay) -> int:
    if query.at:
        return await _find(asked, story, query.at)
    if query.step and query.step > story.steps:
        raise Refused("not_found", "Play has not come that far.")
    return query.step or (story.steps if query.by_ms is None else story.step_by(query.by_ms))


async def _find(asked: Asked, story: Story, item_id: str) -> int:
    """An item that is secret, or still delayed, is refused in the same words as a missing one."""
    stored = await asked.table.store.find_feed_item(asked.table.id, item_id)
    if stored and (step := story.step_of(stored.position)):
        seen = [item.id async for _, told in story.told(step, step) for item in told]
        if item_id in seen:
            return step
    raise Refused("not_found", "There is no such item in the feed.")


def _within(story: Story, step: int) -> tuple[str, ...]:
    latest_round: tuple[str, ...] = ()
    for boundary in story.boundaries_back(step, at_step=step):
        if boundary.kind == "end":
            break
        if boundary.kind == "encounter":
            return (boundary.title, *latest_round)
        latest_round = latest_round or (boundary.title,)
    return latest_round


def _previous_chapter(story: Story, step: int) -> int:
    earlier = max(1, step - 1)
    opened = (b.step for b in story.boundaries_back(earlier) if b.kind != "end")
    return max(next(opened, 1), story.evening(story.evening_of(earlier)).first_step)


def _next_chapter(story: Story, step: int) -> int:
    opened = (b.step for b in story.boundaries_from(step + 1) if b.kind != "end")
    return min(next(opened, story.steps), story.evening(story.evening_of(step)).last_step + 1)
