"""What the party sees from where it stands: squares, walls, creatures and the exact outline."""

from functools import cached_property

import numpy as np

from untold_protocol import limits
from untold_protocol.base import Square
from untold_protocol.walls import Outline
from untold_server.rules.table.maps.atlas import Atlas, Map
from untold_server.rules.table.maps.squares import SQUARE_FT
from untold_server.rules.table.reuse import reuse, reuse_latest
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.walls.floor import Floor, floor_of
from untold_server.rules.table.walls.grids import Flags, Indices, to_grid, to_rows
from untold_server.rules.table.walls.parts import Parts, Sighting
from untold_server.rules.table.walls.state import UNIT, Light, centre
from untold_server.rules.table.walls.vista import CRACK

RUNS_CUT = 400
"""Runs of squares along a row, over all eyes. The cost of the outlines goes by these."""


class Survey:
    def __init__(
        self, chart: Map, floor: Floor, eyes: tuple[Square, ...], torches: tuple[Light, ...]
    ) -> None:
        self.floor, shape = floor, floor.walls.shape
        self._eyes = [floor.eye(at) for at in eyes]
        self._masked = chart.dark or any(chart.fog)
        self._creatures: dict[Square, bool] = {}
        self.squares = np.zeros(shape, bool)
        for eye in self._eyes:
            self.squares |= eye.squares
        if chart.dark:
            lit = _lit(floor, [*chart.lights.values(), *torches], self.squares)
            for column, row in eyes:
                lit[row, column] = True
            self.squares &= lit
        self.squares &= ~to_grid(chart.fog, shape)
        self.rows = to_rows(self.squares)

    def sees(self, square: Square) -> bool:
        """A creature on this square."""
        if square not in self._creatures:
            self._creatures[square] = bool(self.rows[square[1]] >> square[0] & 1) and any(
                eye.vista.sees(centre(square)) for eye in self._eyes
            )
        return self._creatures[square]

    @cached_property
    def walls(self) -> dict[int, int]:
        """By each wall's index, its parts that are in sight."""
        return self.floor.walls.parts.by_wall([self._clear(eye.walls) for eye in self._eyes])

    def would_see(self, parts: Parts) -> dict[int, int]:
        """The same, for walls that are no longer there."""
        sightings = (parts.seen_from(eye.vista, eye.squares, CRACK) for eye in self._eyes)
        return parts.by_wall([self._clear(sighting) for sighting in sightings])

    @cached_property
    def outlines(self) -> dict[str, Outline]:
        """None at all, if cutting them to the fog or the light would take long."""
        clear = self.squares if self._masked else None
        if clear is not None and sum(_runs(eye.squares & clear) for eye in self._eyes) > RUNS_CUT:
            return {}
        return dict(sorted(eye.outline(clear) for eye in self._eyes))

    def _clear(self, sighting: Sighting) -> Indices:
        parts, squares = sighting
        return parts[self.squares.ravel()[squares]]


def _runs(squares: Flags) -> int:
    return int(np.count_nonzero(np.diff(squares, axis=1, prepend=False) & squares))


def survey_of(state: AnyState, chart: Map, only: Square | None = None) -> Survey:
    """Of the shown map, by the whole party or from `only` one square."""
    cast, atlas = state.play.characters, state.setup.atlas
    torches = _torches(cast, atlas) if chart.dark else ()
    floor = floor_of(chart, state.play.vision.doors)
    if only:
        return Survey(chart, floor, (only,), torches)
    return _survey(chart, floor, _eyes(cast, atlas), torches)


@reuse_latest
def _survey(
    chart: Map, floor: Floor, eyes: tuple[Square, ...], torches: tuple[Light, ...]
) -> Survey:
    return Survey(chart, floor, eyes, torches)


def _tokens(cast: dict[str, Character], atlas: Atlas) -> list[tuple[Character, Square]]:
    chart = atlas.maps[atlas.shown or ""]
    return [
        (each, chart.fitted(each.at, atlas.token(each.id).size))
        for each in cast.values()
        if each.at and each.map == atlas.shown and not each.offstage
    ]


@reuse
def _eyes(cast: dict[str, Character], atlas: Atlas) -> tuple[Square, ...]:
    party = {key: each for key, each in cast.items() if each.side == "party"}
    return tuple(dict.fromkeys(at for _, at in _tokens(party, atlas)))[: limits.EYES]


@reuse
def _torches(cast: dict[str, Character], atlas: Atlas) -> tuple[Light, ...]:
    bearers = {key: each for key, each in cast.items() if atlas.token(key).light_ft}
    return tuple(Light(centre(at), atlas.token(c.id).light_ft) for c, at in _tokens(bearers, atlas))


def _lit(floor: Floor, lights: list[Light], wanted: Flags) -> Flags:
    """A light reaches a round patch of squares, as far as it has a line."""
    lit = np.zeros_like(wanted)
    for light in lights:
        radius = light.feet * UNIT // SQUARE_FT + UNIT // 2
        left, top = (max(middle - radius, 0) // UNIT for middle in light.at)
        right, bottom = ((middle + radius) // UNIT + 1 for middle in light.at)
        if (wanted[top:bottom, left:right] & ~lit[top:bottom, left:right]).any():
            patch, squares = floor.vista(light.at, radius).disc(wanted.shape, radius)
            lit[patch] |= squares
    return lit
