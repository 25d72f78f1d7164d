"""Bane and Aid Cards, and the Overcome Roll. They cost no UP and never stack."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.feed import Sum
from untold_server.rules.table.item import Item
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.telling import tell
from untold_server.rules.untold.numbers import DEF, bonus_part
from untold_server.rules.untold.secrecy import off_the_sheet, roll_forms
from untold_server.rules.untold.state import Mark, Ruling, Sheet, SheetEvent, State, sheet_of


class Marked(SheetEvent, frozen=True, tag="marked"):
    mark: Mark

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, marks=(*_without(sheet, self.mark.card), self.mark))

    def evolve(self, state: State) -> State:
        return SheetEvent.evolve(self, state).unveiling(self.character, self.mark.card)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        card = after.setup.pack.cards[self.mark.card]
        text = f"{after.known_as(self.character)} takes the {card.kind.title()} {card.name}."
        yield off_the_sheet(after, self.character, text, text if card.kind == "bane" else None)


class MarkLifted(SheetEvent, frozen=True, tag="mark_lifted"):
    card: str

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, marks=_without(sheet, self.card))

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        card = after.setup.pack.cards[self.card]
        text = f"{after.known_as(self.character)} is no longer {card.name}."
        shows = card.kind == "bane" and not after.veils(self.character, self.card)
        yield off_the_sheet(after, self.character, text, text if shows else None)


class OvercomeRolled(SheetEvent, frozen=True, tag="overcome_rolled"):
    card: str
    roll: Sum
    target: int
    success: bool

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, marks=_without(sheet, self.card)) if self.success else sheet

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        name, bane = after.known_as(self.character), after.setup.pack.cards[self.card].name
        does = "Overcomes" if self.success else "fails to Overcome"
        text = f"{name} {does} {bane}: {self.roll.total} against {self.target}."
        forms = roll_forms(after, text, self.character, sums=(self.roll,))
        if after.veils(self.character, self.card):
            forms = [replace(forms[0], to=controllers(after, self.character))]
        yield tell(*forms)


def try_to_overcome(ruling: Ruling, character: str, bane: str) -> None:
    """The total must meet the card's target, with the Bane's own penalty counted."""
    card = ruling.state.setup.pack.cards[bane]
    if card.kind == "bane" and (terms := card.overcome):
        defence = bonus_part(ruling.state, character, DEF[terms.aspect])
        roll = ruling.dice.roll("Overcome", "d20", [defence], by=character)
        ruling.emit(OvercomeRolled(character, bane, roll, terms.target, roll.total >= terms.target))


def try_to_overcome_all(ruling: Ruling, character: str) -> None:
    for mark in sheet_of(ruling.state, character).marks:
        if not mark.aura:
            try_to_overcome(ruling, character, mark.card)


def _without(sheet: Sheet, card: str) -> tuple[Mark, ...]:
    return tuple(mark for mark in sheet.marks if mark.card != card)
