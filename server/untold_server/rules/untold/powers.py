"""What a Power does once it lands."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.untold import pack
from untold_server.rules.table.clock import MINUTE_S
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.squares import Moved, off_map, position
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.cards import effects_of, is_race
from untold_server.rules.untold.damage import strike
from untold_server.rules.untold.drains import drain
from untold_server.rules.untold.durations import end_of
from untold_server.rules.untold.healing import tend
from untold_server.rules.untold.marks import Marked, try_to_overcome
from untold_server.rules.untold.secrecy import in_the_open, outward_sheet
from untold_server.rules.untold.state import (
    Boon,
    Mark,
    Ruling,
    Sheet,
    SheetEvent,
    State,
    Use,
)

AFTERMATH = (pack.Grant, pack.Damage, pack.Heal, pack.Bestow, pack.Drain, pack.Stall, pack.Teleport)
"""Every effect of a card applies, in this order."""


class Granted(SheetEvent, frozen=True, tag="granted"):
    boon: Boon

    def change(self, sheet: Sheet) -> Sheet:
        rest = (b for b in sheet.boons if (b.by, b.card) != (self.boon.by, self.boon.card))
        return replace(sheet, boons=(*rest, self.boon))


class Stalled(SheetEvent, frozen=True, tag="stalled"):
    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, stalled=True)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} loses their next Standard Action."
        yield tell(form(text, self.character))


class CardShown(SheetEvent, frozen=True, tag="card_shown"):
    card: str

    def change(self, sheet: Sheet) -> Sheet:
        return replace(
            sheet, shown=(*(card for card in sheet.shown if card != self.card), self.card)
        )

    def evolve(self, state: State) -> State:
        return SheetEvent.evolve(self, state).unveiling(self.character, self.card)


def show(ruling: Ruling, use: Use) -> None:
    """The table learns a card when it sees it used, unless that would undo a disguise."""
    state = ruling.state
    if state.play.characters[use.by].alias and is_race(state.setup.pack.cards[use.card]):
        return
    watched = in_the_open(state, use.by) and any(in_the_open(state, c) for c in use.targets)
    if watched and use.card not in outward_sheet(state, use.by).shown:
        ruling.emit(CardShown(use.by, use.card))


def land(ruling: Ruling, use: Use, target: str) -> None:
    card = ruling.state.setup.pack.cards[use.card]
    if effects_of(card, pack.Grant):
        boon = Boon(use.card, use.by, use.boost, end_of(ruling.state, use.by, card))
        ruling.emit(Granted(target, boon))
    for effect in sorted(card.effects, key=lambda effect: AFTERMATH.index(type(effect))):
        match effect:
            case pack.Damage(mag, per_boost, piercing):
                strike(ruling, use.by, target, mag + per_boost * use.boost, piercing)
            case pack.Heal(mag):
                tend(ruling, use, target, mag)
            case pack.Bestow():
                _bestow(ruling, use, target, effect)
            case pack.Drain(bonus, mag, per_boost, minutes):
                drain(ruling, target, bonus, mag + per_boost * use.boost, minutes * MINUTE_S)
            case pack.Stall() if ruling.state.play.game.combat:
                ruling.emit(Stalled(target))
            case pack.Teleport():
                _teleport(ruling, use)


def _bestow(ruling: Ruling, use: Use, target: str, effect: pack.Bestow) -> None:
    card = ruling.state.setup.pack.cards[use.card]
    timed = card.duration in ("round", "rounds", "encounter")
    until = end_of(ruling.state, use.by, card) if timed else None
    ruling.emit(Marked(target, Mark(effect.card, use.by, use.card, until)))
    if effect.overcome_at_once:
        try_to_overcome(ruling, target, effect.card)


def _teleport(ruling: Ruling, use: Use) -> None:
    """The map may have changed since the card was committed."""
    user = ruling.state.play.characters[use.by]
    if use.to and position(ruling.state, user) and not off_map(ruling.state, user, use.to):
        ruling.emit(Moved(use.by, use.to))
