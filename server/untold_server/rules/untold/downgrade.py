"""Downgrading: cards leave play, a step at a time, until the rest fit the character's UP."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.untold import commands
from untold_protocol.untold.pack import UntoldPack
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.untold.actions import note_choice
from untold_server.rules.untold.cards import cost_up, is_race, rank_below
from untold_server.rules.untold.guards import downgrade_basis
from untold_server.rules.untold.numbers import numbers
from untold_server.rules.untold.readiness import must_downgrade
from untold_server.rules.untold.roster import health
from untold_server.rules.untold.secrecy import holder, is_creature, off_the_sheet
from untold_server.rules.untold.state import Ruling, Sheet, SheetEvent, State, sheet_of


class Step(Struct, frozen=True):
    card: str
    to: str | None
    """The lower rank that takes its place."""
    frees: int


class Downgraded(SheetEvent, frozen=True, tag="downgraded"):
    card: str
    to: str | None = None
    automatic: bool = False

    def change(self, sheet: Sheet) -> Sheet:
        if self.automatic and self.card in sheet.swaps and not self.to:
            lost = tuple(held for held in sheet.active if held.card == self.card)
            sheet = replace(sheet, dropped=sheet.dropped + lost)
        return exchanged(sheet, self.character, self.card, self.to)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        words = in_words(after.setup.pack, self.card, self.to)
        text = f"{after.known_as(self.character)} Downgrades: {words[0].lower()}{words[1:]}."
        yield off_the_sheet(after, self.character, text)


def exchanged(sheet: Sheet, character: str, card: str, to: str | None) -> Sheet:
    """The sheet with another rank in the card's place, or with nothing there."""
    if to is None:
        deck = tuple(held for held in sheet.deck if held != card)
        return replace(sheet, deck=deck, active=tuple(a for a in sheet.active if a.card != card))
    own = character, card
    return replace(
        sheet,
        deck=tuple(to if held == card else held for held in sheet.deck),
        active=tuple(replace(a, card=to) if a.card == card else a for a in sheet.active),
        boons=tuple(replace(b, card=to) if (b.by, b.card) == own else b for b in sheet.boons),
    )


def in_words(pack: UntoldPack, card: str, to: str | None) -> str:
    name = pack.cards[card].name
    return f"Lower {name} to {pack.cards[to].name}" if to else f"Remove {name}"


def sheddable(sheet: Sheet, pack: UntoldPack) -> list[str]:
    """The Race or Minion Card stays."""
    return [card for card in (*sheet.swaps, *sheet.deck) if not is_race(pack.cards[card])]


def steps(sheet: Sheet, pack: UntoldPack) -> Iterator[Step]:
    """Remove a card or lower it one rank."""
    for card in sheddable(sheet, pack):
        if lower := rank_below(pack, card):
            yield step_to(pack, card, lower)
        yield step_to(pack, card, None)


def step_to(pack: UntoldPack, card: str, to: str | None) -> Step:
    return Step(card, to, pack.cards[card].up - cost_up(pack, [to] if to else []))


def downgrade(ruling: Ruling, command: commands.Downgrade) -> None:
    chosen = (commands.DowngradeStep(command.card, command.lower), *command.further)
    character = holder(ruling, command.character, [step.card for step in chosen]).id
    ruling.fresh(downgrade_basis(ruling.state, character))
    ruling.joins_step = True
    for step in chosen:
        ruling.emit(_checked(ruling.state, character, step))
        if not must_downgrade(ruling.state, character):
            break
    note_choice(ruling, character)


def _checked(state: State, character: str, step: commands.DowngradeStep) -> Downgraded:
    pack = state.setup.pack
    card, lower = pack.cards[step.card], rank_below(pack, step.card)
    if not must_downgrade(state, character):
        raise Refused("not_over", f"{state.known_as(character)}'s cards fit, so none may be shed.")
    if step.card not in sheet_of(state, character).in_play:
        raise Refused("not_in_play", f"{card.name} holds none of this character's UP.")
    if is_race(card):
        raise Refused("race_goes_last", f"{card.name} is the last card to go.")
    if step.lower and not lower:
        raise Refused("no_lower_rank", f"{card.name} has no lower rank. Remove it instead.")
    return Downgraded(character, step.card, lower if step.lower else None)


def downgrade_creatures(ruling: Ruling) -> None:
    """A pause would say that its Buffer is spent, so a creature sheds the least UP first."""
    for character in health(ruling.state).overdrawn:
        if must_downgrade(ruling.state, character) and is_creature(ruling.state, character):
            for step in _least_first(sheet_of(ruling.state, character), ruling.state.setup.pack):
                ruling.emit(Downgraded(character, step.card, step.to, automatic=True))


def _least_first(sheet: Sheet, pack: UntoldPack) -> Iterator[Step]:
    over_up = numbers(sheet, pack).over_up
    held = [_least_step(pack, card) for card in sheddable(sheet, pack)]
    while over_up > 0 and held:
        least = min(held, key=attrgetter("frees"))
        yield least
        over_up -= least.frees
        index = held.index(least)
        held[index : index + 1] = [_least_step(pack, least.to)] if least.to else []


def _least_step(pack: UntoldPack, card: str) -> Step:
    return step_to(pack, card, rank_below(pack, card))


DECIDES: Deciders = {commands.Downgrade: downgrade}
