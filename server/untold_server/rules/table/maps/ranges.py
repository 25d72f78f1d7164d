"""Range and line of sight. With no map, everyone is in range and nothing is in the way."""

from itertools import compress, product

import numpy as np

from untold_protocol.base import Square
from untold_protocol.views import Refusal
from untold_server.rules.table.maps.squares import SQUARE_FT, apart_ft, box_of, position
from untold_server.rules.table.reuse import reuse_while
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.surroundings import surroundings
from untold_server.rules.table.walls.floor import Floor, body, floor_of
from untold_server.rules.table.walls.paths import knowledge
from untold_server.rules.table.walls.state import UNIT, centre


def has_line(state: AnyState, a: Character, b: Character) -> bool:
    """Whether nothing that stops sight stands between them."""
    chart = state.setup.atlas.walled()
    if (
        chart is None
        or (here := position(state, a)) is None
        or (there := position(state, b)) is None
    ):
        return True
    floor, token = floor_of(chart, state.play.vision.doors), state.setup.atlas.token
    ends = body(floor, here, token(a.id).size), body(floor, there, token(b.id).size)
    return _any_line(floor, *sorted(ends, key=len))


def has_line_to_square(state: AnyState, character: Character, square: Square) -> bool:
    """One of the party must also see it, or trying would find the walls in fog and darkness."""
    chart, here = state.setup.atlas.walled(), position(state, character)
    if chart is None or here is None or not chart.holds(square):
        return True
    if character.side == "party" and not state.play.vision.squares[square[1]] >> square[0] & 1:
        return False
    floor = floor_of(chart, state.play.vision.doors)
    return _any_line(floor, body(floor, here, state.setup.atlas.token(character.id).size), [square])


def _any_line(floor: Floor, eyes: list[Square], squares: list[Square]) -> bool:
    """A large creature looks from its first square and its last."""
    vistas = (floor.vista(centre(eye)) for eye in dict.fromkeys((eyes[0], eyes[-1])))
    return any(vista.sees(centre(square)) for vista in vistas for square in squares)


def reaches(state: AnyState, actor: Character, target: Character, reach_ft: int | None) -> bool:
    """Near enough, and with a line. A reach of None has no limit."""
    near = reach_ft is None or (apart_ft(state, actor, target) or 0) <= reach_ft
    return near and has_line(state, actor, target)


@reuse_while(surroundings)
def beyond_reach(state: AnyState, actor: Character, reach_ft: int | None) -> frozenset[str]:
    """All on stage of whom `reaches` is false, at a small part of the cost of asking for each."""
    if (here := position(state, actor)) is None:
        return frozenset()
    boxes, far = _boxes(state), set()
    if reach_ft is not None:
        steps, extra = reach_ft // SQUARE_FT, state.setup.atlas.token(actor.id).size - 1
        left, top = here[0] - steps, here[1] - steps
        right, bottom = here[0] + extra + steps, here[1] + extra + steps
        far = {
            key
            for key, x0, y0, x1, y1 in boxes
            if x0 > right or x1 < left or y0 > bottom or y1 < top
        }
    if state.setup.atlas.walled():
        near = [other for key, other in on_stage(state).items() if key not in far]
        far.update(other.id for other in near if not has_line(state, actor, other))
    return frozenset(far)


@reuse_while(surroundings)
def _boxes(state: AnyState) -> list[tuple[str, int, int, int, int]]:
    """The first and the last square of each character that is on the shown map."""
    stage, atlas = on_stage(state), state.setup.atlas
    return [(key, *box) for key, each in stage.items() if (box := box_of(each, atlas))]


def cannot_reach(
    state: AnyState, actor: Character, target: Character, reach_ft: int | None, means: str
) -> Refusal | None:
    """Why not, for the action or card named `means`."""
    feet = apart_ft(state, actor, target) or 0
    if reach_ft is not None and feet > reach_ft:
        message = f"{target.known_as} is {feet} ft away, and {means} reaches {reach_ft} ft."
        return Refusal("out_of_range", message)
    if not has_line(state, actor, target):
        message = f"A wall or a door stands between {actor.known_as} and {target.known_as}."
        return Refusal("no_line_of_sight", message)
    return None


def squares_within(
    state: AnyState, origin: Square, feet: int, as_known: bool = False
) -> list[Square]:
    """The squares of the shown map that are this near to `origin`, and have a line to it.

    `as_known` goes by the walls that the party knows, as a player's preview must.
    """
    atlas, steps = state.setup.atlas, feet // SQUARE_FT
    if atlas.shown is None:
        return []
    chart = atlas.maps[atlas.shown]
    left, top = chart.nearest((origin[0] - steps, origin[1] - steps))
    right, bottom = chart.nearest((origin[0] + steps, origin[1] + steps))
    squares = list(product(range(left, right + 1), range(top, bottom + 1)))
    if not chart.vision or not chart.holds(origin):
        return squares
    vista = knowledge(state, chart, not as_known).floor.vista(centre(origin))
    return list(compress(squares, vista.sees_each((np.array(squares) + 0.5) * UNIT)))
