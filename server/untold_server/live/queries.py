"""The answers to `ask`. Each runs outside the table's loop, so a slow one stalls nobody."""

import io
from collections.abc import Awaitable, Callable
from functools import reduce
from operator import or_
from typing import Any

import segno
from msgspec import Raw, json

from untold_protocol import history
from untold_protocol.queries import (
    Document,
    FeedPage,
    OlderFeed,
    PackSchema,
    PackText,
    QrCode,
    SeenAs,
    ViewAs,
)
from untold_protocol.rehearsal import Rehearse
from untold_server.live import feed
from untold_server.live.asked import Asked
from untold_server.live.history import recap, replay
from untold_server.live.reading import decode
from untold_server.live.rehearsal import rehearse
from untold_server.rules.table import pack_file
from untold_server.rules.table.content import without_retired
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import PUBLIC, Viewer


async def older_feed(asked: Asked, query: OlderFeed) -> FeedPage:
    journal, count = asked.table.journal, asked.limits.feed_page
    return await feed.page_before(journal, asked.viewer, query.before, asked.position, count)


async def view_as(asked: Asked, query: ViewAs) -> SeenAs:
    asked.require_gm()
    viewer = PUBLIC
    if query.seat is not None:
        seat = asked.state.setup.seats.get(query.seat)
        if seat is None or seat.removed:
            raise Refused("not_found", "There is no such seat.")
        viewer = Viewer(query.seat, seat.role)
    state, position = await asked.table.shown_to(viewer)
    recent = await feed.latest(asked.table.journal, viewer, position, asked.limits.feed_page)
    return SeenAs(asked.table.referee.view(state, viewer), tuple(recent))


async def qr_code(asked: Asked, query: QrCode) -> Document:
    asked.require_gm()
    picture = io.BytesIO()
    segno.make_qr(query.text).save(picture, "svg", xmldecl=False, omitsize=True, light="#fff")
    return Document(picture.getvalue().decode())


async def pack_text(asked: Asked, query: PackText) -> Document:
    asked.require_gm()
    pack = without_retired(asked.state.setup.pack, asked.state.setup.retired)
    return Document(pack_file.write_pack(pack, query.format))


async def pack_schema(asked: Asked, query: PackSchema) -> dict[str, Any]:
    asked.require_gm()
    return pack_file.pack_schema(type(asked.state.setup.pack))


ANSWERS: dict[type, Callable[[Asked, Any], Awaitable[object]]] = {
    OlderFeed: older_feed,
    ViewAs: view_as,
    QrCode: qr_code,
    PackText: pack_text,
    PackSchema: pack_schema,
    Rehearse: rehearse,
    history.Replay: replay.replay,
    history.ListEvenings: replay.list_evenings,
    history.ListChapters: replay.list_chapters,
    history.Recap: recap.recap,
    history.RecapText: recap.recap_text,
    history.RecapTotals: recap.recap_totals,
}
_QUERY: json.Decoder[object] = json.Decoder(reduce(or_, ANSWERS))


def read_query(raw: Raw) -> object:
    return decode(_QUERY, raw)


async def answer(asked: Asked, query: object) -> object:
    return await ANSWERS[type(query)](asked, query)
