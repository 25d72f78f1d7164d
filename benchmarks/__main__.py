"""Runs this server beside its peers and prints the tables of docs/performance.md. Linux only."""

import os
import platform
import resource
import subprocess
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, get_args

import cyclopts
import uvloop

from benchmarks import (
    chart,
    client,
    downgrade,
    effects,
    growth,
    limits,
    long_campaigns,
    pictures,
    pipeline,
    plans,
    sheets,
    tactics,
    walls,
    workloads,
)
from benchmarks.contenders import (
    GENERATOR_CORE,
    PEERS,
    BoardgameIo,
    Colyseus,
    Contender,
    Ours,
    Relay,
)
from benchmarks.figures import Comparison, comparisons, spread, table
from benchmarks.scenes import SCENES

Part = Literal[
    "play",
    "crowd",
    "scale",
    "growth",
    "campaigns",
    "client",
    "pipeline",
    "limits",
    "sheets",
    "pictures",
    "effects",
    "walls",
    "downgrade",
    "tactics",
    "plans",
]
Runs = dict[str, dict[str, list[float]]]
"""By contender, then by figure."""


async def interleaved(
    trials: dict[str, Callable[[], Awaitable[workloads.Figures]]], runs: int
) -> Runs:
    """Each contender once, then each again, so that a slow minute falls on them all."""
    results: Runs = defaultdict(lambda: defaultdict(list))
    for run in range(runs):
        for name, trial in trials.items():
            print(f"Run {run + 1} of {runs}: {name}", file=sys.stderr)
            for figure, value in (await trial()).items():
                results[name][figure].append(value)
    return results


def listing(results: Runs, heads: dict[str, str]) -> str:
    rows = [[name, *(spread(each[key]) for key in heads)] for name, each in results.items()]
    return table(["Server", *heads.values()], rows)


async def play(runs: int, seconds: float, chart_file: Path | None) -> list[str]:
    ours = [Ours(game, redis) for redis in (False, True) for game in SCENES]
    field: list[Contender] = [*ours, BoardgameIo(), Colyseus(), Relay(True), Relay(False)]
    got = await interleaved({c.name: partial(workloads.play, c, seconds) for c in field}, runs)
    rows = []
    for game in map(str.title, SCENES):
        own = got[f"{game} on SQLite"]
        for figure, words, peer, target in (
            ("most", "most commands a second", "boardgame.io", 1.5),
            ("most", "most commands a second", "Colyseus", None),
            ("most", "most commands a second", "Durable relay", None),
            ("easy", "p99 ms at 500 a second", "boardgame.io", 0.25),
        ):
            measure = f"{game}: {words}, against {peer}"
            rows += [Comparison(measure, own[figure], got[peer][figure], target, figure == "most")]
        on_redis = got[f"{game} on Redis"]["most"]
        rows += [Comparison(f"{game}: Redis against SQLite", on_redis, own["most"], 0.6, True)]
    if chart_file:
        chart.draw(chart_file, {name: each["most"] for name, each in got.items()}, len(ours))
    heads = {
        "most": "Most commands a second",
        "generator": "Generator's CPU then, %",
        "cpu": "CPU µs a command",
        "p99": "p99 ms at 1,000 a second",
        "easy": "p99 ms at 500",
    }
    return [listing(got, heads), comparisons(rows)]


async def crowd(runs: int, seconds: float) -> list[str]:
    ours = [Ours(game) for game in SCENES]
    field: list[Contender] = [*ours, Colyseus()]
    # At ten commands a second, a p99 needs longer.
    got = await interleaved({c.name: partial(workloads.crowd, c, 3 * seconds) for c in field}, runs)
    idle = await interleaved({c.name: partial(workloads.idle, c) for c in field}, runs)
    rows, peer = [], got["Colyseus"] | idle["Colyseus"]
    for each in ours:
        own, game = got[each.name] | idle[each.name], each.game.title()
        rows += [
            Comparison(f"{game}: ms to the last, against Colyseus", own["last"], peer["last"], 1),
            Comparison(
                f"{game}: players' p99 ms, against no crowd", own["players"], own["alone"], 2
            ),
            Comparison(f"{game}: KiB a spectator, against Colyseus", own["kib"], peer["kib"], 1),
        ]
    return [comparisons(rows)]


async def scale(runs: int) -> list[str]:
    ours = Ours(next(iter(SCENES)))
    trials = {f"{n} tables": partial(workloads.tables, ours, n) for n in (30, 300)}
    trials |= {f"{n} spectators": partial(workloads.crowd, ours, 2, n) for n in (200, 2000)}
    got = await interleaved(dict(trials), runs)
    rows = [
        Comparison(f"{words}: {many} against {few}", got[many][figure], got[few][figure], 12)
        for few, many, figure, words in (
            ("30 tables", "300 tables", "time", "CPU seconds"),
            ("30 tables", "300 tables", "grown", "MiB"),
            ("200 spectators", "2000 spectators", "last", "ms to the last"),
            ("200 spectators", "2000 spectators", "grown", "MiB"),
        )
    ]
    return [comparisons(rows)]


async def measure(part: Part, runs: int, seconds: float, chart_file: Path | None) -> list[str]:
    match part:
        case "play":
            return await play(runs, seconds, chart_file)
        case "crowd":
            return await crowd(runs, seconds)
        case "scale":
            return await scale(runs)
        case "growth":
            return [comparisons(await growth.measure(runs))]
        case "campaigns":
            return [comparisons(await long_campaigns.measure(runs))]
        case "client":
            return [comparisons(await client.measure(runs))]
        case "limits":
            return [await limits.report()]
        case "pipeline":
            return pipeline.report(runs)
        case "sheets":
            return [await sheets.report()]
        case "pictures":
            return [pictures.report()]
        case "effects":
            return [effects.report()]
        case "walls":
            return [walls.report()]
        case "plans":
            return [plans.report()]
        case "tactics":
            return await tactics.report(runs)
        case "downgrade":
            return [downgrade.report()]


def main(
    *parts: Part,
    runs: int = 3,
    seconds: float = 4,
    chart: Path | None = None,
    soak: int = 0,
) -> None:
    """Measure Untold Table.

    Parameters
    ----------
    parts
        What to measure. By default, everything but the soak.
    runs
        How many times to run each contender.
    seconds
        How long to keep up each load.
    chart
        An SVG file to draw the play figures in.
    soak
        Instead, play for this many minutes and print the server's memory after each.
    """
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    if soak:
        sizes = uvloop.run(workloads.soak(Ours(next(iter(SCENES))), soak))
        print("MiB after each minute:", ", ".join(f"{size:.0f}" for size in sizes))
        return
    chosen: Sequence[Part] = parts or get_args(Part)
    if {"play", "crowd"} & set(chosen) and not (PEERS / "node_modules").exists():
        subprocess.run(["npm", "ci", "--loglevel=error"], cwd=PEERS, check=True, stdout=sys.stderr)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    every_core = os.sched_getaffinity(0)
    for part in chosen:
        # A browser needs more than the one core that is left to the load generator.
        os.sched_setaffinity(0, every_core if part == "client" else {GENERATOR_CORE})
        tables = uvloop.run(measure(part, runs, seconds, chart))
        print(f"\n## {part.title()}\n", "\n\n".join(tables), sep="\n", flush=True)


cyclopts.run(main)
