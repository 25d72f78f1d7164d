"""The GM's walls and lights. They are setup, so the feed and undo know nothing of them."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import dist
from typing import TypeVar

from msgspec.structs import replace

from untold_protocol import limits, walls
from untold_protocol.walls import FloorPlan, LightSpec, Position, WallSpec
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.atlas import Map
from untold_server.rules.table.maps.finding import changed_map, find_map
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.walls.doors import DoorsLocked
from untold_server.rules.table.walls.state import (
    DOORS,
    UNIT,
    Light,
    Point,
    Wall,
    in_squares,
    on_line,
)

Thing = TypeVar("Thing")


class WallsChanged(TableEvent, frozen=True, tag="walls_changed"):
    """A whole edit at once, so that the party never sees through a wall that is half moved."""

    map: str
    walls: dict[str, Wall | None] = {}
    """Null erases one."""
    lights: dict[str, Light | None] = {}

    def evolve(self, state: AnyState) -> AnyState:
        chart = state.setup.atlas.maps[self.map]
        walls, lights = _edited(chart.walls, self.walls), _edited(chart.lights, self.lights)
        return changed_map(state, self.map, walls=walls, lights=lights)


def _edited(things: dict[str, Thing], edits: Mapping[str, Thing | None]) -> dict[str, Thing]:
    if not edits:
        return things
    return {key: thing for key, thing in {**things, **edits}.items() if thing is not None}


def lay_out(ruling: AnyRuling, key: str, plan: FloorPlan) -> None:
    """Gives a new map the walls and lights that came with it."""
    chart = find_map(ruling, key)
    built: dict[str, Wall | None] = {}
    locked = []
    for spec in plan.walls:
        wall = Wall(_point(chart, spec.start), _point(chart, spec.end), spec.kind)
        if wall.start != wall.end:
            built[made := ruling.chance.new_id("wall")] = wall
            locked += [made] * (spec.locked and spec.kind in DOORS)
    lights = [Light(_point(chart, spec.at), spec.feet) for spec in plan.lights]
    _change(ruling, key, built, {ruling.chance.new_id("light"): light for light in lights})
    if locked:
        ruling.emit(DoorsLocked(key, tuple(locked), True))


def plan_of(state: AnyState, key: str) -> FloorPlan:
    chart, doors = state.setup.atlas.maps[key], state.play.vision.doors
    specs = (
        WallSpec(
            in_squares(wall.start), in_squares(wall.end), wall.kind, doors.get(each) == "locked"
        )
        for each, wall in chart.walls.items()
    )
    lights = (LightSpec(in_squares(light.at), light.feet) for light in chart.lights.values())
    return FloorPlan(tuple(specs), tuple(lights), chart.dark)


def add_wall(ruling: AnyRuling, command: walls.AddWall) -> None:
    add_walls(ruling, walls.AddWalls(command.map, (command.start, command.end), command.kind))


def add_walls(ruling: AnyRuling, command: walls.AddWalls) -> None:
    chart = find_map(ruling, command.map)
    points = [_point(chart, position) for position in command.points]
    added = [Wall(start, end, command.kind) for start, end in pairwise(points) if start != end]
    if not added:
        raise _no_length()
    if command.kind != "wall" and len(added) > 1:
        raise Refused("bad_wall", "Only walls come in chains. Add each door or window by itself.")
    edits: dict[str, Wall | None] = {ruling.chance.new_id("wall"): wall for wall in added}
    ruling.created = next(iter(edits))
    if command.kind != "wall":
        edits |= _make_way(ruling, chart, added[0])
    _change(ruling, command.map, edits)


def _make_way(ruling: AnyRuling, chart: Map, opening: Wall) -> Iterator[tuple[str, Wall | None]]:
    """Cuts the opening out of each plain wall that it lies along."""
    near, far = sorted((opening.start, opening.end))
    for key, wall in chart.walls.items():
        start, end = sorted((wall.start, wall.end))
        if wall.kind != "wall" or end <= near or far <= start:
            continue
        if on_line(max(start, near), start, end) and all(
            on_line(p, start, end) for p in (near, far)
        ):
            yield key, Wall(start, near) if start < near else None
            if far < end:
                yield ruling.chance.new_id("wall"), Wall(far, end)


def change_wall(ruling: AnyRuling, command: walls.ChangeWall) -> None:
    chart = find_map(ruling, command.map)
    if (old := chart.walls.get(command.wall)) is None:
        raise not_found("wall")
    start = _point(chart, command.start) if command.start else old.start
    end = _point(chart, command.end) if command.end else old.end
    if start == end:
        raise _no_length()
    _change(ruling, command.map, {command.wall: Wall(start, end, command.kind or old.kind)})


def move_corner(ruling: AnyRuling, command: walls.MoveCorner) -> None:
    chart = find_map(ruling, command.map)
    corner, to = _rounded(command.start), _point(chart, command.end)
    edits: dict[str, Wall | None] = {}
    for key, wall in chart.walls.items():
        if corner in (wall.start, wall.end):
            moved = replace(wall, start=to) if wall.start == corner else replace(wall, end=to)
            edits[key] = moved if moved.start != moved.end else None
    if not edits:
        raise not_found("corner")
    _change(ruling, command.map, edits)


def add_light(ruling: AnyRuling, command: walls.AddLight) -> None:
    chart = find_map(ruling, command.map)
    if command.replaces and command.replaces not in chart.lights:
        raise not_found("light")
    ruling.created = command.replaces or ruling.chance.new_id("light")
    _change(
        ruling, command.map, {}, {ruling.created: Light(_point(chart, command.at), command.feet)}
    )


def erase_walls(ruling: AnyRuling, command: walls.EraseWalls) -> None:
    chart = find_map(ruling, command.map)
    erased = dict.fromkeys(key for key in command.walls if key in chart.walls)
    put_out = dict.fromkeys(key for key in command.lights if key in chart.lights)
    ruling.emit(WallsChanged(command.map, erased, put_out))


def _change(
    ruling: AnyRuling,
    key: str,
    edits: dict[str, Wall | None],
    lights: dict[str, Light | None] | None = None,
) -> None:
    chart = ruling.state.setup.atlas.maps[key]
    standing = _edited(chart.walls, edits).values()
    if len(standing) > limits.WALLS:
        raise Refused("too_many", f"A map can have {limits.WALLS:,} walls. Erase some first.")
    if sum(dist(wall.start, wall.end) for wall in standing) > limits.WALL_SQUARES * UNIT:
        most = f"{limits.WALL_SQUARES:,} squares"
        raise Refused("too_many", f"A map's walls can be {most} long in all. Erase some first.")
    if len(_edited(chart.lights, lights or {})) > limits.LIGHTS:
        raise Refused("too_many", f"A map can have {limits.LIGHTS} lights. Erase some first.")
    ruling.emit(WallsChanged(key, edits, lights or {}))


def _rounded(position: Position) -> Point:
    return round(position[0] * UNIT), round(position[1] * UNIT)


def _point(chart: Map, position: Position) -> Point:
    """A moved grid can leave a sliver of the picture off the map, and walls with it."""
    x, y = position
    if not (-0.51 <= x <= chart.columns + 0.51 and -0.51 <= y <= chart.rows + 0.51):
        size = f"{chart.columns} by {chart.rows} squares"
        raise Refused("out_of_range", f"That is off the map, which is {size}.")
    return _rounded(position)


def _no_length() -> Refused:
    return Refused("bad_wall", "A wall needs two ends that are apart.")


DECIDES: Deciders = {
    walls.AddWall: add_wall,
    walls.AddWalls: add_walls,
    walls.ChangeWall: change_wall,
    walls.MoveCorner: move_corner,
    walls.AddLight: add_light,
    walls.EraseWalls: erase_walls,
}
