"""One square's view of the map, as the party's sight needs it: squares, walls and an outline."""

from hashlib import blake2s

import numpy as np
import shapely

from untold_protocol.walls import Outline
from untold_server.rules.table.walls.grids import Flags, Floats
from untold_server.rules.table.walls.parts import Parts
from untold_server.rules.table.walls.state import UNIT
from untold_server.rules.table.walls.vista import Vista, without_straights

ROUNDING = 0.5137
"""Walls on the grid cast shadows that end on tidy fractions. This is none, so no tie is rounded."""


class Eye:
    def __init__(self, vista: Vista, parts: Parts, shape: tuple[int, int]) -> None:
        self.vista = vista
        self.squares = np.zeros(shape, bool)
        patch, seen = vista.squares(shape)
        self.squares[patch] = seen
        self.walls = parts.seen_from(vista, self.squares)
        self._drawn: tuple[bytes, tuple[str, Outline]] | None = None

    def outline(self, clear: Flags | None) -> tuple[str, Outline]:
        """With a name made from its shape, which does not say whose it is.

        It is cut to the `clear` squares, or it would trace the walls in fog and darkness.
        """
        mask = None if clear is None else self.squares & clear
        key = b"" if mask is None else np.packbits(mask).tobytes()
        if self._drawn is None or self._drawn[0] != key:
            corners = self.vista.corners
            rings = [_hundredths(r) for r in ([corners] if mask is None else _cut(corners, mask))]
            name = blake2s(repr(rings).encode(), digest_size=5).hexdigest()
            self._drawn = key, (name, tuple(rings))
        return self._drawn[1]


def _cut(corners: Floats, squares: Flags) -> list[Floats]:
    if len(corners) < 3:
        return []
    row, edge = np.nonzero(np.diff(squares, axis=1, prepend=False, append=False))
    top, left, right = row[::2] * UNIT, edge[::2] * UNIT, edge[1::2] * UNIT
    allowed = shapely.union_all(shapely.box(left, top, right, top + UNIT))
    seen = shapely.intersection(shapely.Polygon(corners).buffer(0), allowed)
    pieces = shapely.get_parts(shapely.normalize(seen))
    rings = shapely.get_rings(pieces[shapely.area(pieces) > 100])
    return [without_straights(shapely.get_coordinates(ring)[:-1]) for ring in rings]


def _hundredths(ring: Floats) -> tuple[int, ...]:
    return tuple(np.floor(ring.ravel() * (100 / UNIT) + ROUNDING).astype(int).tolist())
