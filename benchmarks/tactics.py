"""The tactician: how well it plays, how fast it simulates, and what that costs another table.

    python -m benchmarks.tactics [MATCHES]

Its opponent is the first release's demo bot, which is read from git's history.
"""

import asyncio
import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from operator import itemgetter
from pathlib import Path
from random import Random
from statistics import median
from types import ModuleType
from typing import Any

import msgspec
import psutil
import uvloop

from benchmarks.contenders import Ours
from benchmarks.figures import spread, table
from benchmarks.line import Line
from tests.support.release import COMMIT
from untold_protocol import limits
from untold_protocol.commands import Command
from untold_server.demo.maps.plans import DEN
from untold_server.live.simulation.jobs import SeededChance
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import HOST, AnyState
from untold_server.rules.tactics.playing import (
    FREE_HAND,
    QuietRuling,
    tactician_of,
    take_step,
)
from untold_server.rules.tactics.simulation import next_to_act, outcome_of

MATCHES = 1000
FIGHTS = 200
QUIET_EVERY_S = 0.02
HEROES = ("wren", "hadrik", "ismay", "corvin")
COLUMNS, ROWS = 16, 10
Json = dict[str, Any]


def first_bot() -> ModuleType:
    source = subprocess.check_output(
        ["git", "show", f"{COMMIT}:server/untold_server/cli/bot.py"], cwd=Path(__file__).parent
    )
    module = ModuleType("first_bot")
    exec(source, vars(module))
    return module


class Mirror:
    """Two to four starter heroes against their twins, on an open map or on none."""

    def __init__(self, game: str, seed: int, bot: ModuleType) -> None:
        self._referee, self._bot = REFEREES[game], bot
        self._tactician = tactician_of(self._referee.game)
        self._chance, random = SeededChance(f"mirror {seed}"), Random(seed)
        pack = starter_pack(game)
        self.state: AnyState = self._referee.apply(
            self._referee.blank, self._referee.open("Mirror", pack, self._chance, 0)
        )
        playable = [key for key, each in pack.templates.items() if each.playable]  # type: ignore[attr-defined]
        cast = random.sample(playable, random.randint(2, 4))
        chart = self._do("add_map", name="Field", columns=COLUMNS, rows=ROWS) if seed % 2 else None
        self._do("show_map", map=chart)
        for side, column in (("party", 4), ("foe", COLUMNS - 5)):
            for row, template in enumerate(cast, 3):
                who = self._do("add_character", template=template, side=side)
                if chart:
                    self._do("place", character=who, map=chart, at=[column, row])
        for command in self._tactician.begin(self.state):
            self._play(command)

    def winner(self, tacticians_side: str) -> str:
        game, tactician = self._referee.game, self._tactician
        while (outcome := outcome_of(tactician, self.state)) is None:
            if (tactician.round(self.state) or 0) > limits.SIMULATED_ROUNDS:
                return "neither"
            who = next_to_act(tactician, self.state)
            if who is None:
                assert tactician.go_on
                self._play(tactician.go_on)
            elif self.state.play.characters[who].side == tacticians_side:
                new = partial(QuietRuling, game, self.state, HOST, chance=self._chance, now_ms=0)
                self.state = take_step(tactician, self.state, who, FREE_HAND, new)[1].state
            else:
                self._let_the_bot_play(who)
        return "tactician" if (outcome == "won") == (tacticians_side == "party") else "bot"

    def _let_the_bot_play(self, who: str) -> None:
        for move in self._moves(who):
            with suppress(Refused):
                self._play(self._referee.parse(json.dumps(move).encode()))
                return
        raise SystemExit("The first release's bot has no move.")

    def _moves(self, who: str) -> Iterator[Json]:
        """From this character's options, and those parts of a GM's view that the bot reads."""
        state, fallen = self.state, self._tactician.fallen(self.state)
        cast = {
            key: {"side": c.side, "out": key in fallen, **({"at": c.at} if c.at else {})}
            for key, c in state.play.characters.items()
        }
        options = msgspec.to_builtins(self._referee.options_of(state, HOST, who))
        ending = {"command": {"type": "end"}, "refusal": True}
        view = {"characters": cast, "options": [*options, ending], "seats": {}}
        fight = self._bot.Fight("end", itemgetter("out"))
        moves: Iterator[Json] = self._bot.Mind(view, {""}, fight).moves()
        return moves

    def _do(self, kind: str, /, **fields: Any) -> str | None:
        return self._play(self._referee.parse(json.dumps({"type": kind, **fields}).encode()))

    def _play(self, command: Command) -> str | None:
        ruling = QuietRuling(self._referee.game, self.state, HOST, command, self._chance, 0)
        self._referee.decides[type(command)](ruling, command)
        self._referee.game.settle(ruling)
        self.state = ruling.state
        return ruling.created


