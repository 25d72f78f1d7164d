"""Healing by card, once a day, and by nature as game time moves on."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.feed import Part, Sum
from untold_protocol.views import Refusal
from untold_server.rules.effects.endings import time_passes
from untold_server.rules.table.clock import DAY_S
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Item
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold import drains
from untold_server.rules.untold.cards import family_of, is_healing
from untold_server.rules.untold.marks import try_to_overcome_all
from untold_server.rules.untold.numbers import numbers_of
from untold_server.rules.untold.secrecy import is_creature, lurks
from untold_server.rules.untold.state import (
    Ruling,
    Sheet,
    SheetEvent,
    State,
    Tending,
    Use,
    sheet_of,
)

MAG_PER_DRAINED_POINT = 3


class Healed(SheetEvent, frozen=True, tag="healed"):
    amount: int
    naturally: bool = False
    parts: tuple[Part, ...] = ()
    """How it was worked out, where it is more than one stated number."""

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, damage=sheet.damage - self.amount)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        name, how = after.known_as(self.character), " with rest" if self.naturally else ""
        rise = f"{sheet_of(before, self.character).up} to {sheet_of(after, self.character).up} UP"
        text = f"{name} heals {self.amount} UP{how}: {rise}."
        to = GM_ONLY if is_creature(after, self.character) else EVERYONE
        sums = (Sum("Healing", self.amount, self.parts),) if self.parts else ()
        yield tell(form(text, self.character, to=to, sums=sums))


class Tended(SheetEvent, frozen=True, tag="tended"):
    tending: Tending

    def change(self, sheet: Sheet) -> Sheet:
        today = tuple(earlier for earlier in sheet.tended if earlier.day == self.tending.day)
        return replace(sheet, tended=(*today, self.tending))


def heal(ruling: Ruling, character: str, amount: int, naturally: bool = False) -> None:
    """Never above the starting UP."""
    ruling.emit(Healed(character, min(amount, sheet_of(ruling.state, character).damage), naturally))


def heal_by(ruling: Ruling, character: str, mag: int, share: Part | None = None) -> None:
    """As `heal`, with the working shown."""
    parts = [Part("MAG", mag)] if mag or share is None else []
    parts += [share] if share else []
    given = sum(part.value for part in parts)
    amount = min(given, sheet_of(ruling.state, character).damage)
    parts += [Part("Over their total UP", amount - given)] if amount < given else []
    ruling.emit(Healed(character, amount, parts=tuple(parts) if share or amount < given else ()))


def tend(ruling: Ruling, use: Use, target: str, mag: int) -> None:
    """A Healing card gives UP or mends one drain, never both. Boost adds nothing."""
    wasted = not use.mend and is_plainly_unhurt(ruling.state, target)
    if use.mend:
        drains.mend(ruling, target, use.mend, mag // MAG_PER_DRAINED_POINT)
    else:
        heal_by(ruling, target, mag)
    if not wasted and not lurks(ruling.state, target):
        family, day = (
            family_of(ruling.state.setup.pack, use.card),
            ruling.state.play.clock_s // DAY_S,
        )
        ruling.emit(Tended(use.by, Tending(family, _patient(ruling.state, target), day)))


def _patient(state: State, character: str) -> str:
    """A refusal must not tell the healer that they have met this one in another guise."""
    return state.play.characters[character].mask or character


def is_plainly_unhurt(state: State, character: str) -> bool:
    """Whether a creature is hurt is the GM's secret."""
    return not sheet_of(state, character).damage and not is_creature(state, character)


def already_tended(state: State, healer: str, card: str, target: str) -> Refusal | None:
    if not is_healing(state.setup.pack.cards[card]):
        return None
    key = family_of(state.setup.pack, card), state.play.clock_s // DAY_S
    today = [t.target for t in sheet_of(state, healer).tended if (t.family, t.day) == key]
    name = state.setup.pack.cards[card].name
    if _patient(state, target) in today:
        return Refusal("once_a_day", f"{name} has been used on {state.known_as(target)} today.")
    if today and state.setup.house_rules.one_healing_a_day:
        return Refusal("once_a_day", f"{name} has been used today.")
    return None


def recover(ruling: Ruling, seconds: int) -> None:
    """Drains wear off, and each day that has ended heals 1 UP and 1 for each Aspect rank."""
    now_s = ruling.state.play.clock_s
    days = now_s // DAY_S - (now_s - seconds) // DAY_S
    for character, sheet in ruling.state.play.game.sheets.items():
        if sheet.fate != "dead" and (days or sheet.drains):
            drains.wear_off(ruling, character)
            if days and sheet.damage:
                daily_up = numbers_of(ruling.state, character).heals_up
                heal(ruling, character, days * daily_up, naturally=True)


def pass_time(ruling: Ruling, seconds: int) -> None:
    """Outside combat, each victim also gets one Overcome Roll for each Bane."""
    state = ruling.state
    recover(ruling, seconds)
    if state.play.game.combat is None:
        time_passes(ruling)
        state = ruling.state
        living = [c for c, sheet in state.play.game.sheets.items() if sheet.fate != "dead"]
        # The unseen roll last, so that they never take a face entered for someone else.
        for character in sorted(living, key=lambda c: lurks(state, c) or c not in on_stage(state)):
            try_to_overcome_all(ruling, character)
