"""Sight and paths agree with the plain reference, over seeded random walls."""

from itertools import pairwise, product
from random import Random

import numpy as np
import pytest
import shapely

from tests.walls import reference
from untold_server.rules.table.walls.floor import Floor, Walls
from untold_server.rules.table.walls.state import UNIT, Wall, centre
from untold_server.rules.table.walls.vista import SCANS

COLUMNS, ROWS = 16, 12
SQUARES = list(product(range(COLUMNS), range(ROWS)))


@pytest.fixture(params=range(24))
def maze(request):
    """Walls between corners, which meet and graze exactly, or between half or quarter points."""
    random = Random(request.param)
    fine = (1, 2, 4)[request.param % 3]
    count, longest = ((30, 5), (150, 1))[request.param % 8 == 7]
    lines = []
    while len(lines) < count:
        a = random.randint(0, COLUMNS * fine), random.randint(0, ROWS * fine)
        run = [random.randint(-longest * fine, longest * fine) for _ in "xy"]
        if random.random() < 0.5:
            run[random.randrange(2)] = 0
        b = min(max(a[0] + run[0], 0), COLUMNS * fine), min(max(a[1] + run[1], 0), ROWS * fine)
        if a != b:
            lines.append(tuple((x * UNIT // fine, y * UNIT // fine) for x, y in (a, b)))
    walls = Walls({str(n): Wall(*line) for n, line in enumerate(lines)}, COLUMNS, ROWS)
    return Floor(walls, {}), lines, random.sample(SQUARES, 4)


def test_lines(maze):
    floor, lines, eyes = maze
    for eye in map(centre, eyes):
        vista = floor.vista(eye)
        expected = [reference.has_line(lines, eye, centre(square)) for square in SQUARES]
        assert [vista.sees(centre(square)) for square in SQUARES] == expected
        assert vista.sees_each(np.array([centre(s) for s in SQUARES], float)).tolist() == expected


def test_the_outline_and_the_squares_seen(maze):
    floor, lines, eyes = maze
    random = Random(0)
    for square in eyes[:2]:
        eye = floor.eye(square)
        outline = shapely.Polygon(eye.vista.corners)
        for column, row in SQUARES:
            spot = column * UNIT + random.randrange(UNIT), row * UNIT + random.randrange(UNIT)
            if outline.exterior.distance(shapely.Point(spot)) > 20:
                in_line = reference.has_line(lines, centre(square), spot)
                assert outline.contains(shapely.Point(spot)) == in_line
            box = shapely.box(column * UNIT, row * UNIT, (column + 1) * UNIT, (row + 1) * UNIT)
            share = outline.buffer(0).intersection(box).area / UNIT**2
            assert share > 0 if eye.squares[row, column] else share < 1 / SCANS


def test_paths(maze):
    floor, lines, (start, *ends) = maze
    expected = reference.steps_from(lines, start, COLUMNS, ROWS)
    for most in (1, 4, 200):
        rows = floor.steps.within(start, most)
        reached = {(column, row) for column, row in SQUARES if rows[row] >> column & 1}
        assert reached == {square for square, steps in expected.items() if steps <= most}
    for end in ends:
        path = floor.steps.path(start, end, 200)
        assert (path and len(path) - 1) == expected.get(end)
        assert all(reference.can_step(lines, *step) for step in pairwise(path or ()))
