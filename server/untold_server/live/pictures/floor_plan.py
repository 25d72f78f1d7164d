"""The walls, doors and lights of a Universal VTT file, fitted to its picture.

A crop carries its whole level's walls, a curve comes in hundreds of pieces, and a door may stop
short of its wall. So lines are clipped, smoothed until they are within the limits, and joined.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import dist
from typing import Annotated, Any, TypeVar

import shapely
from msgspec import Meta, Struct, ValidationError, convert

from untold_protocol import limits
from untold_protocol.maps import Grid
from untold_protocol.walls import FloorPlan, LightSpec, Position, WallKind, WallSpec
from untold_server.live.pictures.universal_vtt import Pair, UniversalVtt
from untold_server.rules.table.maps.atlas import Picture
from untold_server.rules.table.maps.grid import extent, gridded
from untold_server.rules.table.maps.squares import SQUARE_FT

SMOOTHINGS = (0.001, 0.03, 0.08, 0.2)
"""How far a wall may move, in squares. The least that will do is taken."""
DOOR_GAP = 0.3
WALL_GAP = 0.05
"""Gaps narrower than these are slips, and are closed."""
DARK_BELOW = 0.25

Item = TypeVar("Item")


class Portal(Struct):
    bounds: Annotated[list[Pair], Meta(min_length=2)]
    closed: bool = True
    """The format has no windows, and its writers give one as a portal that lets light by."""


class Lamp(Struct):
    position: Pair
    range: Annotated[float, Meta(ge=0, le=1e6)]


def read_floor_plan(
    file: UniversalVtt, size_px: tuple[int, int], grid: Grid
) -> tuple[FloorPlan, list[str]]:
    """And what to tell the GM of it."""
    reader = _Reader(file, gridded(Picture("", "", *size_px, 0, 0, 0), grid))
    walls, lights = reader.walls(), reader.lights()
    plan = FloorPlan(tuple(walls), tuple(lights), bool(lights) and _is_dark(file.contents))
    remarks = [_found(plan), *reader.remarks]
    if plan.dark:
        remarks.append("It is a dark map: the party sees only what is lit.")
    if reader.unread:
        remarks.append(
            f"Left out, as they cannot be read: {_counted(reader.unread, 'entry', 'entries')}."
        )
    return plan, remarks


class _Reader:
    def __init__(self, file: UniversalVtt, picture: Picture) -> None:
        origin, size = file.resolution.map_origin or Pair(), picture.square_px
        self._contents = file.contents
        self._corner = origin.x + picture.left_px / size, origin.y + picture.top_px / size
        self._edge = shapely.box(0, 0, *extent(picture))
        self.remarks: list[str] = []
        self.unread = 0

    def walls(self) -> list[WallSpec]:
        lines = self._clipped(self._each("line_of_sight", list[Pair]))
        # An object's outline does not repeat its first point.
        objects = self._clipped(
            [*each, *each[:1]] for each in self._each("objects_line_of_sight", list[Pair])
        )
        openings = [
            spec
            for portal in self._each("portals", Portal)
            for line in self._clipped([portal.bounds[:2]])
            for spec in _pieces(line, "door" if portal.closed else "window")
        ]
        for kept in ([*lines, *objects], lines):
            for smoothing in SMOOTHINGS:
                smooth = (
                    spec
                    for line in kept
                    for spec in _pieces(shapely.simplify(line, smoothing), "wall")
                )
                walls = [*dict.fromkeys(smooth), *openings]
                if _fits(walls):
                    walls += _jambs(walls, smoothing)
                if _fits(walls):
                    self._say_if(
                        smoothing > SMOOTHINGS[0],
                        "Its curves are smoothed, to fit the limit on walls.",
                    )
                    self._say_if(
                        kept is lines, "Its objects are left out, to fit the limit on walls."
                    )
                    return walls
        most = f"{limits.WALLS:,} walls, {limits.WALL_SQUARES:,} squares long in all"
        self.remarks.append(
            f"Its walls are left out: a map can have {most}. Export a smaller part."
        )
        return []

    def lights(self) -> list[LightSpec]:
        lights = [
            LightSpec(at, min(round(lamp.range * SQUARE_FT), limits.LIGHT_FT))
            for lamp in self._each("lights", Lamp)
            if lamp.range >= 0.5
            and shapely.intersects_xy(self._edge, *(at := self._placed(lamp.position)))
        ]
        self._say_if(
            len(lights) > limits.LIGHTS, f"Only its {limits.LIGHTS} brightest lights are kept."
        )
        return sorted(lights, key=lambda light: -light.feet)[: limits.LIGHTS]

    def _each(self, key: str, kind: type[Item]) -> Iterator[Item]:
        listed = self._contents.get(key) or []
        for entry in listed if isinstance(listed, list) else [listed]:
            try:
                yield convert(entry, kind, strict=False)
            except ValidationError:
                self.unread += 1

    def _placed(self, point: Pair) -> Position:
        return round(point.x - self._corner[0], 3), round(point.y - self._corner[1], 3)

    def _clipped(self, chains: Iterable[list[Pair]]) -> list[shapely.Geometry]:
        lines = [
            shapely.LineString(list(map(self._placed, chain))) for chain in chains if len(chain) > 1
        ]
        inside = (line if self._edge.covers(line) else line & self._edge for line in lines)
        return [part for line in inside for part in shapely.get_parts(line) if part.length]

    def _say_if(self, so: bool, remark: str) -> None:
        self.remarks += [remark] * so


def _pieces(line: shapely.Geometry, kind: WallKind) -> list[WallSpec]:
    points = [(x, y) for x, y in shapely.get_coordinates(line).round(3).tolist()]
    return [WallSpec(start, end, kind) for start, end in pairwise(points) if start != end]


def _jambs(walls: list[WallSpec], smoothing: float) -> list[WallSpec]:
    """A short wall from each loose end to the wall that it nearly meets."""
    lines = [shapely.LineString([wall.start, wall.end]) for wall in walls]
    tree, jambs = shapely.STRtree(lines), {}
    for wall, line in zip(walls, lines, strict=True):
        gap = max(WALL_GAP, smoothing) if wall.kind == "wall" else DOOR_GAP
        for end, far in ((wall.start, wall.end), (wall.end, wall.start)):
            point, far_point = shapely.Point(end), shapely.Point(far)
            near = [lines[n] for n in tree.query(point, "dwithin", gap) if lines[n] is not line]
            others = [other for other in near if other.distance(far_point) > 0]
            nearest = min(others, key=point.distance, default=None)
            if nearest and nearest.distance(point) > 0.001:
                for jamb in _pieces(shapely.shortest_line(point, nearest), "wall"):
                    jambs[frozenset((jamb.start, jamb.end))] = jamb
    return list(jambs.values())


def _fits(walls: list[WallSpec]) -> bool:
    length = sum(dist(wall.start, wall.end) for wall in walls)
    return len(walls) <= limits.WALLS and length < limits.WALL_SQUARES


def _is_dark(contents: dict[str, Any]) -> bool:
    """Its ambient light is AARRGGBB."""
    try:
        alpha, *colour = bytes.fromhex(
            contents["environment"]["ambient_light"].lstrip("#").rjust(8, "f")
        )
    except (KeyError, TypeError, ValueError, AttributeError):
        return False
    return alpha > 0 and max(colour) < 255 * DARK_BELOW


def _found(plan: FloorPlan) -> str:
    kinds = [wall.kind for wall in plan.walls] + ["light"] * len(plan.lights)
    found = [
        _counted(kinds.count(k), k, f"{k}s")
        for k in ("wall", "door", "window", "light")
        if k in kinds
    ]
    if not found:
        return "No walls, doors or lights came with it. You can draw them."
    return f"Found {' and '.join(filter(None, (', '.join(found[:-1]), found[-1])))}."


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
