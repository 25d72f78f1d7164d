"""Whatever changes out of the party's present sight changes no byte for a player or a spectator."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from tests.walls import reference
from tests.walls.keep import Keep
from untold_server.rules.table.refusal import Refused

SQUARES = list(product(range(12), range(8)))


def somewhere(random):
    """On the grid's corners, or anywhere at all."""
    if random.random() < 0.6:
        return [random.randint(0, 12), random.randint(0, 8)]
    return [round(random.uniform(0, 12), 3), round(random.uniform(0, 8), 3)]


def a_wall(random):
    x, y = somewhere(random)
    across, down = random.choice([(1, 0), (2, 0), (0, 1), (0, 3), (1, 1), (2, -1)])
    return [x, y], [min(x + across, 12), min(max(y + down, 0), 8)]


def maze(game, seed):
    keep, random = Keep(game, seed), Random(seed)
    for _ in range(14):
        with suppress(Refused):
            keep.wall(*a_wall(random), random.choice(["wall", "wall", "wall", "door", "window"]))
    keep.open()
    return keep


def wander(keep, random):
    keep.walk(*random.choice(SQUARES))
    for key, wall in keep.chart()["walls"].items():
        if wall["kind"] == "door":
            keep.ana.tries("set_door", map=keep.map, wall=key, open=not wall["open"])


def received(keep):
    """Frames, which name the tiles, and every answer that could feel out a wall."""
    mover = {"character": keep.hero, "reach_ft": 30}
    reach = [keep.ask(keep.ana, "reach", **mover, leaps=leaps) for leaps in (False, True)]
    routes = [keep.ask(keep.ana, "route", **mover, to=square) for square in SQUARES[::7]]
    return list(keep.ana.frames), list(keep.spectator.frames), reach, routes


def unseen(keep, start, end):
    """By the reference, and with a little to spare at each end."""

    def fine(point):
        return tuple(round(1000 * each) for each in point)

    walls = keep.chart(keep.gm)["walls"].values()
    opaque = [
        (fine(w["from"]), fine(w["to"]))
        for w in walls
        if w["kind"] != "window" and not w.get("open")
    ]
    shares = [n / 40 for n in range(-1, 42)]
    points = [
        fine([a + share * (b - a) for a, b in zip(start, end, strict=True)]) for share in shares
    ]
    return not any(
        reference.has_line(opaque, reference.centre(keep.at(keep.hero)), p) for p in points
    )


def secrets(keep, random):
    """Commands of the GM's that touch nothing in sight."""
    on_map, ends = {"map": keep.map}, a_wall(random)
    if unseen(keep, *ends):
        kind = random.choice(["wall", "secret_door", "door", "window"])
        yield {"type": "add_wall", **on_map, "from": ends[0], "to": ends[1], "kind": kind}
    key, wall = random.choice(list(keep.chart(keep.gm)["walls"].items()))
    if unseen(keep, wall["from"], wall["to"]):
        yield {"type": "set_door", **on_map, "wall": key, "open": not wall.get("open")}
        yield {"type": "lock_door", **on_map, "wall": key, "locked": True}
        if random.random() < 0.5:
            yield {"type": "erase_walls", **on_map, "walls": [key]}
    square = random.choice(SQUARES)
    middle = [each + 0.5 for each in square]
    if not keep.sees(keep.foe) and unseen(keep, middle, middle):
        yield {"type": "place", "character": keep.foe, **on_map, "at": square}
        yield {"type": "deal_damage", "character": keep.foe, "amount": 0}
    yield {"type": "add_light", **on_map, "at": somewhere(random), "feet": 10}


def test_changes_out_of_sight_send_nothing(game, seed):
    keep, random, kept = maze(game, seed), Random(seed), set()
    for _ in range(10):
        wander(keep, random)
        before = received(keep)
        for _ in range(5):
            for command in secrets(keep, random):
                with suppress(Refused):
                    keep.gm.send(command)
                    kept.add(command["type"])
                assert keep.ana.frames == before[0], command
        assert received(keep) == before
    assert {"add_wall", "erase_walls", "place"} <= kept
    keep.check_replay()


@pytest.mark.parametrize("dark", [False, True])
def test_a_party_cannot_tell_a_map_with_secret_doors_and_a_vault_from_one_without(seed, dark):
    plain, rigged = tables = maze("epoch", seed), maze("epoch", seed)
    for keep in tables:
        keep.gm.do("add_walls", map=keep.map, points=[[9, 8], [9, 5], [12, 5]])
        keep.gm.do("set_vision", map=keep.map, on=True, dark=dark)
        keep.ana.do("carry_light", character=keep.hero, feet=20)
    for ends in (([9, 6], [9, 7]), ([10, 5], [11, 5]), ([6, 5], [6, 6]), ([6, 0], [6, 1])):
        rigged.wall(*ends, "secret_door")
    rigged.gm.do("add_walls", map=rigged.map, points=[[9, 5], [11, 7], [9, 7.3], [10.4, 5]])
    rigged.gm.do("add_light", map=rigged.map, at=[10.5, 7.5], feet=60)
    for step in range(12):
        for keep in tables:
            wander(keep, Random(f"{seed} {step}"))
    assert received(rigged) == received(plain)
    assert len(plain.ana.frames) > 15
