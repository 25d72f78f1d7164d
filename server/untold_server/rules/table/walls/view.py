"""What a viewer may know of the walls. A GM gets them all, and the rest get the party's memory."""

from functools import lru_cache
from typing import NamedTuple

from untold_protocol import limits
from untold_protocol.walls import LightView, WallKind, WallView
from untold_server.rules.table.reuse import reuse, reuse_latest
from untold_server.rules.table.walls.joining import joined, point
from untold_server.rules.table.walls.state import (
    DOORS,
    DoorState,
    Glimpse,
    Light,
    Wall,
    in_squares,
)


class Stretch(NamedTuple):
    name: str
    wall: Wall
    view: WallView


@reuse_latest
def all_walls(walls: dict[str, Wall], doors: dict[str, DoorState]) -> dict[str, WallView]:
    return {key: _wall_view(wall, doors.get(key)) for key, wall in walls.items()}


@reuse
def _wall_view(wall: Wall, state: DoorState | None) -> WallView:
    ends, is_door = (in_squares(wall.start), in_squares(wall.end)), wall.kind in DOORS
    if not is_door:
        return WallView(*ends, wall.kind)
    return WallView(*ends, wall.kind, state == "open", state == "locked")


@reuse
def all_lights(lights: dict[str, Light]) -> dict[str, LightView]:
    return {key: LightView(in_squares(light.at), light.feet) for key, light in lights.items()}


@reuse_latest
def known_walls(glimpses: dict[str, Glimpse]) -> dict[str, WallView]:
    """Merged, sorted and named by shape alone, so that a secret door is a wall in every byte."""
    found = {name: view for name, _, view in _stretches(glimpses)}
    for glimpse in sorted((g for g in glimpses.values() if g.door), key=lambda g: g.id):
        ends = in_squares(glimpse.wall.start), in_squares(glimpse.wall.end)
        found[glimpse.id] = WallView(*ends, "door", glimpse.door == "open")
    return found


def known_plan(glimpses: dict[str, Glimpse]) -> dict[str, Wall]:
    """The walls and windows, without the doors."""
    return {name: wall for name, wall, _ in _stretches(glimpses)}


@reuse_latest
def _stretches(glimpses: dict[str, Glimpse]) -> list[Stretch]:
    return list(map(_named, *joined(glimpses.values())))


@lru_cache(2 * limits.WALLS)
def _named(window: int, first: int, last: int) -> Stretch:
    """The same shape is the same object, so that a diff passes over it."""
    kind: WallKind = "window" if window else "wall"
    start, end = point(first), point(last)
    name = f"{kind[:2]}{start[0]}_{start[1]}_{end[0]}_{end[1]}"
    return Stretch(name, Wall(start, end, kind), WallView(in_squares(start), in_squares(end), kind))
