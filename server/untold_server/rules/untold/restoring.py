"""Getting Downgraded cards back, and the GM's second thoughts on a creature's Downgrade."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.untold import commands
from untold_protocol.untold.pack import UntoldPack
from untold_server.rules.table.checks import Checks, enforce
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.untold.actions import note_choice
from untold_server.rules.untold.cards import (
    cost_up,
    is_mark,
    is_race,
    kin_among,
    names_of,
    ranks_to,
    with_lower_ranks,
)
from untold_server.rules.untold.deck_rules import card_faults
from untold_server.rules.untold.downgrade import exchanged
from untold_server.rules.untold.guards import action_basis
from untold_server.rules.untold.readiness import held_up, out_of_turn, unfit
from untold_server.rules.untold.secrecy import check_known, holder, off_the_sheet
from untold_server.rules.untold.state import Active, Ruling, Sheet, SheetEvent, State, sheet_of
from untold_server.rules.untold.swaps import no_room


class Restored(SheetEvent, frozen=True, tag="restored"):
    card: str
    replaces: str | None = None

    def change(self, sheet: Sheet) -> Sheet:
        if self.replaces in sheet.deck and self.replaces:
            return exchanged(sheet, self.character, self.replaces, self.card)
        sheet = exchanged(sheet, self.character, self.replaces or self.card, None)
        return replace(sheet, deck=(*sheet.deck, self.card))

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        card = after.setup.pack.cards[self.card].name
        text = f"{after.known_as(self.character)} puts {card} into play."
        yield off_the_sheet(after, self.character, text)


class Rearranged(SheetEvent, frozen=True, tag="rearranged"):
    deck: tuple[str, ...]
    active: tuple[Active, ...]
    dropped: tuple[Active, ...]

    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, deck=self.deck, active=self.active, dropped=self.dropped)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        cards = names_of(after.setup.pack, sheet_of(after, self.character).in_play)
        text = f"{after.known_as(self.character)} now has in play: {cards}."
        yield off_the_sheet(after, self.character, text)


def restorable(sheet: Sheet, pack: UntoldPack, card: str) -> tuple[str, ...]:
    """The ranks of an owned card that are above the one in play."""
    ranks, playing = ranks_to(pack, card), kin_among(pack, card, sheet.deck)
    if playing:
        ranks = ranks[ranks.index(playing) + 1 :] if playing in ranks else ()
    return tuple(r for r in ranks if not pack.cards[r].hot and not is_mark(pack.cards[r]))


def restore_checks(state: State, character: str, card: str) -> Checks:
    """On its own turn or outside combat, for no action."""
    yield out_of_turn(state, character), True
    yield unfit(state, character) if sheet_of(state, character).fate else None, False
    yield held_up(state, character), False
    yield no_room(sheet_of(state, character), state.setup.pack, card), False


def restore(ruling: Ruling, command: commands.Restore) -> None:
    character, state = holder(ruling, command.character, [command.card]).id, ruling.state
    ruling.fresh(action_basis(state, character))
    sheet, pack = sheet_of(state, character), state.setup.pack
    if not any(command.card in restorable(sheet, pack, owned) for owned in sheet.owned):
        raise Refused(
            "not_downgraded", f"{pack.cards[command.card].name} is not waiting to return."
        )
    enforce(ruling, restore_checks(state, character, command.card))
    ruling.emit(Restored(character, command.card, kin_among(pack, command.card, sheet.in_play)))
    note_choice(ruling, character)


def rearrange(ruling: Ruling, command: commands.Rearrange) -> None:
    character = ruling.seen(command.character).id
    check_known(ruling, command.cards)
    sheet, pack = sheet_of(ruling.state, character), ruling.state.setup.pack
    held = [a for a in sheet.active + sheet.dropped if pack.cards[a.card].hot]
    own = [card for card in with_lower_ranks(pack, sheet.owned) if not pack.cards[card].hot]
    if strays := set(command.cards).difference(own, (a.card for a in held)):
        message = f"{names_of(pack, sorted(strays))} cannot be put into play this way."
        raise Refused("illegal_deck", message)
    faults = list(card_faults(pack, command.cards))
    if (needed := cost_up(pack, command.cards)) > sheet.up:
        faults.append(f"Those cards cost {needed} UP, and there are {sheet.up}.")
    if faults:
        raise Refused("illegal_deck", "\n".join(faults))
    deck = sorted((c for c in command.cards if c in own), key=lambda c: not is_race(pack.cards[c]))
    kept = tuple(a for a in held if a.card in command.cards)
    ruling.overrule = True
    ruling.emit(Rearranged(character, tuple(deck), kept, tuple(a for a in held if a not in kept)))


DECIDES: Deciders = {commands.Restore: restore, commands.Rearrange: rearrange}
