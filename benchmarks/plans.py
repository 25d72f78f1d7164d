"""What plans add to a command: deciding it, and building every seat's view."""

import json
from statistics import median
from time import process_time
from typing import Any

from benchmarks.figures import table
from untold_protocol import limits
from untold_server.live.node.system import SystemChance
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.reuse import Cache, using
from untold_server.rules.table.state import HOST, PUBLIC, viewer_at

RUNS = 15
STEPS = 3
TABLES = {
    "4 players, 8 foes": (4, 8, 30),
    "At the limits": (limits.PLANNED_STEPS // STEPS, limits.CHARACTERS - 12, limits.MAP_SQUARES),
}
"""Players, foes, and the walled map's side."""


class Table:
    def __init__(self) -> None:
        self.referee = REFEREES["epoch"]
        first = self.referee.open("A table", starter_pack("epoch"), SystemChance(), 0)
        self.state = self.referee.apply(self.referee.blank, first)

    def do(self, kind: str, /, **fields: Any) -> str:
        command = self.referee.parse(json.dumps({"type": kind, **fields}).encode())
        entry = self.referee.decide(self.state, HOST, command, SystemChance(), 0)
        self.state = self.referee.apply(self.state, entry)
        return entry.created or ""

    def timed_ms(self, kind: str, /, **fields: Any) -> float:
        began = process_time()
        self.do(kind, **fields)
        for viewer in (PUBLIC, *(viewer_at(self.state, seat) for seat in self.state.setup.seats)):
            self.referee.layers(self.state, viewer, lean=True)
        return 1000 * (process_time() - began)


def measure(players: int, foes: int, side: int) -> list[str]:
    play, middle = Table(), side // 2
    field = play.do("add_map", name="Field", columns=side, rows=side)
    play.do("add_wall", map=field, to=[3, side], **{"from": [3, 0]})
    play.do("set_vision", map=field, on=True)
    play.do("show_map", map=field)
    seats = [play.do("add_seat", name=f"Player {n}", role="player") for n in range(players)]
    heroes = [play.do("add_character", template="wren", owner=seat) for seat in seats]
    crowd = [play.do("add_character", template="bandit", name="Bandit") for _ in range(foes)]
    play.do("place_group", characters=heroes + crowd, map=field, at=[middle, middle])
    play.do("begin_moment", kind="combat", surprised=[])
    drafts = {}
    for hero in heroes:
        x, y = play.state.play.characters[hero].at or (0, 0)
        turn: list[dict[str, Any]] = [
            {"action": "move", "to": [x + 1, y]},
            {"action": "attack", "target": crowd[0]},
            {"action": "take-cover"},
        ]
        drafts[hero] = [{"type": "act", "character": hero} | step for step in turn]

    def blow_ms() -> float:
        blows = (("deal_damage", "give_healing")[n % 2] for n in range(RUNS))
        return median(play.timed_ms(kind, character=crowd[0], amount=1) for kind in blows)

    without = blow_ms()
    drafting = [play.timed_ms("plan", character=hero, steps=drafts[hero]) for hero in heroes]
    with_plans = blow_ms()
    running = play.timed_ms("run_plan", character=heroes[0], end_turn=True)
    return [f"{ms:.1f}" for ms in (without, with_plans, drafting[-1], running)]


def report() -> str:
    with using(Cache()):
        rows = [[name, *measure(*sizes)] for name, sizes in TABLES.items()]
    heads = ["Table", "A blow with no plans, ms", "With all planning", "`plan`", "`run_plan`"]
    return table(heads, rows)
