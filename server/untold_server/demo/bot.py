"""The demo's bot. It knows no rule: it asks the tactician, for whoever is away."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import anyio

from untold_protocol.client import Client, Json, Refused

PAUSE_S = 1.2
"""Long enough to read what has just happened."""
PAUSES_TO_A_REMATCH = 10
REMATCH = "rematch"


class Fight(NamedTuple):
    """The little that options do not say: when a game's fight is over."""

    ends_with: str
    """The type of the GM's command."""
    is_out: Callable[[Json], object]
    """Of a character in the view."""


async def play(
    bot: Client,
    fight: Fight,
    rematch: Callable[[Client], Awaitable[None]],
    pause_s: float = PAUSE_S,
) -> None:
    """Plays while there is a fight, and someone else is there to see it."""
    while True:
        while _ending(bot, fight):
            await _take_a_step(bot, fight, pause_s)
        if await _wants_a_rematch(bot, fight, pause_s):
            with suppress(Refused):
                await rematch(bot)
        await bot.until(lambda: _ending(bot, fight))


async def _take_a_step(bot: Client, fight: Fight, pause_s: float) -> None:
    view, people = bot.view, _people(bot)
    with suppress(Refused):
        if people and (step := await _next_step(bot, fight)):
            await anyio.sleep(pause_s if step["says"] else pause_s / 3)
            if bot.view is view:
                await bot.send(step["command"])
    await bot.until(lambda: bot.view is not view or _people(bot) != people)


async def _next_step(bot: Client, fight: Fight) -> Json | None:
    cast, people, is_gm = bot.view["characters"], _people(bot), _is_the_only_gm(bot)
    if len({c["side"] == "foe" for c in cast.values() if not fight.is_out(c)}) < 2:
        return {"command": _ending(bot, fight), "says": "End"} if is_gm else None
    own = [
        who
        for who, character in cast.items()
        if people.isdisjoint((character.get("owner"), character.get("lent_to")))
        and (is_gm or character["side"] == "party")
    ]
    if own and (turns := (await bot.ask("propose_turns", characters=own))["turns"]):
        step: Json = turns[0]["steps"][0]
        return step
    onward = [option["command"] for option in bot.view["options"] if option.get("primary")]
    if is_gm and onward and not any("character" in command for command in onward):
        return {"command": onward[0], "says": ""}
    return None


async def _wants_a_rematch(bot: Client, fight: Fight, pause_s: float) -> bool:
    """A GM who is there may have other plans for the table."""
    if _is_the_only_gm(bot):
        await bot.do("say", text="Well fought. A rematch begins in a moment.")
        await anyio.sleep(PAUSES_TO_A_REMATCH * pause_s)
    else:
        await bot.do("say", text=f"Well fought. Say “{REMATCH}” to fight it again.")
        heard = len(bot.feed)

        def asked() -> bool:
            return any(REMATCH in item["text"].casefold() for item in bot.feed[heard:])

        await bot.until(lambda: asked() or _ending(bot, fight))
    return not _ending(bot, fight)


def _ending(bot: Client, fight: Fight) -> Json | None:
    """The command that ends the fight, if there is one."""
    commands = (option["command"] for option in bot.view["options"])
    return next((command for command in commands if command["type"] == fight.ends_with), None)


def _people(bot: Client) -> set[str]:
    """The other seats that are connected, and "" for any spectators."""
    presence = bot.latest.get("presence", {})
    watching = {""} if presence.get("spectators") else set()
    return {seat for seat in presence.get("seats", ()) if seat != bot.seat} | watching


def _is_the_only_gm(bot: Client) -> bool:
    return not any(bot.view["seats"].get(seat, {}).get("role") == "gm" for seat in _people(bot))
