"""How long a page holds its main thread during a Round, with a long feed behind it.

    python -m benchmarks.long_tasks

A player's page stays open while 10,000 rolls arrive. Its CPU is then slowed fourfold, and a fight
is played with the feed in sight. Chromium's trace gives the length of every task. Run it on a
quiet machine.
"""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import expect

from tests.support.browser import build_client, feed, open_pages
from tests.support.server import open_server

FEED_ITEMS = 10_000
AT_ONCE = 20
SLOWDOWN = 4
MOVES = 25
OPENINGS = {
    "epoch": {"type": "begin_moment", "kind": "combat"},
    "untold": {"type": "begin_combat"},
}


def next_move(view):
    """An attack if there is one, or else whatever moves play on."""
    legal = [o for o in view["options"] if not o.get("refusal") and "reach_ft" not in o]
    legal = [o for o in legal if "character" in o["command"]] or legal
    option = max(legal, key=lambda o: (o.get("primary", False), "targets" in o))
    return option["command"] | ({"target": option["targets"][-1]} if "targets" in option else {})


async def set_scene(gm, ana):
    scenes = gm.view["pack"]["scenes"]
    scene = next(key for key, each in scenes.items() if each.get("demo"))
    for template in scenes[scene]["demo"]:
        await ana.do("add_character", template=template)
    await gm.do("add_scene", scene=scene)
    for _ in range(FEED_ITEMS // AT_ONCE):
        await asyncio.gather(*(gm.do("roll", expression="2d6+1") for _ in range(AT_ONCE)))


def task_lengths_ms(trace):
    """Of the page's main thread. CPU time leaves out what other programs took."""
    events = json.loads(trace)["traceEvents"]
    calls = [e for e in events if e["name"] == "FunctionCall"]
    main = {(e["pid"], e["tid"]) for e in calls if "/assets/" in e["args"]["data"].get("url", "")}
    tasks = [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in main]
    return [(e.get("dur", 0) / 1000, e.get("tdur", 0) / 1000) for e in tasks]


async def measure(server, pages, game):
    table = await server.create(game)
    gm, ana = await server.join(table), await server.join(table, "player", "Ana")
    page = await pages.join(server.link(table, ana.key), reduced_motion="no-preference")
    await set_scene(gm, ana)
    await gm.do("say", text="Ready")
    await expect(feed(page).get_by_role("listitem").last).to_contain_text("Ready")

    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await pages.browser.start_tracing(categories=["disabled-by-default-devtools.timeline"])
    await gm.send(OPENINGS[game])
    for _ in range(MOVES):
        await asyncio.sleep(0.4)
        await gm.send(next_move(gm.view))
    await asyncio.sleep(1)
    tasks = task_lengths_ms(await pages.browser.stop_tracing())
    elements = await page.evaluate("document.querySelectorAll('*').length")
    await page.close()
    wall_ms, cpu_ms = map(max, zip(*tasks, strict=True))
    print(f"{game}: longest task {wall_ms:.0f} ms ({cpu_ms:.0f} ms of CPU), {elements} elements")


async def main():
    with TemporaryDirectory() as folder:
        async with open_server(Path(folder)) as server, open_pages() as pages:
            for game in OPENINGS:
                await measure(server, pages, game)


if __name__ == "__main__":
    build_client()
    asyncio.run(main())
