"""Where a proposed command is aimed, in words for the GM."""

from collections.abc import Sequence

from untold_protocol.base import Square
from untold_protocol.effects import Area
from untold_server.rules.effects.areas import covered, standing_in
from untold_server.rules.table.maps.moves import STROLL_FT, plan_route
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.state import AnyState


def how_far(state: AnyState, who: str, to: Square, leaps: bool = False) -> str:
    route, _ = plan_route(state, True, state.play.characters[who], to, STROLL_FT, "", leaps)
    return f" {route.feet} ft"


def on_whom(
    state: AnyState, who: str, named: Sequence[str | None], area: Area | None, to: Square | None
) -> str:
    cast, keys = state.play.characters, [key for key in named if key and key != who]
    if area and not keys and position(state, cast[who]):
        keys = [
            c.id for c in standing_in(state, cast[who], area, covered(state, cast[who], area, to))
        ]
    return f" on {', '.join(cast[key].name for key in keys)}" if keys else ""
