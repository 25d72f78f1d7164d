"""Walls and lights keep their places on a picture when its grid is moved."""

from untold_server.rules.table.maps.atlas import Map, Picture
from untold_server.rules.table.walls.state import UNIT, Light, Point, Wall

Grid = tuple[float, float, float]
"""A square's width, and the left and the top of the first, in pixels."""


def grid_of(chart: Map) -> Grid | None:
    return _grid(chart.picture) if chart.picture else None


def carried_plan(chart: Map, picture: Picture) -> tuple[dict[str, Wall], dict[str, Light]]:
    old, new = grid_of(chart) or _grid(picture), _grid(picture)
    walls = {key: carried_wall(wall, old, new) for key, wall in chart.walls.items()}
    lights = {key: Light(_carried(at.at, old, new), at.feet) for key, at in chart.lights.items()}
    return {key: wall for key, wall in walls.items() if wall.start != wall.end}, lights


def carried_wall(wall: Wall, old: Grid, new: Grid) -> Wall:
    return Wall(_carried(wall.start, old, new), _carried(wall.end, old, new), wall.kind)


def _carried(point: Point, old: Grid, new: Grid) -> Point:
    return (
        round(((old[1] - new[1]) * UNIT + point[0] * old[0]) / new[0]),
        round(((old[2] - new[2]) * UNIT + point[1] * old[0]) / new[0]),
    )


def _grid(picture: Picture) -> Grid:
    return picture.square_px, picture.left_px, picture.top_px