def mirror_matches(game: str, matches: int) -> Counter[str]:
    """Each cast and seed is played twice, with the sides swapped."""
    bot = first_bot()
    bot.random = Random(0)  # type: ignore[attr-defined]
    sides = ("party", "foe")
    return Counter(Mirror(game, n // 2, bot).winner(sides[n % 2]) for n in range(matches))


class Server(Ours):
    async def do(self, line: Line, kind: str, /, **fields: Any) -> Any:
        self.submit(line, json.dumps({"type": kind, **fields}).encode())
        frame = await line.next(b'{"type":"done"', b'{"type":"refused"')
        self.is_news(line, frame)
        return json.loads(frame).get("created")

    async def the_den(self, mapped: bool) -> Line:
        """The GM's connection. On the map, the party starts across the ford from the hut."""
        line, made = await self.open(type="create", host_key=self.HOST_KEY, game="epoch", name="T")
        line.transport.abort()
        gm, _ = await self.open(
            type="join", protocol=1, table=made["table"], key=made["keys"]["gm"]
        )
        do = partial(self.do, gm)
        party = [await do("add_character", template=each, side="party") for each in HEROES]
        await do("add_scene", scene="the-den")
        if mapped:
            plan = DEN.drawing.plan
            chart = await do("add_map", name="The ford", columns=len(plan[0]), rows=len(plan))
            for start, end in (([17, 1], [17, 4]), ([17, 5], [17, 7]), ([17, 7], [24, 7])):
                await do("add_wall", map=chart, **{"from": start, "to": end})
            await do("set_vision", map=chart, on=True)
            await do("show_map", map=chart)
            _, seen = await self.open(
                type="join", protocol=1, table=made["table"], key=made["keys"]["gm"]
            )
            foes = [who for who in seen["view"]["characters"] if who not in party]
            await do("place_group", characters=party, map=chart, at=[3, 7])
            await do("place_group", characters=foes, map=chart, at=[19, 4])
        return gm

    @property
    def workers_cpu_s(self) -> float:
        times = psutil.Process(self.pid).cpu_times()
        return times.children_user + times.children_system


async def one_simulation(server: Server, gm: Line, player: Line) -> dict[str, float]:
    async def waits_ms(until: asyncio.Future[Any]) -> float:
        waits = []
        while not until.done():
            began_s = time.perf_counter()
            await server.do(player, "say", text="A word.")
            waits.append(1000 * (time.perf_counter() - began_s))
            await asyncio.sleep(QUIET_EVERY_S)
        return median(waits)

    alone = await waits_ms(asyncio.ensure_future(asyncio.sleep(3)))
    began_s, cpu_s = time.perf_counter(), server.workers_cpu_s
    query = {"type": "simulate", "runs": FIGHTS, "seed": 1}
    gm.send(json.dumps({"type": "ask", "id": "1", "query": query}).encode())
    answer = asyncio.ensure_future(gm.next(b'{"type":"answer"', b'{"type":"refused"'))
    beside = await waits_ms(answer)
    return {
        "Fights": json.loads(answer.result())["result"]["runs"],
        "Seconds": time.perf_counter() - began_s,
        "Worker's CPU seconds": server.workers_cpu_s - cpu_s,
        "Quiet table alone, ms": alone,
        "Beside it, ms": beside,
        "Ratio": beside / alone,
    }


async def simulations(runs: int) -> str:
    """The server and its worker share one core."""
    rows = []
    async with Server("epoch").running() as server:
        player, *others = (await server.table()).players
        for line in others:
            line.on_frame = lambda _: None
        for name, mapped in (("No map", False), ("A map with walls", True)):
            gm = await server.the_den(mapped)
            got = [await one_simulation(server, gm, player) for _ in range(runs)]
            rows.append([name, *(spread([each[key] for each in got]) for key in got[0])])
    return table(["The Den", *got[0]], rows)


def strength(matches: int) -> str:
    rows = []
    for game in REFEREES:
        won = mirror_matches(game, matches)
        counts = (f"{won[key]:,}" for key in ("tactician", "bot", "neither"))
        rows.append([game.title(), *counts, f"{won['tactician'] / matches:.1%}"])
    return table(["Mirror matches", "Tactician", "First bot", "Undecided", "Won"], rows)


async def report(runs: int, matches: int = MATCHES) -> list[str]:
    return [await simulations(runs), strength(matches)]


if __name__ == "__main__":
    print(*uvloop.run(report(1, *map(int, sys.argv[1:]))), sep="\n\n")
