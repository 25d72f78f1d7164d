"""The demo's bot. It knows no rule: it plays from a GM's `options`, for whoever is away."""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

import anyio

from untold_protocol.client import Client, Json, Refused

PAUSE_S = 1.2
"""Long enough to read what has just happened."""
SQUARE_FT = 5


class Fight(NamedTuple):
    """The little that options do not say: when a game's fight is over."""

    ends_with: str
    """The type of the GM's command."""
    is_out: Callable[[Json], object]
    """Of a character in the view."""


async def play(bot: Client, fight: Fight, pause_s: float = PAUSE_S) -> None:
    """Plays while there is a fight, and someone else is there to see it."""
    tried_at: Json | None = None

    def mind() -> Mind:
        return Mind(bot.view, _people(bot), fight)

    def has_a_move() -> bool:
        return bot.view is not tried_at and any(mind().moves())

    while True:
        await bot.until(has_a_move)
        await anyio.sleep(pause_s)
        view = bot.view
        for move in mind().moves():
            tried_at = view  # Not again, should every move be refused.
            with suppress(Refused):
                await bot.send(move)
                break


def _people(bot: Client) -> set[str]:
    """The other seats that are connected, and "" for any spectators."""
    presence = bot.latest.get("presence", {})
    watching = {""} if presence.get("spectators") else set()
    return {seat for seat in presence.get("seats", ()) if seat != bot.seat} | watching


class Mind:
    def __init__(self, view: Json, people: set[str], fight: Fight) -> None:
        self._cast: dict[str, Json] = view["characters"]
        self._standing = [who for who, c in self._cast.items() if not fight.is_out(c)]
        self._cards: dict[str, Json] = view.get("cards", {})
        self._people = people
        self._is_gm = not any(view["seats"].get(seat, {}).get("role") == "gm" for seat in people)
        self._legal = [option for option in view["options"] if "refusal" not in option]
        self._ending = [o for o in view["options"] if o["command"]["type"] == fight.ends_with]

    def moves(self) -> Iterator[Json]:
        """The best first: strike, close in, take the next step, or move the table on."""
        if not self._people or not self._ending:
            return
        if self._is_gm and len({self._is_foe(who) for who in self._standing}) < 2:
            yield self._ending[0]["command"]
        own = [option for option in self._legal if (who := _who(option)) and self._plays(who)]
        for option in sorted(own, key=self._showiness, reverse=True):
            if victims := self._victims(option):
                # The party gangs up and the foes do not, so that a visitor's side tends to win.
                target = victims[0] if self._is_foe(victims[0]) else random.choice(victims)
                boost = {"boost": option["boost"]} if "boost" in option else {}
                yield option["command"] | {"target": target} | boost
        for option in own:
            if "reach_ft" in option and "targets" not in option:
                yield from (option["command"] | {"to": to} for to in self._nearer(option))
        steps = sorted(filter(_is_step, self._legal), key=lambda option: "primary" in option)
        yield from (option["command"] for option in steps if option in own)
        if not any(map(_who, steps)):
            if self._is_gm:
                yield from (option["command"] for option in steps)
            # A choice with no natural answer, such as which card to give up.
            yield from (option["command"] for option in own if "targets" not in option)

    def _showiness(self, option: Json) -> tuple[bool, int]:
        """A Bane until the enemy has one, and then the dearest card."""
        card = self._cards.get(option["command"].get("card"), {})
        enemies = self._enemies(option["command"]["character"])
        marked = any(self._cast[enemy].get("marks") for enemy in enemies)
        return card.get("power") == ("damaging" if marked else "condition"), card.get("up", 0)

    def _plays(self, who: str) -> bool:
        character = self._cast[who]
        if character.get("owner") in self._people or character.get("lent_to") in self._people:
            return False
        return self._is_gm or character["side"] == "party"

    def _is_foe(self, who: str) -> bool:
        return bool(self._cast[who]["side"] == "foe")

    def _enemies(self, who: str) -> list[str]:
        return [other for other in self._standing if self._is_foe(other) != self._is_foe(who)]

    def _victims(self, option: Json) -> list[str]:
        """None for a move that could be aimed at a friend, which is probably a kindness."""
        who, targets = option["command"]["character"], option.get("targets", ())
        if any(self._is_foe(target) == self._is_foe(who) for target in targets):
            return []
        return [target for target in targets if target in self._standing]

    def _nearer(self, option: Json) -> list[list[int]]:
        """The free square within reach that is closest to an enemy, if it is any closer."""
        who = option["command"]["character"]
        placed: dict[str, list[int]] = {
            other: c["at"] for other, c in self._cast.items() if "at" in c
        }
        enemies = [placed[other] for other in self._enemies(who) if other in placed]
        if who not in placed or not enemies:
            return []
        taken = {tuple(at) for at in placed.values()}

        def gap(square: list[int]) -> int:
            return min(max(abs(square[0] - at[0]), abs(square[1] - at[1])) for at in enemies)

        here, steps = placed[who], option["reach_ft"] // SQUARE_FT
        steps = min(steps, gap(here) + 1)  # Far enough to walk round the fallen.
        shifts = sorted(
            product(range(-steps, steps + 1), repeat=2), key=lambda s: s[0] ** 2 + s[1] ** 2
        )
        squares = [[here[0] + across, here[1] + down] for across, down in shifts]
        best = min((s for s in squares if tuple(s) not in taken), key=gap, default=here)
        return [best] if gap(best) < gap(here) else []


def _is_step(option: Json) -> bool:
    return bool(option.get("primary") or option["command"]["type"] == "end_turn")


def _who(option: Json) -> str | None:
    who: str | None = option["command"].get("character")
    return who
