"""The GM's hand on a character's numbers."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.untold import commands
from untold_protocol.views import Refusal
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.untold import drains
from untold_server.rules.untold.cards import is_mark
from untold_server.rules.untold.damage import Damaged, Rose, can_stand, hurt
from untold_server.rules.untold.healing import heal
from untold_server.rules.untold.marks import Marked, MarkLifted
from untold_server.rules.untold.numbers import NAMES, numbers_of
from untold_server.rules.untold.secrecy import check_known, off_the_sheet
from untold_server.rules.untold.state import Mark, Ruling, Sheet, SheetEvent, State, sheet_of


class NumberSet(SheetEvent, frozen=True, tag="number_set"):
    number: str
    value: int
    by: int = 0
    """How far a bonus moves. The shift stays when the cards under it change."""

    def change(self, sheet: Sheet) -> Sheet:
        if self.number == "up":
            total_up = max(sheet.total_up, self.value)
            return replace(sheet, total_up=total_up, damage=total_up - self.value)
        if self.number == "total_up":
            return replace(sheet, total_up=self.value, damage=min(sheet.damage, self.value))
        shift = sheet.tweaks.get(self.number, 0) + self.by
        return replace(sheet, tweaks=sheet.tweaks | {self.number: shift})

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        text = f"{after.known_as(self.character)}'s {NAMES[self.number]} is now {self.value}."
        yield off_the_sheet(after, self.character, text)


class BoostGivenBack(SheetEvent, frozen=True, tag="boost_given_back"):
    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, boost_spent={})

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        text = f"{after.known_as(self.character)}'s Boost is refilled."
        yield off_the_sheet(after, self.character, text)


def set_number(ruling: Ruling, command: commands.SetNumber) -> None:
    character, number = _overruled(ruling, command.character), command.number
    numbers = numbers_of(ruling.state, character)
    if command.value < 0 and number in ("up", "total_up", "speed_ft"):
        raise Refused("bad_message", f"A character's {NAMES[number]} cannot be below 0.")
    if number == "up" or number == "total_up":
        ruling.emit(NumberSet(character, number, command.value))
        _revive(ruling, character)
    else:
        now = numbers.speed_ft if number == "speed_ft" else numbers.bonuses[number]
        ruling.emit(NumberSet(character, number, command.value, command.value - now))


def deal_damage(ruling: Ruling, command: commands.DealDamage) -> None:
    hurt(ruling, Damaged(_overruled(ruling, command.character), command.amount, kind=command.kind))


def give_healing(ruling: Ruling, command: commands.GiveHealing) -> None:
    character = _overruled(ruling, command.character)
    if sheet_of(ruling.state, character).fate == "dead":
        ruling.require(Refusal("fallen", "Healing does not revive. Set their UP instead."))
    if command.mend:
        drains.mend(ruling, character, command.mend, command.amount)
    else:
        heal(ruling, character, command.amount)
        _revive(ruling, character)


def refill_boost(ruling: Ruling, command: commands.RefillBoost) -> None:
    ruling.emit(BoostGivenBack(_overruled(ruling, command.character)))


def set_mark(ruling: Ruling, command: commands.SetMark) -> None:
    character = _overruled(ruling, command.character)
    check_known(ruling, [command.card])
    card = ruling.state.setup.pack.cards[command.card]
    if command.on and not is_mark(card):
        raise Refused("not_a_mark", f"{card.name} is neither a Bane nor an Aid.")
    if command.on:
        ruling.emit(Marked(character, Mark(command.card)))
    elif any(mark.card == command.card for mark in sheet_of(ruling.state, character).marks):
        ruling.emit(MarkLifted(character, command.card))


def _overruled(ruling: Ruling, character: str) -> str:
    ruling.overrule = True
    return ruling.seen(character).id


def _revive(ruling: Ruling, character: str) -> None:
    if sheet_of(ruling.state, character).fate and can_stand(ruling.state, character):
        ruling.emit(Rose(character))


DECIDES: Deciders = {
    commands.SetNumber: set_number,
    commands.DealDamage: deal_damage,
    commands.GiveHealing: give_healing,
    commands.RefillBoost: refill_boost,
    commands.SetMark: set_mark,
}
