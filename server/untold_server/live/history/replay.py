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
from untold_server.live.history.cache import timeline_for
from untold_server.live.history.timeline import Timeline
from untold_server.live.queries.context import QueryContext
from untold_server.rules.table.refusal import Refused


async def replay(context: QueryContext, query: Replay) -> Replayed:
    async with timeline_for(context, query) as timeline:
        step = await _step_meant(context, timeline, query)
        viewer, count = timeline.viewer(step), context.limits.feed_page
        recent = timeline.told(max(1, step - count + 1), step)
        feed = [item async for _, told in recent for item in told]
        return Replayed(
            view=await context.view(await timeline.state(step), viewer),
            feed=tuple(feed[-count:]),
            role=viewer.role,
            seat=viewer.seat,
            step=step,
            steps=timeline.steps,
            evening=timeline.evening_of(step),
            within=_within(timeline, step),
            previous_chapter=_previous_chapter(timeline, step),
            next_chapter=_next_chapter(timeline, step),
            evening_ends=timeline.evening(timeline.evening_of(step)).last_step,
        )


async def list_evenings(context: QueryContext, query: ListEvenings) -> Evenings:
    async with timeline_for(context, query) as timeline:
        numbers = range(1, timeline.evening().number + 1)[-context.limits.chapters_page :]
        return Evenings(tuple(map(timeline.evening, numbers)))


async def list_chapters(context: QueryContext, query: ListChapters) -> Chapters:
    async with timeline_for(context, query) as timeline:
        evening = timeline.evening(query.evening)
        onward = timeline.boundaries_from(max(query.start or 1, evening.first_step))
        chapters: list[Chapter] = []
        for step, _, kind, title in takewhile(lambda b: b.step <= evening.last_step, onward):
            if kind == "end":
                continue
            if len(chapters) >= context.limits.chapters_page and step > chapters[-1].step:
                return Chapters(tuple(chapters), next=step)
            chapters.append(Chapter("round" if kind == "round" else "encounter", title, step))
        return Chapters(tuple(chapters))


async def _step_meant(context: QueryContext, timeline: Timeline, query: Replay) -> int:
    if query.at:
        return await _find(context, timeline, query.at)
    if query.step and query.step > timeline.steps:
        raise Refused("not_found", "Play has not come that far.")
    return query.step or (timeline.steps if query.by_ms is None else timeline.step_by(query.by_ms))


async def _find(context: QueryContext, timeline: Timeline, item_id: str) -> int:
    """An item that is secret, or still delayed, is refused in the same words as a missing one."""
    stored = await context.table.store.find_feed_item(context.table.id, item_id)
    if stored and (step := timeline.step_of(stored.position)):
        seen = [item.id async for _, told in timeline.told(step, step) for item in told]
        if item_id in seen:
            return step
    raise Refused("not_found", "There is no such item in the feed.")


def _within(timeline: Timeline, step: int) -> tuple[str, ...]:
    latest_round: tuple[str, ...] = ()
    for boundary in timeline.boundaries_back(step, at_step=step):
        if boundary.kind == "end":
            break
        if boundary.kind == "encounter":
            return (boundary.title, *latest_round)
        latest_round = latest_round or (boundary.title,)
    return latest_round


def _previous_chapter(timeline: Timeline, step: int) -> int:
    earlier = max(1, step - 1)
    opened = (b.step for b in timeline.boundaries_back(earlier) if b.kind != "end")
    return max(next(opened, 1), timeline.evening(timeline.evening_of(earlier)).first_step)


def _next_chapter(timeline: Timeline, step: int) -> int:
    opened = (b.step for b in timeline.boundaries_from(step + 1) if b.kind != "end")
    return min(
        next(opened, timeline.steps), timeline.evening(timeline.evening_of(step)).last_step + 1
    )
