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
    more_foes: tuple[str, ...] = ()
    """Beside the scene's own, to make it close."""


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
        open_untold, bot.Fight("end_combat", lambda who: who.get("fate")), maps.CRYPT, ("dune-dog",)
    ),
}


class DemoTable(NamedTuple):
    id: str
    title: str
    keys: dict[str, str]
    """By what their holder does."""
    bot_key: str


def _demo_scene(game: str) -> tuple[str, Scene]:
    scenes: dict[str, Scene] = asdict(starter_pack(game))["scenes"]
    return next((key, scene) for key, scene in scenes.items() if scene.demo)


async def set_table(url: str, manager: TableManager, game: str) -> DemoTable:
    """From the scene that the game's pack marks for the demo."""
    _, scene = _demo_scene(game)
    created = await create_table(url, manager.node.host_key, game, scene.name)
    table, keys = created["table"], created["keys"]
    await maps.show(manager.table(table), OPENINGS[game].painting)
    async with join(url, table, keys["gm"]) as gm:
        bot_seat = await gm.do("add_seat", name="Bot", role="gm")
        seat = await gm.do("add_seat", name="Guest")
        visitor = await _begin(gm, seat)
    seat_keys = gm.latest["links"]["seats"]
    parts = {
        f"Play {gm.view['characters'][visitor]['name']}": seat_keys[seat],
        "Be the GM": keys["gm"],
        "Watch": keys["spectator"],
    }
    return DemoTable(table, f"{REFEREES[game].game.name}: {scene.name}", parts, seat_keys[bot_seat])


async def rematch(gm: Client) -> None:
    """With a fresh cast, since Untold's dead stay dead."""
    owners = [c["owner"] for c in gm.view["characters"].values() if c.get("owner")]
    while cast := gm.view["characters"]:
        await gm.do("remove_character", character=next(iter(cast)))
    await _begin(gm, next(iter(owners), None))


async def _begin(gm: Client, seat: str | None) -> str:
    """Gives the visitor's character."""
    game = gm.view["game"]
    (scene_id, scene), opening = _demo_scene(game), OPENINGS[game]
    visitor = await gm.do("add_character", template=scene.demo[0], side="party", owner=seat)
    assert visitor is not None
    for template in scene.demo[1:]:
        await gm.do("add_character", template=template, side="party")
    await gm.do("add_scene", scene=scene_id)
    for template in opening.more_foes:
        await gm.do("add_character", template=template)
    await maps.line_up(gm, opening.painting)
    await opening.play(gm, visitor)
    return visitor
