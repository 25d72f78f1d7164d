"""What a viewer may know of the walls. A GM gets them all, and the rest get the party's memory."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap
from math import gcd

from untold_protocol import limits
from untold_protocol.walls import LightView, WallKind, WallView
from untold_server.rules.table.reuse import reuse, reuse_latest
from untold_server.rules.table.walls.parts import stretches
from untold_server.rules.table.walls.state import (
    DOORS,
    DoorState,
    Glimpse,
    Light,
    Point,
    Wall,
    in_squares,
    on_line,
)

Stretch = tuple[WallKind, tuple[int, int, int], Point, Point]
"""Its kind, the line that it lies on, and its ends in order."""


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
    found = {key: _wall_view(wall, None) for key, wall in known_plan(glimpses).items()}
    for glimpse in sorted((g for g in glimpses.values() if g.door), key=lambda g: g.id):
        ends = in_squares(glimpse.wall.start), in_squares(glimpse.wall.end)
        found[glimpse.id] = WallView(*ends, "door", glimpse.door == "open")
    return found


@reuse_latest
def known_plan(glimpses: dict[str, Glimpse]) -> dict[str, Wall]:
    """The walls and windows, without the doors."""
    seen = [each for glimpse in glimpses.values() if not glimpse.door for each in _seen(glimpse)]
    return dict(starmap(_named, _straightened(_merged(sorted(seen)))))


@lru_cache(2 * limits.WALLS)
def _named(kind: WallKind, start: Point, end: Point) -> tuple[str, Wall]:
    """The same shape is the same object, so that a diff passes over it."""
    return f"{kind[:2]}{start[0]}_{start[1]}_{end[0]}_{end[1]}", Wall(start, end, kind)


@reuse
def _seen(glimpse: Glimpse) -> list[Stretch]:
    wall = glimpse.wall
    (x, y), (to_x, to_y) = sorted((wall.start, wall.end))
    step = gcd(to_x - x, to_y - y)
    across, down = (to_x - x) // step, (to_y - y) // step
    kind: WallKind = "window" if wall.kind == "window" else "wall"
    line = across, down, x * down - y * across
    return [(kind, line, min(ends), max(ends)) for ends in stretches(wall, int(glimpse.parts, 16))]


def _merged(in_order: Iterable[Stretch]) -> list[tuple[WallKind, Point, Point]]:
    merged: list[tuple[WallKind, Point, Point]] = []
    last = None
    for kind, line, start, end in in_order:
        if last == (kind, line) and start <= merged[-1][2]:
            merged[-1] = kind, merged[-1][1], max(end, merged[-1][2])
        else:
            merged.append((kind, start, end))
        last = kind, line
    return merged


def _straightened(
    pieces: list[tuple[WallKind, Point, Point]],
) -> list[tuple[WallKind, Point, Point]]:
    """A slanting wall that was cut is out of line by the rounding of the cut."""
    joined: list[tuple[WallKind, Point, Point]] = []
    ending: dict[tuple[WallKind, Point], list[int]] = {}
    for kind, start, end in sorted(pieces):
        if start[0] != end[0] and start[1] != end[1]:
            index = len(joined)
            if earlier := ending.get((kind, start), []):
                index = next((n for n in earlier if on_line(start, joined[n][1], end)), index)
            ending.setdefault((kind, end), []).append(index)
            if index < len(joined):
                earlier.remove(index)
                joined[index] = kind, joined[index][1], end
                continue
        joined.append((kind, start, end))
    return joined
