"""The demo's tables: one of each game, in mid-fight."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from msgspec.structs import asdict

from untold_protocol.client import Client, create_table, join
from untold_protocol.pack import Scene
from untold_server.demo import bot, maps
from untold_server.live.node.tables import TableManager
from untold_server.packs import starter_pack
from untold_server.rules.registry import REFEREES


class Opening(NamedTuple):
    """Starts a game's fight so that the visitor's character is the first to act."""

    play: Callable[[Client, str], Awaitable[None]]
    fight: bot.Fight
    painting: maps.Painting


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
    "epoch": Opening(open_epoch, bot.Fight("end_moment", lambda who: who["vigor"] == 0), maps.DEN),
    "untold": Opening(
        open_untold, bot.Fight("end_combat", lambda who: who.get("fate")), maps.CRYPT
    ),
}


class DemoTable(NamedTuple):
    id: str
    title: str
    keys: dict[str, str]
    """By what their holder does."""
    bot_key: str


async def set_table(url: str, manager: TableManager, game: str) -> DemoTable:
    """From the scene that the game's pack marks for the demo."""
    scenes: dict[str, Scene] = asdict(starter_pack(game))["scenes"]
    scene_id, scene = next((key, scene) for key, scene in scenes.items() if scene.demo)
    created = await create_table(url, manager.node.host_key, game, scene.name)
    table, keys = created["table"], created["keys"]
    async with join(url, table, keys["gm"]) as gm:
        bot_seat = await gm.do("add_seat", name="Bot", role="gm")
        seat = await gm.do("add_seat", name="Guest")
        visitor = await gm.do("add_character", template=scene.demo[0], owner=seat)
        assert visitor is not None
        for template in scene.demo[1:]:
            await gm.do("add_character", template=template, side="party")
        await gm.do("add_scene", scene=scene_id)
        await maps.lay_out(manager.table(table), OPENINGS[game].painting)
        await OPENINGS[game].play(gm, visitor)
    seat_keys = gm.latest["links"]["seats"]
    parts = {
        f"Play {gm.view['characters'][visitor]['name']}": seat_keys[seat],
        "Be the GM": keys["gm"],
        "Watch": keys["spectator"],
    }
    return DemoTable(table, f"{REFEREES[game].game.name}: {scene.name}", parts, seat_keys[bot_seat])
