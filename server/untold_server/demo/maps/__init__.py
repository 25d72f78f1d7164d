"""The demo tables' maps, which are painted when the demo starts."""

from itertools import cycle

import anyio.to_thread

from untold_protocol.client import Client
from untold_protocol.limits import Limits
from untold_protocol.maps import Grid, ShowMap
from untold_server.demo.maps.plans import CRYPT, DEN, Painting
from untold_server.live.pictures.jobs import Processed
from untold_server.live.pictures.tiles import cut
from untold_server.live.pictures.uploads import Upload
from untold_server.live.table.loop import LiveTable
from untold_server.painting.ground import SQUARE_PX
from untold_server.painting.painter import paint
from untold_server.painting.walls import floor_plan
from untold_server.rules.table.state import HOST

__all__ = ["CRYPT", "DEN", "Painting", "line_up", "show"]

RANKS = (0, 1, -1, 2, -2, 3, -3)
"""Rows from the middle of the front, in the order that they fill."""


async def show(table: LiveTable, painting: Painting) -> None:
    processed = await anyio.to_thread.run_sync(_developed, painting)
    key = await Upload(table, HOST, "demo map", Limits()).keep_map(
        painting.drawing.name, processed, True
    )
    await table.run(HOST, ShowMap(key), "demo map shown")


async def line_up(gm: Client, painting: Painting) -> None:
    """The two sides face each other, so that a first attack is in range."""
    cast = gm.view["characters"].items()
    column, row = painting.front
    friends = [who for who, c in cast if c["side"] != "foe"]
    foes = [who for who, c in cast if c["side"] == "foe" and not c.get("hidden")]
    lurking = [who for who, c in cast if c["side"] == "foe" and c.get("hidden")]
    for who, at in (
        *zip(friends, cycle((column, row + rank) for rank in RANKS)),
        *zip(foes, cycle((column + 1, row + rank) for rank in RANKS)),
        *zip(lurking, cycle(painting.cover)),
    ):
        await gm.do("place", character=who, map=gm.view["atlas"]["shown"], at=at)


def _developed(painting: Painting) -> Processed:
    image = paint(painting.drawing)
    return Processed(
        cut(image), *image.size, Grid(SQUARE_PX, 0, 0), plan=floor_plan(painting.drawing)
    )
