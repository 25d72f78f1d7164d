"""The answers to the map's queries. A player's go by what the party knows of the walls."""

import numpy as np

from untold_protocol import measuring
from untold_protocol.base import Square
from untold_server.rules.table.maps.moves import plan_route
from untold_server.rules.table.maps.ranges import has_line, squares_within
from untold_server.rules.table.maps.squares import (
    SQUARE_FT,
    distance_ft,
    off_map,
    position,
    steps_between,
)
from untold_server.rules.table.refusal import Refused, insist, not_found
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.walls.grids import to_grid, to_rows
from untold_server.rules.table.walls.paths import knowledge


def reach(state: AnyState, sight: Sight, query: measuring.AskReach) -> measuring.Reachable:
    character, (x, y) = _mover(state, sight, query.character)
    chart, steps = state.setup.atlas.maps[character.map or ""], query.reach_ft // SQUARE_FT
    squares = np.zeros((chart.rows, chart.columns), bool)
    if not chart.vision:
        squares[max(y - steps, 0) : y + steps + 1, max(x - steps, 0) : x + steps + 1] = True
    elif query.leaps:
        for column, row in squares_within(state, (x, y), query.reach_ft, as_known=not sight.gm):
            squares[row, column] = True
        if character.side == "party":
            squares &= to_grid(state.play.vision.squares, (chart.rows, chart.columns))
    else:
        rows = knowledge(state, chart, sight.gm).floor.steps.within((x, y), steps)
        squares = to_grid(rows, (chart.rows, chart.columns))
    return measuring.Reachable(tuple(f"{row:x}" for row in to_rows(squares)))


def route(state: AnyState, sight: Sight, query: measuring.AskRoute) -> measuring.PlannedRoute:
    character, here = _mover(state, sight, query.character)
    insist(off_map(state, character, query.to))
    way, refusal = plan_route(
        state, sight.gm, character, query.to, query.reach_ft, "this move", query.leaps
    )
    return measuring.PlannedRoute((here, *way.via, way.to), way.feet, refusal)


def measure(state: AnyState, sight: Sight, query: measuring.Measure) -> measuring.Measures:
    start, cast = query.start, state.play.characters
    gaps = (steps_between(start.at, start.size, end.at, end.size) for end in query.ends)
    no_line = []
    if start.id in sight.seen:
        seen = (end.id for end in query.ends if end.id and end.id in sight.seen)
        no_line = [key for key in seen if not has_line(state, cast[start.id], cast[key])]
    return measuring.Measures(tuple(distance_ft((0, 0), gap) for gap in gaps), tuple(no_line))


def _mover(state: AnyState, sight: Sight, key: str) -> tuple[Character, Square]:
    if key not in sight.seen:
        raise not_found("character")
    character = state.play.characters[key]
    if key not in sight.controlled:
        raise Refused("forbidden", f"{character.known_as} is not yours to play.")
    if (here := position(state, character)) is None:
        raise Refused("no_square", f"{character.known_as} is not on the map.")
    return character, here
