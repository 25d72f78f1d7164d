"""A drawn map's walls, read off its plan.

They run a little way inside the masonry, so that the party sees the stones that stop it.
"""

from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from untold_protocol.walls import FloorPlan, LightSpec, WallSpec
from untold_server.painting.drawing import Drawing

INSET = 0.25
FIRELIGHT_FT = 25


def floor_plan(drawing: Drawing) -> FloorPlan:
    def squares(letter: str) -> list[tuple[int, int]]:
        rows = enumerate(drawing.plan)
        return [(x, y) for y, row in rows for x, found in enumerate(row) if found == letter]

    def joined(letter: str) -> BaseGeometry:
        return shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in squares(letter)])

    masonry = joined("#").buffer(-INSET, join_style="mitre").simplify(0)
    rings = (
        shapely.get_coordinates(ring).tolist()
        for ring in shapely.get_rings(shapely.get_parts(masonry))
    )
    walls = [WallSpec((a[0], a[1]), (b[0], b[1])) for ring in rings for a, b in pairwise(ring)]
    for doorway in shapely.get_parts(joined("+")):
        # Each is in a wall that runs north and south.
        left, top, _, bottom = doorway.bounds
        walls.append(WallSpec((left + INSET, top - INSET), (left + INSET, bottom + INSET), "door"))
    lights = (LightSpec((x + 0.5, y + 0.5), FIRELIGHT_FT) for x, y in squares("f"))
    return FloorPlan(tuple(walls), tuple(lights))
