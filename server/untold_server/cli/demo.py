"""`untold-table demo`: a table of each game, in mid-fight, with a bot in the empty seats."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import anyio
from msgspec.structs import asdict

from untold_protocol.client import Client, create_table, join
from untold_protocol.pack import Scene
from untold_server.cli import bot, demo_maps
from untold_server.cli.options import ServeOptions
from untold_server.cli.serve import (
    DEFAULTS,
    Running,
    console,
    print_host_link,
    print_qr_code,
    run_until_stopped,
)
from untold_server.live.keys import link
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES


class Opening(NamedTuple):
    """Starts a game's fight so that the visitor's character is the first to act."""

    play: Callable[[Client, str], Awaitable[None]]
    fight: bot.Fight
    painting: demo_maps.Painting


async def open_epoch(gm: Client, visitor: str) -> None:
    await gm.do("look", character=visitor, dice=[17])
    await gm.do("begin_moment", kind="combat")
    await gm.do("take_turn", character=visitor)


async def open_untold(gm: Client, visitor: str) -> None:
    await gm.do("begin_combat")
    for place, character in enumerate(sorted(gm.view["characters"], key=visitor.__ne__)):
        die = max(1, 12 - place) if place else 20
        await gm.do("roll_initiative", character=character, aspect="body", dice=[die])


OPENINGS = {
    "epoch": Opening(
        open_epoch, bot.Fight("end_moment", lambda who: who["vigor"] == 0), demo_maps.DEN
    ),
    "untold": Opening(
        open_untold, bot.Fight("end_combat", lambda who: who.get("fate")), demo_maps.CRYPT
    ),
}


class DemoTable(NamedTuple):
    id: str
    title: str
    keys: dict[str, str]
    """By what their holder does."""
    bot_key: str


def demo(options: ServeOptions = DEFAULTS) -> None:
    """Run the server with a table of each game ready to play. Without --data, nothing is kept."""
    with TemporaryDirectory(prefix="untold-demo-", ignore_cleanup_errors=True) as folder:
        run_until_stopped(replace(options, data=options.data or Path(folder)), _host)


async def _host(server: Running, options: ServeOptions) -> None:
    tables = {game: await set_table(server, game) for game in OPENINGS}
    console.print("Open a link to play. A bot takes every part that nobody else does.\n")
    for table in tables.values():
        console.print(table.title, style="bold")
        for part, key in table.keys.items():
            console.print(f"  {part:<18} {link(server.shared_url, table.id, key)}")
        console.print()
    if server.shared_url != server.url:
        first = next(iter(tables.values()))
        print_qr_code(link(server.shared_url, first.id, next(iter(first.keys.values()))))
    print_host_link(server, options)

    async with AsyncExitStack() as seats, anyio.create_task_group() as tasks:
        for game, table in tables.items():
            client = await seats.enter_async_context(join(server.url, table.id, table.bot_key))
            tasks.start_soon(bot.play, client, OPENINGS[game].fight)


async def set_table(server: Running, game: str) -> DemoTable:
    """From the scene that the game's pack marks for the demo."""
    scenes: dict[str, Scene] = asdict(starter_pack(game))["scenes"]
    scene_id, scene = next((key, scene) for key, scene in scenes.items() if scene.demo)
    created = await create_table(server.url, server.hall.node.host_key, game, scene.name)
    table, keys = created["table"], created["keys"]
    async with join(server.url, table, keys["gm"]) as gm:
        bot_seat = await gm.do("add_seat", name="Bot", role="gm")
        seat = await gm.do("add_seat", name="Guest")
        visitor = await gm.do("add_character", template=scene.demo[0], owner=seat)
        assert visitor is not None
        for template in scene.demo[1:]:
            await gm.do("add_character", template=template, side="party")
        await gm.do("add_scene", scene=scene_id)
        await demo_maps.lay_out(server.hall.table(table), OPENINGS[game].painting)
        await OPENINGS[game].play(gm, visitor)
    seat_keys = gm.latest["links"]["seats"]
    parts = {
        f"Play {gm.view['characters'][visitor]['name']}": seat_keys[seat],
        "Be the GM": keys["gm"],
        "Watch": keys["spectator"],
    }
    return DemoTable(table, f"{REFEREES[game].game.name}: {scene.name}", parts, seat_keys[bot_seat])
