"""Where a command's CPU goes, with no socket or store, beside the first release."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import check_output
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import json

from benchmarks.figures import Comparison, comparisons, spread, table
from benchmarks.scenes import SCENES
from tests.support.release import Release
from untold_server.live.broadcast.changes import Changes
from untold_server.live.node.system import SystemChance
from untold_server.live.table.loop import GENERATION_ENTRIES
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.reuse import Cache, using
from untold_server.rules.table.state import HOST, PUBLIC, Viewer, viewer_at
from untold_server.rules.table.telling import feed_for

ROUNDS = 30
STAGES = (
    "Decide and narrate",
    "Encode, read back and fold",
    "Build six views",
    "Diff and encode them",
)
Stages = dict[str, dict[str, float]]
"""By game, then by stage."""
_RUN = (
    "from benchmarks.pipeline import *; import asyncio, gc, json; "
    "gc.freeze(); gc.set_threshold(50_000); "  # as both servers do
    "print(json.dumps({}))"
)
TODAYS_RUN = _RUN.format("asyncio.run(one_run())")
RELEASED_RUN = _RUN.format("{game: asyncio.run(stages_us(game)) for game in SCENES}")


class Pipeline:
    lean = False

    def __init__(self, game: str) -> None:
        self.referee, self.chance = REFEREES[game], SystemChance()
        self.spent_s: defaultdict[str, float] = defaultdict(float)
        self.views: dict[Viewer, Any] = {}
        first = self.referee.open("T", starter_pack(game), self.chance, 0)
        self.state = self.referee.apply(self.referee.blank, first)
        players = [self.run(HOST, b'{"type":"add_seat","name":"P"}') for _ in range(4)]
        self.seats = [viewer_at(self.state, seat) for seat in (first.created, *players)]
        self.views = {each: self.referee.layers(self.state, each) for each in (*self.seats, PUBLIC)}

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        began_s = time.thread_time()
        yield
        self.spent_s[stage] += time.thread_time() - began_s

    async def do(self, seat: int, kind: str, /, **fields: Any) -> str:
        return self.run(self.seats[seat], json.encode({"type": kind, **fields}))

    def run(self, actor: Viewer, command: bytes) -> str:
        referee = self.referee
        with self.timing("Decide and narrate"):
            decided = referee.rule(self.state, actor, referee.parse(command), self.chance, 0)
        with self.timing("Encode, read back and fold"):
            entry = decided.entry
            self.state = referee.state_after(self.state, decided, referee.encode(entry))
        with self.timing("Build six views"):
            views = {viewer: referee.layers(self.state, viewer, self.lean) for viewer in self.views}
        with self.timing("Diff and encode them"):
            changes = Changes()
            for viewer, view in views.items():
                changes.update(changes.between(self.views[viewer], view), feed_for(entry, viewer))
        self.views = views
        return str(entry.created)


async def stages_us(game: str, cache: Cache) -> dict[str, float]:
    pipeline = Pipeline(game)
    moves = await SCENES[game](pipeline.do) * ROUNDS
    pipeline.spent_s.clear()
    for count, (seat, command) in enumerate(moves):
        if count % GENERATION_ENTRIES == 0:
            cache.age()
        pipeline.run(pipeline.seats[seat], json.encode(command))
    return {stage: 1e6 * spent_s / len(moves) for stage, spent_s in pipeline.spent_s.items()}


async def one_run() -> Stages:
    with using(Cache()) as cache:
        return {game: await stages_us(game, cache) for game in SCENES}


def report(runs: int) -> list[str]:
    """Today's code and the first release's by turns, each in a process of its own."""
    with TemporaryDirectory() as folder:
        release = Release(Path(folder), "benchmarks")
        theirs = f"import sys; sys.path[0] = {folder!r}; {RELEASED_RUN}"
        ours = [sys.executable, "-c", TODAYS_RUN]
        pairs = [
            (json.decode(check_output(ours)), json.decode(release.python("-c", theirs)))
            for _ in range(runs)
        ]
    rows = [
        [
            stage,
            *(
                spread([pair[side][game][stage] for pair in pairs])
                for game in SCENES
                for side in (0, 1)
            ),
        ]
        for stage in STAGES
    ]
    heads = [f"{game.title()}{side}" for game in SCENES for side in ("", ", first release")]
    showing = [
        Comparison(
            f"{game.title()}: µs for views and diffs, against the first release",
            [sum(map(today[game].get, STAGES[2:])) for today, _ in pairs],
            [sum(map(first[game].get, STAGES[2:])) for _, first in pairs],
            0.6,
        )
        for game in SCENES
    ]
    return [table(["CPU µs a command", *heads], rows), comparisons(showing)]
