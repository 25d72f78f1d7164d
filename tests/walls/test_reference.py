"""Sight and paths agree with the plain reference, over seeded random walls."""

from itertools import pairwise, product
from random import Random

import numpy as np
import pytest
import shapely

from tests.walls import reference
from untold_server.rules.table.walls.floor import Floor, Walls
from untold_server.rules.table.walls.parts import Parts, every_part
from untold_server.rules.table.walls.state import UNIT, Glimpse, Wall, centre
from untold_server.rules.table.walls.view import known_plan
from untold_server.rules.table.walls.vista import SCANS

COLUMNS, ROWS = 16, 12
SQUARES = list(product(range(COLUMNS), range(ROWS)))


@pytest.fixture(params=range(24))
def maze(request, monkeypatch):
    """Walls between corners, which meet and graze exactly, or between half or quarter points."""
    # So few that these small mazes, too, rule out far walls by near ones.
    monkeypatch.setattr("untold_server.rules.table.walls.vista.FIRST_BATCH", 16)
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


def test_a_long_wall_keeps_a_bit_for_each_part():
    parts = Parts(np.array([[0, 0, 50 * UNIT, 0], [0, 0, 0, 20 * UNIT]], float), (50, 50))
    chosen = [0, 61, 62, 63, 130, 199]
    found = parts.by_wall([np.array(chosen), np.array([200 + 70])])
    assert found == {0: sum(1 << n for n in chosen), 1: 1 << 70}


def test_known_walls_join_only_where_they_run_in_line():
    def plan(*walls):
        glimpses = {str(w): Glimpse(str(w), w, f"{every_part(w):x}") for w in walls}
        return list(known_plan(glimpses).values())

    long, slant = Wall((-500, -7), (9000, -7)), Wall((0, 3000), (3000, 2000))
    inside = Wall((100, -7), (200, -7)), Wall((4000, -7), (300, -7))
    cut = Wall(slant.start, (1000, 2667)), Wall((1000, 2667), slant.end)
    apart, bent = Wall((9001, -7), (9500, -7)), Wall(slant.end, (4000, 4000))
    window = Wall(long.end, (9200, -7), "window")
    assert plan(window, bent, *cut, apart, *inside, long) == [long, slant, bent, apart, window]


def test_a_light_looks_again_only_when_a_wall_in_its_reach_changes():
    def light(*walls):
        floor = Floor(Walls({str(wall): wall for wall in walls}, COLUMNS, ROWS), {})
        return floor.vista(centre((1, 1)), 3 * UNIT)

    assert light(Wall((9000, 0), (9000, 5000))) is light()
    assert light().sees(centre((3, 1)))
    assert not light(Wall((3000, 0), (3000, 5000))).sees(centre((3, 1)))
