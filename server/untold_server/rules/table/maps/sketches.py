"""The GM's pen."""

from collections.abc import Iterator
from itertools import pairwise

from untold_protocol import limits, maps
from untold_protocol.base import Square
from untold_protocol.maps import Point
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.atlas import POINTS_PER_SQUARE, Map, Sketch
from untold_server.rules.table.maps.finding import changed_map, find_map
from untold_server.rules.table.refusal import Refused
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
    across, down = zip(*points, strict=True)
    if not _near_fog(chart, (min(across), min(down)), (max(across), max(down))):
        yield points
        return
    line: list[Point] = []
    for start, end in pairwise((*points, points[-1])):
        if _near_fog(chart, start, start):
            continue
        line.append(start)
        if _near_fog(chart, start, end):
            yield tuple(line)
            line = []
    if line:
        yield tuple(line)


def _near_fog(chart: Map, start: Point, end: Point) -> bool:
    (a, b), (c, d) = _square_of(start), _square_of(end)
    return chart.any_fog((min(a, c), min(b, d)), (max(a, c), max(b, d)))


def _square_of(point: Point) -> Square:
    return point[0] // POINTS_PER_SQUARE, point[1] // POINTS_PER_SQUARE


DECIDES: Deciders = {maps.AddSketch: add_sketch, maps.EraseSketches: erase_sketches}
