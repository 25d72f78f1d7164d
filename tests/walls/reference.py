"""Sight and paths the slow, plain way: every line against every wall, in whole numbers."""

from itertools import product

UNIT = 1000


def centre(square):
    return square[0] * UNIT + UNIT // 2, square[1] * UNIT + UNIT // 2


def side(a, b, point):
    area = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return (area > 0) - (area < 0)


def lies_on(point, a, b):
    return side(a, b, point) == 0 and min(a, b) <= point <= max(a, b)


def crosses(start, end, a, b):
    """Touching counts. A wall that either end stands on does not."""
    if lies_on(start, a, b) or lies_on(end, a, b):
        return False
    if side(start, end, a) == side(start, end, b) == 0:
        return lies_on(a, start, end)
    return side(start, end, a) != side(start, end, b) and side(a, b, start) != side(a, b, end)


def has_line(walls, start, end):
    """A wall that is seen edge on has no width."""
    return not any(side(a, b, start) and crosses(start, end, a, b) for a, b in walls)


def can_step(walls, start, end):
    start, end = centre(start), centre(end)
    return not any(lies_on(end, a, b) or crosses(start, end, a, b) for a, b in walls)


def steps_from(walls, start, columns, rows):
    """The fewest steps to each square that can be reached."""
    found, queue = {start: 0}, [start]
    for here in queue:
        for across, down in product((-1, 0, 1), repeat=2):
            there = here[0] + across, here[1] + down
            on_map = 0 <= there[0] < columns and 0 <= there[1] < rows
            if on_map and there not in found and can_step(walls, here, there):
                found[there] = found[here] + 1
                queue.append(there)
    return found
