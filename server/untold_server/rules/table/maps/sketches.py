"""The GM's pen."""

from collections.abc import Iterator
from operator import or_

from untold_protocol import limits, maps
from untold_protocol.base import Square
from untold_protocol.maps import Point
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.atlas import POINTS_PER_SQUARE, Map, Sketch
from untold_server.rules.table.maps.finding import changed_map, find_map
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.reuse import reuse_latest
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState


class Sketched(TableEvent, frozen=True, tag="sketched"):
    map: str
    id: str
    sketch: Sketch

    def evolve(self, state: AnyState) -> AnyState:
        drawn = state.setup.atlas.maps[self.map].sketches
        return changed_map(state, self.map, sketches=drawn | {self.id: self.sketch})


class SketchesErased(TableEvent, frozen=True, tag="sketches_erased"):
    map: str
    ids: tuple[str, ...]

    def evolve(self, state: AnyState) -> AnyState:
        drawn, erased = state.setup.atlas.maps[self.map].sketches, set(self.ids)
        kept = {key: sketch for key, sketch in drawn.items() if key not in erased}
        return changed_map(state, self.map, sketches=kept)


def add_sketch(ruling: AnyRuling, command: maps.AddSketch) -> None:
    chart = find_map(ruling, command.map, *map(_square_of, command.points))
    drawn = sum(len(sketch.points) for sketch in chart.sketches.values())
    if drawn + len(command.points) > limits.SKETCH_POINTS:
        raise Refused("too_many", "This map is full of sketches. Erase some first.")
    ruling.created = ruling.chance.new_id(f"sketch on {command.map}")
    ruling.emit(Sketched(command.map, ruling.created, Sketch(command.ink, command.points)))


def erase_sketches(ruling: AnyRuling, command: maps.EraseSketches) -> None:
    drawn = find_map(ruling, command.map).sketches
    ruling.emit(SketchesErased(command.map, tuple(key for key in command.sketches if key in drawn)))


def clear_lines(chart: Map, points: tuple[Point, ...]) -> Iterator[tuple[Point, ...]]:
    """The stretches of a stroke that keep out of the fog.

    A piece that touches fog is dropped whole. Cut at the edge, it would still point to its end.
    """
    if not (bands := _fog_bands(chart)):
        yield points
        return
    right, bottom = chart.columns - 1, chart.rows - 1
    first, last_x, last_y, last_clear = 0, 0, 0, False
    for n, (x, y) in enumerate(points):
        x, y = x // POINTS_PER_SQUARE, y // POINTS_PER_SQUARE
        if not (0 <= x <= right and 0 <= y <= bottom):
            x, y = chart.nearest((x, y))
        if n and x == last_x and y == last_y:
            continue
        if not last_clear:
            first = n
        else:
            top, past = (y, last_y + 1) if y < last_y else (last_y, y + 1)
            level = (past - top).bit_length() - 1
            span = (2 << x) - (1 << last_x) if x > last_x else (2 << last_x) - (1 << x)
            if (bands[level][top] | bands[level][past - (1 << level)]) & span:
                yield points[first:n]
                first = n
        last_x, last_y, last_clear = x, y, not bands[0][y] >> x & 1
    if last_clear:
        yield points[first:]


@reuse_latest
def _fog_bands(chart: Map) -> list[tuple[int, ...]]:
    """The fog of each 1, 2, 4… rows together, so that any run of rows is two of them."""
    bands = [chart.fog] if any(chart.fog) else []
    while bands and (height := 1 << len(bands)) <= chart.rows:
        bands.append(tuple(map(or_, bands[-1], bands[-1][height // 2 :])))
    return bands


def _square_of(point: Point) -> Square:
    return point[0] // POINTS_PER_SQUARE, point[1] // POINTS_PER_SQUARE


DECIDES: Deciders = {maps.AddSketch: add_sketch, maps.EraseSketches: erase_sketches}
