"""Plays the first attack of each demo table, and photographs the pages. See scripts/screenshots."""

import asyncio
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.support.browser import build_client, open_pages
from tests.support.server import open_server
from untold_protocol.client import join
from untold_server.demo.tables import set_table

LAPTOP = {"viewport": {"width": 1440, "height": 780}}
PHONE = {"phone": True, "device_scale_factor": 1.5}
STILL_S = 1
PICTURES = {
    "epoch": {"gm": ("gm", LAPTOP), "player": ("player", PHONE), "spectator": ("watcher", LAPTOP)},
    "untold": {"untold-player": ("player", LAPTOP | {"theme": "light"})},
}


async def hits(gm):
    """The character who is up attacks the last foe in reach."""
    cast = gm.view["characters"]
    option = next(o for o in gm.view["options"] if o.get("targets") and "refusal" not in o)
    foes = [each for each in option["targets"] if cast[each]["side"] == "foe"]
    done = await gm.send(option["command"] | {"target": foes[-1]})
    return any("damage" in item for item in done["feed"])


async def staged(server, game):
    """A demo table with a little talk and, in Epoch, a first attack that the dice favoured."""
    while True:
        demo = await set_table(server.url, server.manager, game)
        keys = dict(zip(("player", "gm", "watcher"), demo.keys.values(), strict=True))
        async with (
            join(server.url, demo.id, keys["gm"]) as gm,
            join(server.url, demo.id, keys["player"]) as player,
        ):
            await gm.do("say", text="Something moves at the edge of the light.")
            await player.do("say", text="Then I strike first.")
            if game != "epoch" or await hits(gm):
                return {part: f"{server.url}#table={demo.id}&key={keys[part]}" for part in keys}


async def save(page, path):
    """Once the map's tiles have begun to come, and the page has then stopped changing."""
    painted = (
        "map => map.getContext('2d').getImageData(map.width / 2, map.height / 2, 1, 1).data[3]"
    )
    shots = []
    while len(shots) < 2 or shots[-1] != shots[-2]:
        await asyncio.sleep(STILL_S)
        if await page.locator("canvas.map-picture").evaluate(painted):
            shots.append(await page.screenshot(animations="disabled"))
    Image.open(BytesIO(shots[-1])).convert("RGB").save(path, optimize=True)
    print(path)


async def photograph(server, pages, game, folder):
    links = await staged(server, game)
    opened = {
        name: await pages.join(links[part], **device)
        for name, (part, device) in PICTURES[game].items()
    }
    for name, page in opened.items():
        await save(page, folder / f"{name}.png")


async def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as data:
        async with open_server(Path(data)) as server, open_pages() as pages:
            for game in PICTURES:
                await photograph(server, pages, game, folder)
            assert not pages.errors, pages.errors


if __name__ == "__main__":
    build_client()
    asyncio.run(main(Path(sys.argv[1])))
