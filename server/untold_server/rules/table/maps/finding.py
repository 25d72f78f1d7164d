"""Looking a map up for a command, and changing it for an event."""

from typing import Any

from msgspec.structs import replace

from untold_protocol.base import Square
from untold_server.rules.table.maps.atlas import Map
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState


def find_map(ruling: AnyRuling, key: str, *squares: Square) -> Map:
    """The map, which must hold each of these squares."""
    chart = ruling.state.setup.atlas.maps.get(key)
    if chart is None or chart.retired:
        raise not_found("map")
    if not all(chart.holds(square) for square in squares):
        size = f"{chart.columns} by {chart.rows} squares"
        raise Refused("out_of_range", f"That is off the map, which is {size}.")
    return chart


def changed_map(state: AnyState, key: str, **changes: Any) -> AnyState:
    atlas = state.setup.atlas
    return state.with_setup(atlas=atlas.with_map(key, replace(atlas.maps[key], **changes)))
