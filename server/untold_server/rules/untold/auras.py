"""The Banes and Aids that auras give come and go as characters move."""

from untold_protocol.untold.pack import Aura, UntoldPack
from untold_server.rules.effects.auras import Held, Shining, within_auras
from untold_server.rules.table.reuse import reuse
from untold_server.rules.untold.marks import Marked, MarkLifted
from untold_server.rules.untold.state import Mark, Ruling, Sheet


def follow_auras(ruling: Ruling) -> None:
    sheets = ruling.state.play.game.sheets
    shining, held = _shining(sheets, ruling.state.setup.pack), _held(sheets)
    due = within_auras(ruling.state, shining) if shining else {}
    for character, card in held:
        if (character, card) not in due:
            ruling.emit(MarkLifted(character, card))
    for character, card in due:
        sheet = sheets[character]
        if sheet.fate != "dead" and all(mark.card != card for mark in sheet.marks):
            ruling.emit(Marked(character, Mark(card, aura=True)))


@reuse
def _shining(sheets: dict[str, Sheet], pack: UntoldPack) -> tuple[Shining, ...]:
    return tuple(
        [(c, aura, aura.card) for c, sheet in sheets.items() for aura in _auras(sheet, pack)]
    )


@reuse
def _auras(sheet: Sheet, pack: UntoldPack) -> list[Aura]:
    """The fallen have no aura, and what one aura gives spreads no other."""
    own = (*sheet.in_play, *(mark.card for mark in sheet.marks if not mark.aura))
    return [] if sheet.fate else [aura for key in own if (aura := pack.cards[key].aura)]


@reuse
def _held(sheets: dict[str, Sheet]) -> list[Held]:
    return [(c, mark.card) for c, sheet in sheets.items() for mark in sheet.marks if mark.aura]
