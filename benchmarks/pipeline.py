"""Where a command's CPU goes, with no socket or store, beside the first release."""

import os
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import fmean
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import json

from benchmarks.figures import Comparison, comparisons, spread, table
from benchmarks.scenes import SCENES
from tests.support.release import ROOT, Release
from untold_server.live.broadcast.changes import Changes
from untold_server.live.node.system import SystemChance
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.state import HOST, PUBLIC, Viewer, viewer_at
from untold_server.rules.table.telling import feed_for

ROUNDS = 30
STAGES = (
    "Decide and narrate",
    "Encode, read back and fold",
    "Build six views",
    "Diff and encode them",
)
Stages = dict[str, float]
PLAYER = Path(__file__).with_name("rounds.py")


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


def _by_turns(release: Release, game: str) -> list[Stages]:
    """Today's code, then the release's. Each plays a Round in turn, so both meet any slow spell."""
    command = [sys.executable, "-P", str(PLAYER), game]
    with ExitStack() as stack:
        sides = [
            stack.enter_context(Popen([*command, str(root)], stdin=PIPE, stdout=PIPE, env=env))
            for root, env in ((ROOT, None), (release.folder, os.environ | release.env))
        ]
        for side in sides:
            _next_line(side)
        rounds = [[_next_line(side) for side in sides] for _ in range(ROUNDS)]
    return [
        {stage: fmean(each[stage] for each in played) for stage in STAGES}
        for played in zip(*rounds, strict=True)
    ]


def _next_line(side: Popen[bytes]) -> Stages:
    assert side.stdin
    assert side.stdout
    side.stdin.write(b"\n")
    side.stdin.flush()
    return json.decode(side.stdout.readline(), type=Stages)


def report(runs: int) -> list[str]:
    with TemporaryDirectory() as folder:
        release = Release(Path(folder), "benchmarks")
        pairs = {game: [_by_turns(release, game) for _ in range(runs)] for game in SCENES}
    rows = [
        [
            stage,
            *(
                spread([pair[side][stage] for pair in pairs[game]])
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
            [sum(map(today.__getitem__, STAGES[2:])) for today, _ in pairs[game]],
            [sum(map(first.__getitem__, STAGES[2:])) for _, first in pairs[game]],
            0.6,
            paired=True,
        )
        for game in SCENES
    ]
    return [table(["CPU µs a command", *heads], rows), comparisons(showing)]
