"""What walls and sight cost a command, with no socket or store.

Each figure is the CPU to decide, fold, build six views and diff them. The views are lean, as a
browser's are.
"""

import time
from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from statistics import median
from typing import Any, NamedTuple

from msgspec import json, to_builtins

from benchmarks.figures import table
from benchmarks.pipeline import Pipeline
from untold_protocol import limits
from untold_protocol.base import Square
from untold_protocol.walls import FloorPlan, LightSpec, WallSpec
from untold_server.rules.table.reuse import Cache, using
from untold_server.rules.table.walls.floor import floor_of

RUNS = 15
ROOM = 8
CREATURES = 20


def rooms(side: int) -> Iterator[WallSpec]:
    """A grid of rooms, with a door to the east of each and an archway to the south."""
    for x, y in product(range(0, side - ROOM + 1, ROOM), repeat=2):
        right, bottom = x + ROOM, y + ROOM
        yield WallSpec((right, y + 3), (right, y + 4), "door")
        yield from (WallSpec((right, a), (right, b)) for a, b in ((y, y + 3), (y + 4, bottom)))
        yield from (WallSpec((a, bottom), (b, bottom)) for a, b in ((x, x + 3), (x + 5, right)))


def scattered(side: int, count: int, luck: Random) -> Iterator[WallSpec]:
    """Short slanting walls. With nothing else on the map, sight runs far between them."""
    for _ in range(count):
        x, y = luck.uniform(1, side - 1), luck.uniform(1, side - 1)
        yield WallSpec((x, y), (x + luck.uniform(-1, 1), y + luck.choice((-0.7, 0.7))))


class Site(NamedTuple):
    name: str
    side: int
    walls: int
    party: int
    indoors: bool = True
    dark: bool = False

    def plan(self) -> FloorPlan:
        luck, inner = Random(1), min(self.side, 160)
        built = list(rooms(inner)) if self.indoors else [WallSpec((80, 83), (80, 84), "door")]
        built = built[: self.walls - RUNS]
        walls = (*built, *scattered(self.side, max(0, self.walls - RUNS - len(built)), luck))
        spots = (
            (luck.uniform(0, self.side), luck.uniform(0, self.side)) for _ in range(limits.LIGHTS)
        )
        lights = tuple(LightSpec(at, limits.LIGHT_FT // 2) for at in spots) if self.dark else ()
        return FloorPlan(walls, lights, self.dark) if self.walls else FloorPlan()


LIMITS = limits.MAP_SQUARES, limits.WALLS, limits.EYES
SITES = (
    Site("50 × 50, no walls", 50, 0, 6),
    Site("50 × 50, 500 walls", 50, 500, 6),
    Site("At the limits: rooms", *LIMITS),
    Site("At the limits: open ground", *LIMITS, indoors=False),
    Site("At the limits: open and dark", *LIMITS, indoors=False, dark=True),
)


class Delve(Pipeline):
    lean = True

    def __init__(self, site: Site) -> None:
        super().__init__("epoch")
        self.site, self.luck = site, Random(2)
        px = limits.KEPT_PIXELS**0.5 // site.side
        picture: dict[str, Any] = {
            "picture": "0" * 32,
            "seal": "1" * 32,
            "grid": {"square_px": px, "left_px": 0, "top_px": 0},
        }
        size = dict.fromkeys(("width_px", "height_px"), int(px * site.side))
        plan: dict[str, Any] = {"plan": to_builtins(site.plan()), "vision": site.walls > 0}
        self.map = self.send("add_picture_map", name="Site", **picture, **size, **plan)
        self.party = [
            self.send("add_character", template="wren", owner=self.seats[1].seat)
            for _ in range(site.party)
        ]
        self.middle = site.side * 2 // 5 // ROOM * ROOM
        self.send("show_map", map=self.map, bring_party=True, at=[self.middle - 3, self.middle + 3])
        for _ in range(CREATURES):
            at = [self.luck.randrange(site.side) for _ in "xy"]
            self.send(
                "place",
                character=self.send("add_character", template="bandit"),
                map=self.map,
                at=at,
            )

    def send(self, kind: str, /, seat: int = 0, **fields: Any) -> str:
        return self.run(self.seats[seat], json.encode({"type": kind, **fields}))

    def timed(self, kind: str, /, **fields: Any) -> float:
        began_s = time.thread_time()
        self.send(kind, **fields)
        return 1000 * (time.thread_time() - began_s)

    def move(self, run: int) -> float:
        """A player's, of four squares, to a square that nobody has looked from."""
        who = self.party[run % len(self.party)]
        return self.timed("act", seat=1, character=who, action="move", to=self._onward(who, 4))

    def stroll(self, run: int) -> float:
        who = self.party[run % len(self.party)]
        return self.timed("act", character=who, action="move", to=self._onward(who, 30))

    def door(self, run: int) -> float:
        walls = self.state.setup.atlas.maps[self.map].walls
        at = self.middle * 1000, (self.middle + 3) * 1000
        door = next(key for key, wall in walls.items() if wall.start == at and wall.kind == "door")
        return self.timed("set_door", map=self.map, wall=door, open=run % 2 == 0)

    def build(self, run: int) -> float:
        ends = {
            "from": [self.middle - 6, self.middle + run / 4],
            "to": [self.middle - 6.5, self.middle],
        }
        return self.timed("add_wall", map=self.map, **ends)

    def talk(self, _: int) -> float:
        return median(self.timed("say", seat=1, text="Onward.") for _ in range(20))

    def _onward(self, who: str, most: int) -> Square:
        chart, here = self.state.setup.atlas.maps[self.map], self.state.play.characters[who].at
        assert here is not None
        steps = floor_of(chart, self.state.play.vision.doors).steps
        near, far = steps.within(here, most - 1), steps.within(here, most)
        squares = product(range(chart.columns), range(chart.rows))
        return self.luck.choice(
            [(x, y) for x, y in squares if (far[y] ^ near[y]) >> x & 1] or [here]
        )


COMMANDS: dict[str, Callable[[Delve, int], float]] = {
    "A chat line": Delve.talk,
    "A door": Delve.door,
    "A new wall": Delve.build,
    "A move": Delve.move,
    "A walk of 150 ft": Delve.stroll,
}


def report() -> str:
    rows = []
    for site in SITES:
        with using(Cache()):
            delve, row = Delve(site), [site.name]
            for command in COMMANDS.values():
                applies = site.walls or command not in (Delve.door, Delve.build)
                spent = [command(delve, run) for run in range(RUNS)] if applies else []
                row.append(f"{median(spent):.2f} ({max(spent):.1f})" if spent else "")
        rows.append(row)
    return table(["CPU ms: median (most)", *COMMANDS], rows)
