"""A bot for the released `untold_protocol`, which decodes every frame with the released types.

It plays a table of each game, and prints their keys and what each of its clients ended up with.
"""

import asyncio
import sys
from contextlib import AsyncExitStack
from random import Random

from msgspec import Struct, convert, json

import untold_protocol
from untold_protocol.client import create_table, join
from untold_protocol.epoch.views import EpochView
from untold_protocol.frames import ServerFrame
from untold_protocol.untold.views import UntoldView

MOVES = 40
VIEWS = {"epoch": EpochView, "untold": UntoldView}


def tags_of(game, family=Struct):
    kinds = family.__subclasses__()
    own = {kind.__struct_config__.tag for kind in kinds if f".{game}." in kind.__module__}
    return own.union(*(tags_of(game, kind) for kind in kinds))


def keeping_only(known, value, name=None):
    """The protocol tells a client to ignore types that it does not know. Only effects have any."""
    if isinstance(value, dict):
        return {key: keeping_only(known, inner, key) for key, inner in value.items()}
    if isinstance(value, list):
        kept = [each for each in value if name != "effects" or each["type"] in known]
        return [keeping_only(known, each) for each in kept]
    return value


async def play(url, host_key, game, stack):
    created = await create_table(url, host_key, game, "The Long Road")
    clients = {}
    for role, key in created["keys"].items():
        clients[role] = await stack.enter_async_context(join(url, created["table"], key, "Ash"))
        clients[role].on_frame = lambda frame: convert(frame, ServerFrame)
    gm, ash, random = clients["gm"], clients["player"], Random(0)

    await ash.do("add_character", template=next(iter(ash.view["templates"])))
    scenes = gm.view["pack"]["scenes"]
    await gm.do("add_scene", scene=next(key for key in scenes if scenes[key].get("demo")))
    await gm.do("save_note", title="The idol", text="It is a fake.")
    await gm.do("say", text="Between us.", to=ash.seat)
    for _ in range(MOVES):
        options = [each for each in gm.view["options"] if "refusal" not in each]
        weights = [20 if each.get("primary") or each.get("targets") else 1 for each in options]
        (option,) = random.choices(options, weights)
        aim = {"target": random.choice(option["targets"])} if option.get("targets") else {}
        await gm.send(option["command"] | aim)
    await gm.do("undo")
    await ash.send({"type": "say", "text": "Good night."}, "the-last-word")

    for client in clients.values():
        await client.until(lambda client=client: client.feed[-1].get("said") == "Good night.")
        assert (await client.ask("replay"))["view"] == client.view
        convert(keeping_only(tags_of(game), client.view), VIEWS[game])
    return {
        "table": created["table"],
        "seen": {
            role: {"key": each.key, "seat": each.seat, "view": each.view, "feed": each.feed[-50:]}
            for role, each in clients.items()
        },
    }


async def main(release, url, host_key):
    assert untold_protocol.__file__.startswith(release)
    async with AsyncExitStack() as stack:
        print(json.encode([await play(url, host_key, game, stack) for game in VIEWS]).decode())


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
