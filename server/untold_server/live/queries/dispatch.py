"""The answers to `ask`. Each runs outside the table's loop, so a slow one stalls nobody."""

import io
from collections.abc import Awaitable, Callable
from functools import partial, reduce
from operator import or_
from typing import Any

import segno
from msgspec import Raw, json

from untold_protocol import history
from untold_protocol.odds import AskOdds
from untold_protocol.planning import AskPlanOdds, AsPlanned
from untold_protocol.queries import (
    Document,
    FeedPage,
    OlderFeed,
    Options,
    OptionsOf,
    PackSchema,
    PackText,
    QrCode,
    SeenAs,
    StarterContent,
    StarterOffer,
    ViewAs,
)
from untold_protocol.rehearsal import Rehearse
from untold_protocol.tactics import ProposeTurns, Simulate, StopSimulating
from untold_server.live.broadcast import feed
from untold_server.live.history import recap, replay
from untold_server.live.packs.download import pack_as_text
from untold_server.live.queries import measuring, planning
from untold_server.live.queries.context import QueryContext
from untold_server.live.queries.dry_run import rehearse
from untold_server.live.queries.odds import odds
from untold_server.live.queries.tactics import propose_turns
from untold_server.live.session.frames import decode
from untold_server.packs.starter import offer_to
from untold_server.rules import pack_file
from untold_server.rules.table.content import without_retired
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import PUBLIC, Viewer


async def older_feed(context: QueryContext, query: OlderFeed) -> FeedPage:
    log, count = context.table.log, context.limits.feed_page
    viewer, position = context.viewer, context.position
    if query.seat or query.public:
        viewer = _borrowed(context, query.seat)
        _, position = await context.table.shown_to(viewer)
    return await feed.page_before(log, viewer, query.before, position, count)


def _borrowed(context: QueryContext, seat_id: str | None) -> Viewer:
    context.require_gm()
    if seat_id is None:
        return PUBLIC
    seat = context.state.setup.seats.get(seat_id)
    if seat is None or seat.removed:
        raise Refused("not_found", "There is no such seat.")
    return Viewer(seat_id, seat.role)


async def view_as(context: QueryContext, query: ViewAs) -> SeenAs:
    viewer = _borrowed(context, query.seat)
    state, position = await context.table.shown_to(viewer)
    recent = await feed.latest(context.table.log, viewer, position, context.limits.feed_page)
    return SeenAs(await context.view(state, viewer), tuple(recent))


async def options_of(context: QueryContext, query: OptionsOf) -> Options:
    table = context.table
    build = partial(table.referee.options_of, context.state, context.viewer, query.character)
    return Options(await table.compute(OptionsOf, build))


async def qr_code(context: QueryContext, query: QrCode) -> Document:
    context.require_gm()
    picture = io.BytesIO()
    segno.make_qr(query.text).save(picture, "svg", xmldecl=False, omitsize=True, light="#fff")
    return Document(picture.getvalue().decode())


async def pack_text(context: QueryContext, query: PackText) -> Document:
    context.require_gm()
    pack = without_retired(context.state.setup.pack, context.state.setup.retired)
    return Document(await pack_as_text(pack, query))


async def pack_schema(context: QueryContext, query: PackSchema) -> dict[str, Any]:
    context.require_gm()
    return pack_file.pack_schema(type(context.state.setup.pack))


async def starter_content(context: QueryContext, query: StarterContent) -> StarterOffer:
    context.require_gm()
    return offer_to(context.state.setup.pack)


async def as_planned(context: QueryContext, query: AsPlanned) -> object:
    inner = planning.inner_query(query)
    return await answer(await planning.supposed(context, query.character), inner)


ANSWERS: dict[type, Callable[[QueryContext, Any], Awaitable[object]]] = {
    OlderFeed: older_feed,
    ViewAs: view_as,
    OptionsOf: options_of,
    QrCode: qr_code,
    PackText: pack_text,
    PackSchema: pack_schema,
    StarterContent: starter_content,
    Rehearse: rehearse,
    AsPlanned: as_planned,
    AskPlanOdds: planning.plan_odds,
    AskOdds: odds,
    ProposeTurns: propose_turns,
    **dict.fromkeys(measuring.RULES, measuring.measure),
    history.Replay: replay.replay,
    history.ListEvenings: replay.list_evenings,
    history.ListChapters: replay.list_chapters,
    history.Recap: recap.recap,
    history.RecapText: recap.recap_text,
    history.RecapTotals: recap.recap_totals,
}
_OF_THE_SESSION = (Simulate, StopSimulating)
_QUERY: json.Decoder[object] = json.Decoder(reduce(or_, (*ANSWERS, *_OF_THE_SESSION)))


def read_query(raw: Raw) -> object:
    return decode(_QUERY, raw)


async def answer(context: QueryContext, query: object) -> object:
    return await ANSWERS[type(query)](context, query)
