"""What the party remembers of a map: the squares that it has seen, and each wall as it last was."""

from collections.abc import Iterator
from itertools import zip_longest

import numpy as np
from msgspec.structs import replace

from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.atlas import Map
from untold_server.rules.table.reuse import reuse_latest
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.walls.floor import Floor, floor_of
from untold_server.rules.table.walls.grids import Flags, to_grid, to_rows
from untold_server.rules.table.walls.parts import Parts, coordinates, every_part
from untold_server.rules.table.walls.regridding import Grid, carried_wall, grid_of
from untold_server.rules.table.walls.state import Explored, Glimpse, glimpse_key
from untold_server.rules.table.walls.survey import Survey

Changes = Iterator[tuple[str, Glimpse | None]]


class MapExplored(TableEvent, frozen=True, tag="map_explored"):
    map: str
    squares: tuple[tuple[int, str], ...] = ()
    """Each row that has changed, and its squares in hexadecimal."""
    glimpses: dict[str, Glimpse | None] = {}
    """Null forgets one."""
    grid: Grid | None = None
    """Given when the memory starts afresh, on this grid."""

    def evolve(self, state: AnyState) -> AnyState:
        vision, chart = state.play.vision, state.setup.atlas.maps[self.map]
        known = Explored(grid=self.grid) if self.grid else vision.of(self.map)
        if self.squares or not known.squares:
            rows = list(known.squares or (0,) * chart.rows)
            for row, seen in self.squares:
                rows[row] = int(seen, 16)
            known = replace(known, squares=tuple(rows))
        if self.glimpses:
            merged = known.glimpses | self.glimpses
            known = replace(known, glimpses={key: kept for key, kept in merged.items() if kept})
        explored = vision.explored | {self.map: known}
        return state.with_play(vision=replace(vision, explored=explored))


def newly_seen(state: AnyState, survey: Survey) -> MapExplored | None:
    key = state.setup.atlas.shown or ""
    return _newly_seen(key, state.play.vision.of(key), survey)


@reuse_latest
def _newly_seen(key: str, known: Explored, survey: Survey) -> MapExplored | None:
    rows = enumerate(zip_longest(known.squares, survey.rows, fillvalue=0))
    squares = tuple([(row, f"{old | seen:x}") for row, (old, seen) in rows if seen & ~old])
    glimpses = dict(_gone(known, survey)) | dict(_glimpsed(known, survey.floor, survey.walls))
    return MapExplored(key, squares, glimpses) if squares or glimpses else None


def _glimpsed(known: Explored, floor: Floor, seen: dict[int, int]) -> Changes:
    walls, doors = floor.walls, set(floor.walls.doors.values())
    for index, parts in seen.items():
        old = known.glimpses.get(walls.keys[index])
        if old and index not in doors and not parts & ~int(old.parts, 16):
            continue
        key = walls.ids[index]
        wall = walls.by_id[key]
        # A secret door that they have seen open is no secret any more.
        is_door = wall.kind == "door" or key in floor.open or (old and old.door)
        new = Glimpse(
            key,
            wall,
            f"{parts | int(old.parts, 16) if old else parts:x}",
            ("open" if key in floor.open else "closed") if is_door else None,
        )
        if new != old:
            yield walls.keys[index], new


def _gone(known: Explored, survey: Survey) -> Changes:
    """A wall that the GM has erased or moved stays in memory until its place is seen again."""
    walls = survey.floor.walls
    stale = sorted(known.glimpses.keys() - walls.keys)
    if stale:
        parts = Parts(coordinates(known.glimpses[key].wall for key in stale), walls.shape)
        yield from _without(known, stale, survey.would_see(parts))


def _without(known: Explored, keys: list[str], parts: dict[int, int]) -> Changes:
    for index, lost in parts.items():
        old = known.glimpses[keys[index]]
        left = 0 if old.door else int(old.parts, 16) & ~lost
        if left != int(old.parts, 16):
            yield keys[index], replace(old, parts=f"{left:x}") if left else None


def marked(state: AnyState, key: str, squares: Flags, on: bool) -> MapExplored:
    """The GM's hand: these squares and the walls beside them, revealed or forgotten."""
    known, chart = state.play.vision.of(key), state.setup.atlas.maps[key]
    was = to_grid(known.squares, squares.shape)
    now = was | squares if on else was & ~squares
    if on:
        floor = floor_of(chart, state.play.vision.doors)
        parts = floor.walls.parts
        glimpses = _glimpsed(known, floor, parts.by_wall([parts.beside(squares)]))
    else:
        parts = Parts(coordinates(each.wall for each in known.glimpses.values()), squares.shape)
        lost = np.setdiff1d(parts.beside(squares), parts.beside(now))
        glimpses = _without(known, list(known.glimpses), parts.by_wall([lost]))
    rows = enumerate(zip(to_rows(was), to_rows(now), strict=True))
    changed = tuple((n, f"{new:x}") for n, (old, new) in rows if new != old)
    return MapExplored(key, changed, dict(glimpses))


def carried_over(state: AnyState, key: str) -> MapExplored | None:
    """The memory on today's grid, if it was made on another, as it may be after an undo."""
    known, chart = state.play.vision.of(key), state.setup.atlas.maps[key]
    grid = grid_of(chart)
    if grid is None or known.grid == grid:
        return None
    if known.grid is None:
        return MapExplored(key, grid=grid)
    glimpses: dict[str, Glimpse | None] = {}
    for old in known.glimpses.values():
        wall = carried_wall(old.wall, known.grid, grid)
        parts = int(old.parts, 16)
        parts = every_part(wall) & (-1 if parts == every_part(old.wall) else parts)
        if parts and wall.start != wall.end:
            glimpses[glimpse_key(old.id, wall)] = replace(old, wall=wall, parts=f"{parts:x}")
    rows = to_rows(_carried_squares(known.squares, known.grid, grid, chart))
    return MapExplored(key, tuple((n, f"{row:x}") for n, row in enumerate(rows)), glimpses, grid)


def _carried_squares(rows: tuple[int, ...], old: Grid, new: Grid, chart: Map) -> Flags:
    """A new square is explored if its centre was."""
    was = np.pad(to_grid(rows, (len(rows), max(rows).bit_length() + 1)), 1)
    under = [
        np.floor((new[axis] + (np.arange(count) + 0.5) * new[0] - old[axis]) / old[0]).astype(int)
        for axis, count in ((2, chart.rows), (1, chart.columns))
    ]
    return np.asarray(was.take(under[0] + 1, 0, mode="clip").take(under[1] + 1, 1, mode="clip"))
