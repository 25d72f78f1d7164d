"""The GET route for tiles and portraits. Knowing a picture's name is the right to see it."""

import re
from http import HTTPStatus

from untold_server.live.node.tables import TableManager
from untold_server.live.pictures.blobs import portrait_blob
from untold_server.net.http import Page, plain
from untold_server.rules.table.maps.atlas import Picture
from untold_server.rules.table.state import HOST, AnyState

KEPT_BY_THE_BROWSER = "private, max-age=31536000, immutable"
_PATH = re.compile(r"([\w-]{1,64})/([0-9a-f]{32})(?:/([\w.~-]+))?", re.ASCII)


async def get(manager: TableManager, path: str) -> Page | None:
    """`TABLE/PORTRAIT`, or `TABLE/PICTURE/TILE`."""
    if not (parts := _PATH.fullmatch(path)):
        return None
    table, picture, tile = parts.groups()
    try:
        if tile:
            image = await _tile(manager, table, picture, tile)
        else:
            image = await manager.store.get_blob(table, portrait_blob(picture))
    except Exception as error:
        refusal = manager.monitor.explain(error)
        missing = refusal.code == "not_found"
        return None if missing else plain(HTTPStatus.SERVICE_UNAVAILABLE, refusal.message)
    return Page(image, "image/webp", KEPT_BY_THE_BROWSER) if image else None


async def _tile(manager: TableManager, table_id: str, picture_id: str, tile: str) -> bytes | None:
    table = manager.table(table_id)
    # A crowd fetches every tile at once, and must not queue in front of the table's commands.
    picture = _picture_in(table.state, picture_id) if table.loaded else None
    if picture is None:
        state, _ = await table.shown_to(HOST)
        picture = _picture_in(state, picture_id)
    return await manager.pictures.tile(table_id, picture, tile) if picture else None


def _picture_in(state: AnyState, picture_id: str) -> Picture | None:
    pictures = (chart.picture for chart in state.setup.atlas.maps.values())
    return next((picture for picture in pictures if picture and picture.id == picture_id), None)
