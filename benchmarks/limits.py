"""A table at each limit does its costliest command as often as a seat may, beside a quiet table."""

import asyncio
import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks.contenders import Ours
from benchmarks.figures import in_figures, table
from benchmarks.line import PING, Line
from benchmarks.scenes import SCENES
from tests.support.full_table import LONGEST_TEXT, FullTable, write_full_table
from untold_protocol import limits
from untold_server.log.opening import open_store

SECONDS = 2
QUIET_EVERY_S = 0.02
Json = dict[str, Any]


def rename_a_seat(view: Json) -> Iterator[Json]:
    seat = list(view["seats"])[-1]
    return ({"type": "rename_seat", "seat": seat, "name": f"Name {n}"} for n in count())


def bench_a_character(view: Json) -> Iterator[Json]:
    """Everyone's targets change."""
    who = next(iter(view["characters"]))
    return ({"type": "stage_character", "character": who, "on": n % 2 == 1} for n in count())


def move_a_character(view: Json) -> Iterator[Json]:
    who, shown = next(iter(view["characters"])), view["atlas"]["shown"]
    for n in count():
        yield {"type": "place", "character": who, "map": shown, "at": [30 * (n % 2), 25]}


def edit_the_pack(view: Json) -> Iterator[Json]:
    extra = view["pack"]["templates"]["extra-0"]
    for n in count():
        edited = extra | {"text": str(n % 10) * len(extra["text"])}
        yield {"type": "save_content", "content": {"templates": {"extra-0": edited}}}


def edit_a_note(view: Json) -> Iterator[Json]:
    note = next(iter(view["notes"]))
    for n in count():
        yield {"type": "save_note", "note": note, "title": str(n), "text": LONGEST_TEXT}


def fog_the_sketches(view: Json) -> Iterator[Json]:
    """Each stroke has to be cut again where the fog crosses it."""
    corners = {"from": [0, 0], "to": [limits.MAP_SQUARES - 1, limits.MAP_SQUARES - 10]}
    for n in count():
        yield {"type": "fog", "map": view["atlas"]["shown"], **corners, "on": n % 2 == 0}


def swing_a_door(view: Json) -> Iterator[Json]:
    """The whole party looks again."""
    shown = view["atlas"]["shown"]
    walls = view["atlas"]["maps"][shown]["walls"]
    door = next(key for key, wall in walls.items() if wall.get("kind") == "door")
    return ({"type": "set_door", "map": shown, "wall": door, "open": n % 2 == 0} for n in count())


def say_the_most(_: Json) -> Iterator[Json]:
    return ({"type": "say", "text": LONGEST_TEXT} for _ in count())


class Case(NamedTuple):
    name: str
    reached: tuple[str, ...]
    commands: Callable[[Json], Iterator[Json]]


CASES = (
    Case("Seats, all connected: the longest line", ("seats",), say_the_most),
    Case("Characters: take one off stage", ("characters",), bench_a_character),
    Case("Pack: edit an entry", ("pack",), edit_the_pack),
    Case("Notes: edit one", ("notes",), edit_a_note),
    Case("Maps and sketches: fog nearly all", ("maps",), fog_the_sketches),
    Case("Walls and eyes: open a door", ("walls",), swing_a_door),
    Case("Every limit: rename a seat", FullTable.LIMITS, rename_a_seat),
    Case("Every limit: move a character", FullTable.LIMITS, move_a_character),
)


class Prepared(Ours):
    """Starts on a data folder that holds the full tables."""

    def __init__(self, game: str, data: Path) -> None:
        super().__init__(game)
        self._data = data

    def command(self, folder: Path, stack: ExitStack) -> list[str]:
        return super().command(self._data, stack)

    async def join(self, made: Json, key: str) -> tuple[Line, Json]:
        return await self.open(type="join", protocol=1, table=made["table"], key=key, lean=True)

    async def wait_ms(self, line: Line, command: Json) -> float:
        began_s = time.perf_counter()
        self.submit(line, json.dumps(command, ensure_ascii=False).encode())
        self.is_news(line, await line.next(b'{"type":"done"', b'{"type":"refused"'))
        return 1000 * (time.perf_counter() - began_s)


async def chat(server: Prepared, line: Line) -> list[float]:
    waits_ms, until_s = [], time.perf_counter() + SECONDS
    while time.perf_counter() < until_s:
        waits_ms.append(await server.wait_ms(line, {"type": "say", "text": "A word."}))
        await asyncio.sleep(QUIET_EVERY_S)
    return waits_ms


async def longest_ping_ms(line: Line) -> float:
    """The event loop answers a ping itself, so it was never held for longer than this."""
    longest_ms, until_s = 0.0, time.perf_counter() + SECONDS
    while (began_s := time.perf_counter()) < until_s:
        line.send(b"held?", PING)
        await line.next(b"held?")
        longest_ms = max(longest_ms, 1000 * (time.perf_counter() - began_s))
        await asyncio.sleep(0.002)
    return longest_ms


async def one_case(server: Prepared, made: Json, case: Case) -> list[str]:
    quiet = await server.table()
    gm, welcome = await server.join(made, made["keys"]["gm"])
    keys = {key for name, key in made["keys"].items() if name not in ("gm", "GM", "player")}
    others = [(await server.join(made, key))[0] for key in keys]
    for line in (*others, *quiet.players[2:]):
        line.on_frame = lambda _: None
    own_ms: list[float] = []

    async def keep_busy() -> None:
        for command in case.commands(welcome["view"]):
            own_ms.append(await server.wait_ms(gm, command))
            await asyncio.sleep(1 / limits.Limits.commands_per_s - own_ms[-1] / 1000)

    alone_ms = median(await chat(server, quiet.players[0]))
    async with asyncio.TaskGroup() as tasks:
        busy = tasks.create_task(keep_busy())
        held = tasks.create_task(longest_ping_ms(quiet.players[1]))
        beside_ms = median(await chat(server, quiet.players[0]))
        while not own_ms:  # noqa: ASYNC110
            await asyncio.sleep(QUIET_EVERY_S)
        busy.cancel()
    for line in (gm, *others, *quiet.players):
        line.transport.abort()
    figures = (median(own_ms), held.result(), alone_ms, beside_ms)
    return [case.name, *map(in_figures, figures), f"{beside_ms / alone_ms:.2f}"]


async def cases_of(game: str) -> list[list[str]]:
    rows = []
    with TemporaryDirectory() as folder:
        async with open_store(Path(folder)) as store:
            reached = dict.fromkeys(case.reached for case in CASES)
            made = {each: await write_full_table(store, game, each) for each in reached}
        async with Prepared(game, Path(folder)).running() as server:
            for case in CASES:
                rows.append([game.title(), *await one_case(server, made[case.reached], case)])
                print(*rows[-1], file=sys.stderr)
    return rows


async def report() -> str:
    rows = [row for game in SCENES for row in await cases_of(game)]
    heads = ["Game", "At the limit", "Its command, ms", "Loop held, ms"]
    return table([*heads, "Quiet table alone, ms", "Beside it, ms", "Ratio"], rows)
