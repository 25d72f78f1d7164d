"""Range and line of sight. With no map, everyone is in range and nothing is in the way."""

from itertools import product

from untold_protocol.base import Square
from untold_protocol.views import Refusal
from untold_server.rules.table.maps.squares import SQUARE_FT, apart_ft
from untold_server.rules.table.state import AnyState, Character


def has_line(state: AnyState, a: Character, b: Character) -> bool:
    """Whether nothing that stops sight stands between them."""
    return True


def has_line_to_square(state: AnyState, character: Character, square: Square) -> bool:
    return True


def reaches(state: AnyState, actor: Character, target: Character, reach_ft: int | None) -> bool:
    """Near enough, and with a line. A reach of None has no limit."""
    near = reach_ft is None or (apart_ft(state, actor, target) or 0) <= reach_ft
    return near and has_line(state, actor, target)


def cannot_reach(
    state: AnyState, actor: Character, target: Character, reach_ft: int | None, means: str
) -> Refusal | None:
    """Why not, for the action or card named `means`."""
    if reaches(state, actor, target, reach_ft):
        return None
    away = f"{target.known_as} is {apart_ft(state, actor, target)} ft away"
    return Refusal("out_of_range", f"{away}, and {means} reaches {reach_ft} ft.")


def squares_within(state: AnyState, origin: Square, feet: int) -> list[Square]:
    """The squares of the shown map that are this near to `origin`, and have a line to it."""
    atlas, steps = state.setup.atlas, feet // SQUARE_FT
    if atlas.shown is None:
        return []
    chart = atlas.maps[atlas.shown]
    left, top = chart.nearest((origin[0] - steps, origin[1] - steps))
    right, bottom = chart.nearest((origin[0] + steps, origin[1] + steps))
    return list(product(range(left, right + 1), range(top, bottom + 1)))
