"""What the page costs: its download, and its longest task in a Round with a long feed behind it.

    python -m benchmarks.client [RUNS]

A player's page stays open while 10,000 rolls arrive. Its CPU is then slowed fourfold, and a Round
is played with the feed in sight. Chromium's trace gives the length of every task.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.async_api import Browser, Page, expect

from benchmarks.figures import Comparison, comparisons
from tests.support.browser import build_client, downloads, feed, open_pages
from tests.support.server import open_server
from untold_protocol.client import Client

BUDGET_KB = 130
LONG_TASK_MS = 100
FEED_ITEMS = 10_000
AT_ONCE = 50
SLOWDOWN = 4
MOST_MOVES = 40
PAUSE_S = 0.3
FIGHTS = {
    "epoch": ("moment", {"type": "begin_moment", "kind": "combat"}),
    "untold": ("combat", {"type": "begin_combat"}),
}


def next_move(view: dict[str, Any]) -> dict[str, Any]:
    """An attack if there is one, or else whatever moves play on."""
    legal = [o for o in view["options"] if not o.get("refusal") and "reach_ft" not in o]
    legal = [o for o in legal if "character" in o["command"]] or legal
    option = max(legal, key=lambda o: ("targets" in o, o.get("primary", False)))
    target = {"target": option["targets"][-1]} if "targets" in option else {}
    return {**option["command"], **target}


async def set_scene(gm: Client, player: Client) -> None:
    scenes = gm.view["pack"]["scenes"]
    scene = next(key for key, each in scenes.items() if each.get("demo"))
    for template in scenes[scene]["demo"]:
        await player.do("add_character", template=template)
    await gm.do("add_scene", scene=scene)


async def catch_up(gm: Client, page: Page, words: str) -> None:
    await gm.do("say", text=words)
    await expect(feed(page).locator("li").last).to_contain_text(words)


async def longest_task_ms(browser: Browser, gm: Client, game: str) -> float:
    """Plays a Round under the trace, then undoes it for the next run."""
    fight, opening = FIGHTS[game]
    before = gm.view["undo"]["label"]
    await browser.start_tracing(categories=["disabled-by-default-devtools.timeline"])
    await gm.send(opening)
    for _ in range(MOST_MOVES):
        await asyncio.sleep(PAUSE_S)
        if not gm.view[fight] or gm.view[fight]["round"] > 1:
            break
        await gm.send(next_move(gm.view))
    events = json.loads(await browser.stop_tracing())["traceEvents"]
    while gm.view["undo"]["label"] != before:
        await gm.do("undo")

    # The browser draws parts of itself in pages too, so ours is found by the scripts that it runs.
    calls = [e for e in events if e["name"] == "FunctionCall"]
    ours = {(e["pid"], e["tid"]) for e in calls if "/assets/" in e["args"]["data"].get("url", "")}
    tasks = [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in ours]
    return float(max(task.get("dur", 0) for task in tasks)) / 1000


async def measure_game(server: Any, pages: Any, game: str, runs: int) -> list[Comparison]:
    table = await server.create(game)
    gm, player = await server.join(table), await server.join(table, "player", "Ana")
    await set_scene(gm, player)
    page = await pages.join(server.link(table, player.key), reduced_motion="no-preference")
    download_kb = sum((await downloads(page)).values()) / 1000

    for _ in range(FEED_ITEMS // AT_ONCE):
        await asyncio.gather(*(gm.do("roll", expression="2d6+1") for _ in range(AT_ONCE)))
    devtools = await page.context.new_cdp_session(page)
    longest_ms = []
    for run in range(runs):
        await catch_up(gm, page, f"Run {run}")
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        longest_ms.append(await longest_task_ms(pages.browser, gm, game))
    await page.close()
    return [
        Comparison(f"Client, {game}: KB before the map loads", [download_kb], [BUDGET_KB], 1),
        Comparison(f"Client, {game}: longest task in a Round, ms", longest_ms, [LONG_TASK_MS], 1),
    ]


async def measure(runs: int) -> list[Comparison]:
    build_client()
    with TemporaryDirectory() as folder:
        async with open_server(Path(folder)) as server, open_pages() as pages:
            return [row for game in FIGHTS for row in await measure_game(server, pages, game, runs)]


if __name__ == "__main__":
    print(comparisons(asyncio.run(measure(int(sys.argv[1]) if sys.argv[1:] else 3))))
