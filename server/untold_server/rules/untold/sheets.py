"""A character's sheet comes and goes with it, and keeps up with an edited pack."""

from msgspec.structs import replace

from untold_protocol.untold.pack import UntoldPack
from untold_server.rules.effects.endings import character_leaves
from untold_server.rules.table.reuse import reuse
from untold_server.rules.untold.attack import AttackClosed
from untold_server.rules.untold.cards import is_mark, is_race
from untold_server.rules.untold.deck_rules import paid_for
from untold_server.rules.untold.downgrade import Downgraded
from untold_server.rules.untold.initiative import Ordered
from untold_server.rules.untold.state import (
    Ruling,
    Sheet,
    State,
    UntoldEvent,
    with_sheet,
    with_untold,
)
from untold_server.rules.untold.turns import TurnEnded


class SheetDealt(UntoldEvent, frozen=True, tag="sheet_dealt"):
    character: str
    up: int
    owned: tuple[str, ...]
    deck: tuple[str, ...]

    def evolve(self, state: State) -> State:
        return with_sheet(state, self.character, Sheet(self.up, self.owned, self.deck, self.owned))


class SheetDiscarded(UntoldEvent, frozen=True, tag="sheet_discarded"):
    character: str

    def evolve(self, state: State) -> State:
        game = state.play.game
        sheets = {c: sheet for c, sheet in game.sheets.items() if c != self.character}
        attack = game.attack
        if attack and self.character in attack.waiting:
            attack = replace(attack, answers=attack.answers | {self.character: None})
        return with_untold(state, sheets=sheets, attack=attack)


def enter(ruling: Ruling, character: str) -> None:
    pack = ruling.state.setup.pack
    template = pack.templates[ruling.state.play.characters[character].template]
    ruling.emit(SheetDealt(character, template.up, template.cards, paid_for(pack, template.cards)))


def leave(ruling: Ruling, character: str) -> None:
    game = ruling.state.play.game
    if game.attack and game.attack.use.by == character:
        ruling.emit(AttackClosed(called_off=True))
    leave_the_order(ruling, character)
    character_leaves(ruling, character)
    ruling.emit(SheetDiscarded(character))


def leave_the_order(ruling: Ruling, character: str) -> None:
    combat = ruling.state.play.game.combat
    if combat and combat.place_of(character):
        ruling.emit(Ordered(tuple(p for p in combat.order if p.character != character)))
        if combat.turn == character:
            ruling.emit(TurnEnded(character))


def follow_pack(ruling: Ruling) -> None:
    """A card leaves the deck once it is edited into a Hot Swap, a Bane or a second Race."""
    for character, card in _misfits(ruling.state.play.game.sheets, ruling.state.setup.pack):
        ruling.emit(Downgraded(character, card))


@reuse
def _misfits(sheets: dict[str, Sheet], pack: UntoldPack) -> list[tuple[str, str]]:
    return [(c, card) for c, sheet in sheets.items() for card in _misfits_in(sheet.deck, pack)]


@reuse
def _misfits_in(deck: tuple[str, ...], pack: UntoldPack) -> list[str]:
    spare_races = [card for card in deck if is_race(pack.cards[card])][1:]
    return [c for c in deck if pack.cards[c].hot or is_mark(pack.cards[c]) or c in spare_races]
