"""Where to walk: round the walls, to a free square from which someone is in reach."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import dist
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from untold_protocol.base import Square
from untold_server.rules.table.maps.squares import SQUARE_FT, position
from untold_server.rules.table.state import Character
from untold_server.rules.table.walls.floor import floor_of
from untold_server.rules.table.walls.state import centre
from untold_server.rules.table.walls.steps import Steps
from untold_server.rules.tactics.field import Field

FARTHEST_STEPS = 120
"""A longer way is not looked for."""
SQUARES_TRIED = 600
TARGETS_TRIED = 3
NEARBY_FT = 15
"""With no room beside its quarry, a creature waits this near."""


class Way(NamedTuple):
    to: Square
    feet: int


def way_to(
    field: Field, target: Character, reach_ft: int | None, most_ft: int = FARTHEST_STEPS * SQUARE_FT
) -> Way | None:
    """The shortest. There is none without a map, or if walls or a crowd leave none."""
    state, me, atlas = field.state, field.me, field.state.setup.atlas
    here, there = position(state, me), position(state, target)
    if here is None or there is None:
        return None
    if reach_ft is not None and field.apart_ft(me, target) > reach_ft + most_ft:
        return None
    chart, size = atlas.maps[me.map or ""], atlas.token(me.id).size
    reach = FARTHEST_STEPS if reach_ft is None else reach_ft // SQUARE_FT
    before, after = reach + size - 1, reach + atlas.token(target.id).size - 1
    left, top = chart.fitted((there[0] - before, there[1] - before), size)
    right, bottom = chart.fitted((there[0] + after, there[1] + after), size)
    near = [0] * top + [(2 << right) - (1 << left)] * (bottom - top + 1)
    vista = floor_of(chart, state.play.vision.doors).vista(centre(there)) if chart.vision else None
    tried = 0
    for steps, squares in _steps(field).nearest(here, near, most_ft // SQUARE_FT):
        for at in sorted(squares, key=lambda at: dist(at, here) + dist(at, there)):
            if not _is_free(field, at):
                continue
            # The target's own view rules most squares out, with no new one to work out.
            if not vista or (vista.sees(centre(at)) and field.has_line(moved(me, at), target)):
                return Way(at, steps * SQUARE_FT)
        if (tried := tried + len(squares)) > SQUARES_TRIED:
            return way_to(field, target, SQUARE_FT, most_ft) if reach > 1 else None
    return None


def way_into_the_fight(field: Field, reach_ft: int | None) -> Way | None:
    """To one of the nearest enemies or, for one of the party who knows of none, to the unknown."""
    if not field.quarry:
        return _way_to_the_unexplored(field)
    for feet in (reach_ft, NEARBY_FT):
        ways = (way_to(field, other, feet) for other in nearest_first(field, field.quarry))
        if way := min(filter(None, ways), key=lambda way: way.feet, default=None):
            return way if way.feet else None
    return None


def nearest_first(field: Field, others: Iterable[Character]) -> list[Character]:
    """The few that are worth finding a way to."""
    here = field.me.at or (0, 0)
    return sorted(others, key=lambda other: dist(other.at or here, here))[:TARGETS_TRIED]


def part_of(field: Field, way: Way, feet: int) -> Square | None:
    """The farthest free square along the way that a move of this length gets to."""
    if way.feet <= feet:
        return way.to
    here = position(field.state, field.me)
    path = _steps(field).path(here, way.to, way.feet // SQUARE_FT) if here else None
    walked = (path or [])[1 : feet // SQUARE_FT + 1]
    return next((at for at in reversed(walked) if _is_free(field, at)), None)


def moved(character: Character, at: Square) -> Character:
    return replace(character, at=at)


def _way_to_the_unexplored(field: Field) -> Way | None:
    state, chart = field.state, field.state.setup.atlas.walled()
    here = position(state, field.me)
    if chart is None or here is None or field.me.side != "party":
        return None
    explored = state.play.vision.of(field.me.map or "").squares
    unexplored = [~row & (1 << chart.columns) - 1 for row in explored]
    for steps, squares in _steps(field).nearest(here, unexplored, FARTHEST_STEPS):
        if free := [at for at in squares if at != here and _is_free(field, at)]:
            return Way(free[0], steps * SQUARE_FT)
    return None


def _is_free(field: Field, at: Square) -> bool:
    atlas = field.state.setup.atlas
    size = atlas.token(field.me.id).size
    if size == 1:
        return at not in field.taken
    filled = product(range(at[0], at[0] + size), range(at[1], at[1] + size))
    return atlas.maps[field.me.map or ""].fitted(at, size) == at and field.taken.isdisjoint(filled)


def _steps(field: Field) -> Steps:
    state = field.state
    chart = state.setup.atlas.maps[field.me.map or ""]
    if chart.vision:
        return floor_of(chart, state.play.vision.doors).steps
    return _open_ground(chart.columns, chart.rows)


@lru_cache(maxsize=16)
def _open_ground(columns: int, rows: int) -> Steps:
    return Steps(np.empty((0, 4)), columns, rows)
