"""When a card's effects end, and when a Hot Swap goes back to the hand."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.untold.pack import Card
from untold_server.rules.effects.timers import set_timer, timed
from untold_server.rules.table.item import Item
from untold_server.rules.untold.cards import names_of
from untold_server.rules.untold.marks import MarkLifted
from untold_server.rules.untold.readiness import is_combatant
from untold_server.rules.untold.secrecy import off_the_sheet
from untold_server.rules.untold.state import (
    ROUND_S,
    Active,
    Boon,
    Ruling,
    Sheet,
    SheetEvent,
    State,
    Until,
    sheet_of,
    turns_of,
)


class CardsLapsed(SheetEvent, frozen=True, tag="cards_lapsed"):
    cards: tuple[str, ...]

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, active=tuple(a for a in sheet.active if a.card not in self.cards))

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        swaps = [card for card in self.cards if card in sheet_of(before, self.character).swaps]
        if swaps and before.play.game.combat:
            name, cards = after.known_as(self.character), names_of(after.setup.pack, swaps)
            yield off_the_sheet(after, self.character, f"{name} takes {cards} back in hand.")


class BoonsEnded(SheetEvent, frozen=True, tag="boons_ended"):
    boons: tuple[Boon, ...]

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, boons=tuple(b for b in sheet.boons if b not in self.boons))


def end_of(state: State, user: str, card: Card) -> Until:
    """Even an Instant card lasts to its user's next turn. Outside combat, it is gone at once."""
    now_s, turns = state.play.clock_s, turns_of(state, user)
    if card.duration in ("encounter", "constant"):
        return Until(now_s + 1)
    if card.duration == "rounds":
        return Until(now_s + ROUND_S * (card.rounds or 1), turns + (card.rounds or 1))
    return next_turn_of(state, user)


def next_turn_of(state: State, user: str) -> Until:
    round_s = ROUND_S if state.play.game.combat else 0
    return Until(state.play.clock_s + round_s, turns_of(state, user) + 1)


def is_over(state: State, user: str | None, until: Until) -> bool:
    combat = state.play.game.combat
    if combat and until.turn is None:
        return False
    if combat and until.turn and user and combat.place_of(user) and is_combatant(state, user):
        return turns_of(state, user) >= until.turn
    return state.play.clock_s >= until.clock_s


def expire(ruling: Ruling) -> None:
    """Nothing runs out in the middle of an attack."""
    if ruling.state.play.game.attack:
        return
    _run_out(ruling)
    for character, sheet in ruling.state.play.game.sheets.items():
        for mark in sheet.marks:
            if mark.until and is_over(ruling.state, mark.by, mark.until):
                ruling.emit(MarkLifted(character, mark.card))
    for character, sheet in ruling.state.play.game.sheets.items():
        if not sheet.active:
            continue
        if spent := [a.card for a in sheet.active if _is_spent(ruling.state, character, a)]:
            ruling.emit(CardsLapsed(character, tuple(spent)))


def _run_out(ruling: Ruling) -> None:
    """A timed Bane or Aid ends with the last of its bearer's turns."""
    combat = ruling.state.play.game.combat
    for character, card, turns in timed(ruling.state):
        held = any(mark.card == card for mark in sheet_of(ruling.state, character).marks)
        over = not turns and (combat is None or combat.turn != character)
        if held and over:
            ruling.emit(MarkLifted(character, card))
        if over or not held:
            set_timer(ruling, character, card, None)


def end_boons(ruling: Ruling) -> None:
    for character, sheet in ruling.state.play.game.sheets.items():
        if not sheet.boons:
            continue
        if ended := tuple(b for b in sheet.boons if _has_ended(ruling.state, character, b)):
            ruling.emit(BoonsEnded(character, ended))


def _is_spent(state: State, user: str, held: Active) -> bool:
    work = sheet_of(state, user).work
    if not is_over(state, user, held.until) or (work and work.use.card == held.card):
        return False
    marks = (mark for sheet in state.play.game.sheets.values() for mark in sheet.marks)
    return state.setup.pack.cards[held.card].duration != "until_overcome" or not any(
        (mark.by, mark.parent) == (user, held.card) for mark in marks
    )


def _has_ended(state: State, holder: str, boon: Boon) -> bool:
    """A bonus ends with its duration, or as soon as its card leaves play."""
    giver = state.play.game.sheets.get(boon.by)
    if giver is None or (not state.play.game.attack and is_over(state, boon.by, boon.until)):
        return True
    may_return = holder == boon.by and any(held.card == boon.card for held in giver.dropped)
    return boon.card not in giver.borne and not may_return
