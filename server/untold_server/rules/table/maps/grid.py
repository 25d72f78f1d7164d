"""Laying a grid on a picture, and moving it without moving what lies there."""

from functools import cache, reduce
from math import floor
from operator import or_

from msgspec.structs import replace

from untold_protocol import limits, maps
from untold_protocol.base import Square
from untold_protocol.scenes import SceneLayout
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps import tokens
from untold_server.rules.table.maps.atlas import (
    POINTS_PER_SQUARE,
    Painting,
    Picture,
    Sketch,
    is_fogged,
)
from untold_server.rules.table.maps.finding import changed_map, find_map
from untold_server.rules.table.maps.tiles import SMALLEST_SQUARE_PX
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.undo import throughout_history
from untold_server.rules.table.walls.regridding import carried_plan
from untold_server.rules.table.walls.state import Light, Wall

HAIR = 1e-6
"""Of a square. Without it, rounding would have a square touch its neighbour."""


def gridded(picture: Picture, grid: maps.Grid) -> Picture:
    """The picture under this grid. A sliver of less than half a square is left off the map."""
    size = round(grid.square_px, 3)
    if size < SMALLEST_SQUARE_PX:
        raise Refused("bad_grid", f"A square must be at least {SMALLEST_SQUARE_PX} pixels wide.")
    left, top = (round((px + size / 2) % size - size / 2, 3) for px in (grid.left_px, grid.top_px))
    picture = replace(picture, square_px=size, left_px=left, top_px=top)
    columns, rows = extent(picture)
    if max(columns, rows) > limits.MAP_SQUARES:
        most = f"A map can have {limits.MAP_SQUARES} on a side."
        raise Refused("bad_grid", f"That grid has {columns} by {rows} squares. {most}")
    return picture


def extent(picture: Picture) -> tuple[int, int]:
    across, down = picture.width_px - picture.left_px, picture.height_px - picture.top_px
    return max(1, round(across / picture.square_px)), max(1, round(down / picture.square_px))


def carried(old: Picture, new: Picture, across: float, down: float) -> tuple[float, float]:
    """One spot on the picture, from the squares of one grid to the squares of another."""
    return (
        (old.left_px + across * old.square_px - new.left_px) / new.square_px,
        (old.top_px + down * old.square_px - new.top_px) / new.square_px,
    )


class MapAligned(TableEvent, frozen=True, tag="map_aligned"):
    map: str
    picture: Picture
    columns: int
    fog: tuple[str, ...]
    sketches: dict[str, Sketch]
    walls: dict[str, Wall] = {}
    lights: dict[str, Light] = {}

    def evolve(self, state: AnyState) -> AnyState:
        old, painting = state.setup.atlas.maps[self.map].picture, _painting(state, self.map)
        assert old is not None
        state = changed_map(
            state,
            self.map,
            picture=self.picture,
            columns=self.columns,
            rows=len(self.fog),
            fog=tuple(int(row, 16) for row in self.fog),
            sketches=self.sketches,
            walls=self.walls,
            lights=self.lights,
            painting=painting,
            prepared_fog=(),
        )
        chart = state.setup.atlas.maps[self.map]

        def moved(at: Square) -> Square:
            across, down = carried(old, self.picture, at[0] + 0.5, at[1] + 0.5)
            return chart.nearest((floor(across), floor(down)))

        def carry(character: Character) -> Character:
            if kept := character.squares.get(self.map):
                return replace(character, squares=character.squares | {self.map: moved(kept)})
            if character.map == self.map and character.at:
                return replace(character, at=moved(character.at))
            return character

        def carry_scene(layout: SceneLayout) -> SceneLayout:
            if layout.map != self.map:
                return layout
            parts = tuple(replace(part, at=part.at and moved(part.at)) for part in layout.parts)
            return replace(layout, parts=parts, starts=tuple(map(moved, layout.starts)))

        layouts = {key: carry_scene(layout) for key, layout in state.setup.layouts.items()}
        state = state.with_setup(layouts=layouts)
        # Or an undo would put a token on its old square's number, somewhere else on the picture.
        return throughout_history(state, carry)


def align_map(ruling: AnyRuling, command: maps.AlignMap) -> None:
    chart = find_map(ruling, command.map)
    if (old := chart.picture) is None:
        raise Refused("bad_grid", "A blank map has no picture to line its grid up with.")
    new = gridded(old, command.grid)
    before, painting = ruling.state, _painting(ruling.state, command.map)
    fog = tuple(f"{row:x}" for row in _carried_fog(painting, new))
    sketches = {key: _carried_sketch(sketch, old, new) for key, sketch in chart.sketches.items()}
    ruling.emit(
        MapAligned(command.map, new, extent(new)[0], fog, sketches, *carried_plan(chart, new))
    )
    ruling.joins_step = True  # The grid is setup, so moving tokens with it is no step.

    after = ruling.state.setup.atlas
    for character in tokens.on_map(ruling.state, command.map):
        if chart.painting and character.id in painting.in_the_open:
            continue  # Only the last realignment covered it.
        was_at = before.play.characters[character.id].at
        if is_fogged(before.setup.atlas, character.id, command.map, was_at) and not is_fogged(
            after, character.id, command.map, character.at
        ):
            name = character.known_as
            raise Refused("bad_grid", f"{name} would stick out of the fog. Move them deeper in.")


def _painting(state: AnyState, key: str) -> Painting:
    atlas = state.setup.atlas
    chart = atlas.maps[key]
    assert chart.picture is not None
    seen = (c.id for c in tokens.on_map(state, key) if not is_fogged(atlas, c.id, key, c.at))
    return chart.painting or Painting(chart.picture, chart.columns, chart.fog, tuple(seen))


def _carried_fog(painting: Painting, new: Picture) -> list[int]:
    """A new square is fogged if any of it was painted, so that no realignment uncovers anything."""

    def overlaps(axis: int, had: int) -> list[range]:
        """For each new column or row, the painted ones that it touches."""
        count = extent(new)[axis]

        def under(line: float) -> int:
            return min(max(floor(carried(new, painting.picture, line, line)[axis]), 0), had - 1)

        # The outermost squares also answer for the slivers beyond them.
        firsts = [0, *(under(line + HAIR) for line in range(1, count))]
        lasts = [*(under(line - HAIR) for line in range(1, count)), had - 1]
        return [range(first, last + 1) for first, last in zip(firsts, lasts, strict=True)]

    spans = [(1 << each.stop) - (1 << each.start) for each in overlaps(0, painting.columns)]

    @cache
    def carried_row(row: int) -> int:
        return sum(1 << column for column, span in enumerate(spans) if row & span)

    rows = overlaps(1, len(painting.fog))
    return [carried_row(reduce(or_, painting.fog[each.start : each.stop])) for each in rows]


def _carried_sketch(sketch: Sketch, old: Picture, new: Picture) -> Sketch:
    unit = POINTS_PER_SQUARE
    spots = (carried(old, new, x / unit, y / unit) for x, y in sketch.points)
    return Sketch(sketch.ink, tuple((round(x * unit), round(y * unit)) for x, y in spots))


DECIDES: Deciders = {maps.AlignMap: align_map}
