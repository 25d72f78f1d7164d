"""Laying a grid on a picture, and moving it without moving what lies there."""

from math import floor

from msgspec.structs import replace

from untold_protocol import limits, maps
from untold_protocol.base import Square
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps import tokens
from untold_server.rules.table.maps.atlas import POINTS_PER_SQUARE, Map, Picture, Sketch, is_fogged
from untold_server.rules.table.maps.finding import changed_map, find_map
from untold_server.rules.table.maps.tiles import SMALLEST_SQUARE_PX
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.undo import throughout_history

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

    def evolve(self, state: AnyState) -> AnyState:
        old = state.setup.atlas.maps[self.map].picture
        assert old is not None
        state = changed_map(
            state,
            self.map,
            picture=self.picture,
            columns=self.columns,
            rows=len(self.fog),
            fog=tuple(int(row, 16) for row in self.fog),
            sketches=self.sketches,
        )
        chart = state.setup.atlas.maps[self.map]

        def carry(character: Character) -> Character:
            if character.map != self.map or character.at is None:
                return character
            across, down = carried(old, self.picture, character.at[0] + 0.5, character.at[1] + 0.5)
            return replace(character, at=chart.nearest((floor(across), floor(down))))

        # Or an undo would put a token on its old square's number, somewhere else on the picture.
        return throughout_history(state, carry)


def align_map(ruling: AnyRuling, command: maps.AlignMap) -> None:
    chart = find_map(ruling, command.map)
    if (old := chart.picture) is None:
        raise Refused("bad_grid", "A blank map has no picture to line its grid up with.")
    new = gridded(old, command.grid)
    before = ruling.state
    fog = tuple(f"{row:x}" for row in _carried_fog(chart, old, new))
    sketches = {key: _carried_sketch(sketch, old, new) for key, sketch in chart.sketches.items()}
    ruling.emit(MapAligned(command.map, new, extent(new)[0], fog, sketches))
    ruling.joins_step = True  # The grid is setup, so moving tokens with it is no step.

    after = ruling.state.setup.atlas
    for character in tokens.on_map(ruling.state, command.map):
        was_at = before.play.characters[character.id].at
        if is_fogged(before.setup.atlas, character.id, command.map, was_at) and not is_fogged(
            after, character.id, command.map, character.at
        ):
            name = character.known_as
            raise Refused("bad_grid", f"{name} would stick out of the fog. Move them deeper in.")


def _carried_fog(chart: Map, old: Picture, new: Picture) -> list[int]:
    """A new square is fogged if any of it was, so that no realignment uncovers anything."""
    columns, rows = extent(new)

    def corner(column: int, row: int, inset: float) -> Square:
        # The outermost squares also answer for the slivers beyond them.
        across, down = carried(new, old, column + inset, row + inset)
        return (
            0 if column == 0 else chart.columns if column == columns else floor(across),
            0 if row == 0 else chart.rows if row == rows else floor(down),
        )

    def was_fogged(column: int, row: int) -> bool:
        return chart.any_fog(corner(column, row, HAIR), corner(column + 1, row + 1, -HAIR))

    if not any(chart.fog):
        return [0] * rows
    return [sum(was_fogged(c, r) << c for c in range(columns)) for r in range(rows)]


def _carried_sketch(sketch: Sketch, old: Picture, new: Picture) -> Sketch:
    unit = POINTS_PER_SQUARE
    spots = (carried(old, new, x / unit, y / unit) for x, y in sketch.points)
    return Sketch(sketch.ink, tuple((floor(x * unit), floor(y * unit)) for x, y in spots))


DECIDES: Deciders = {maps.AlignMap: align_map}
