"""The way from square to square. A GM plans by the walls, and a player by those the party knows."""

from typing import NamedTuple

import numpy as np

from untold_protocol.base import Square
from untold_protocol.walls import WallKind
from untold_server.rules.table.maps.atlas import Map
from untold_server.rules.table.reuse import reuse_latest
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.walls.floor import Floor, Walls, floor_of
from untold_server.rules.table.walls.state import Glimpse, Wall, centre
from untold_server.rules.table.walls.view import known_plan

OBSTACLES: dict[WallKind, str] = {
    "wall": "A wall",
    "door": "A closed door",
    "secret_door": "A secret door",
    "window": "A window",
}


class Knowledge(NamedTuple):
    floor: Floor
    explored: tuple[int, ...] | None = None

    def path(self, start: Square, end: Square, most: int) -> list[Square] | None:
        """Over known ground if that will do: a short cut through the unknown seldom is one."""
        steps = self.floor.steps
        known = self.explored and steps.path(start, end, most, among=self.explored)
        return known or steps.path(start, end, most)

    def obstacle(self, start: Square, end: Square) -> str:
        """The first thing on the straight line."""
        walls, eye = self.floor.walls, np.array(centre(start))
        (x, y), (ax, ay, bx, by) = centre(end) - eye, (walls.ends - np.tile(eye, 2)).T
        with np.errstate(all="ignore"):
            share = (ax * by - ay * bx) / (x * (by - ay) - y * (bx - ax))
        met = self.floor.solid & ((x * ay - y * ax) * (x * by - y * bx) <= 0) & (share > 0)
        if not (met & (share <= 1)).any():
            return OBSTACLES["wall"]
        return OBSTACLES[walls.by_id[walls.ids[np.argmin(np.where(met, share, 2))]].kind]


def knowledge(state: AnyState, chart: Map, gm: bool) -> Knowledge:
    """Of the shown map."""
    if gm:
        return Knowledge(floor_of(chart, state.play.vision.doors))
    known = state.play.vision.of(state.setup.atlas.shown or "")
    return Knowledge(_known_floor(known.glimpses, chart.columns, chart.rows), known.squares)


@reuse_latest
def _known_floor(glimpses: dict[str, Glimpse], columns: int, rows: int) -> Floor:
    return Floor(Walls(known_walls(glimpses), columns, rows), {})


@reuse_latest
def known_walls(glimpses: dict[str, Glimpse]) -> dict[str, Wall]:
    """With the doors that were shut when the party last saw them."""
    doors = {
        g.id: Wall(g.wall.start, g.wall.end, "door")
        for g in glimpses.values()
        if g.door == "closed"
    }
    return known_plan(glimpses) | doors
