"""What works by itself for a character: the deck, then Hot Swaps, then Banes and Aids."""

from untold_protocol.untold.pack import UntoldPack
from untold_server.rules.effects.bearers import Bearers, Bearing, bearers_among, bearing_of
from untold_server.rules.effects.state import Source
from untold_server.rules.untold.state import Sheet, State


def bearers(state: State) -> Bearers:
    return bearers_among(state.play.game.sheets, state.setup.pack, _read)


def sources_on(pack: UntoldPack, sheet: Sheet) -> tuple[Source, ...]:
    return bearing_of(sheet, pack, _read).sources


def _read(sheet: Sheet, pack: UntoldPack) -> Bearing:
    """The fallen have no aura, and what one aura gives spreads no other."""
    held = tuple([mark.card for mark in sheet.marks if mark.aura])
    sources, auras = [], []
    for key in sheet.borne:
        card = pack.cards[key]
        if card.triggers:
            sources.append(Source("cards", key))
        if card.aura and not (sheet.fate or key in held):
            auras.append((card.aura, card.aura.card))
    return Bearing(tuple(sources), tuple(auras), held)
