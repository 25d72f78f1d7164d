"""The demo tables' maps, which are painted when the demo starts."""

from itertools import cycle

import anyio.to_thread

from untold_protocol.base import Square
from untold_protocol.commands import Command
from untold_protocol.limits import Limits
from untold_protocol.maps import Grid, Place, ShowMap
from untold_server.demo.maps.plans import CRYPT, DEN, Painting
from untold_server.live.pictures.encoding import cut
from untold_server.live.pictures.jobs import Processed
from untold_server.live.pictures.uploads import Upload
from untold_server.live.table.loop import LiveTable
from untold_server.painting.ground import SQUARE_PX
from untold_server.painting.painter import paint
from untold_server.painting.walls import floor_plan
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import HOST, AnyState

__all__ = ["CRYPT", "DEN", "Painting", "lay_out"]

RANKS = (0, 1, -1, 2, -2, 3, -3)
"""Rows from the middle of the front, in the order that they fill."""


async def lay_out(table: LiveTable, painting: Painting) -> None:
    """Shows the map, with everyone who is on stage on it."""
    processed = await anyio.to_thread.run_sync(_developed, painting)
    key = await Upload(table, HOST, "demo map", Limits()).keep_map(
        painting.drawing.name, processed, True
    )
    places = [Place(who, key, at) for who, at in _places(table.state, painting).items()]
    commands: list[Command] = [ShowMap(key), *places]
    for number, command in enumerate(commands):
        await table.run(HOST, command, f"demo map {number}")


def _developed(painting: Painting) -> Processed:
    image = paint(painting.drawing)
    return Processed(
        cut(image), *image.size, Grid(SQUARE_PX, 0, 0), plan=floor_plan(painting.drawing)
    )


def _places(state: AnyState, painting: Painting) -> dict[str, Square]:
    """The two sides face each other, so that a first attack is in range."""
    cast = on_stage(state).values()
    column, row = painting.front
    friends = [c.id for c in cast if c.side != "foe"]
    foes = [c.id for c in cast if c.side == "foe" and not c.hidden]
    lurking = [c.id for c in cast if c.side == "foe" and c.hidden]
    return {
        **dict(zip(friends, cycle((column, row + rank) for rank in RANKS))),
        **dict(zip(foes, cycle((column + 1, row + rank) for rank in RANKS))),
        **dict(zip(lurking, cycle(painting.cover))),
    }
