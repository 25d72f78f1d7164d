"""The Banes and Aids that auras give come and go as characters move."""

from untold_server.rules.effects.auras import aura_changes
from untold_server.rules.untold.bearers import bearers
from untold_server.rules.untold.marks import Marked, MarkLifted
from untold_server.rules.untold.state import Mark, Ruling


def follow_auras(ruling: Ruling) -> None:
    if not (found := bearers(ruling.state)):
        return
    sheets = ruling.state.play.game.sheets
    lost, due = aura_changes(ruling.state, found)
    for character, card in lost:
        ruling.emit(MarkLifted(character, card))
    for character, card in due:
        sheet = sheets[character]
        if sheet.fate != "dead" and all(mark.card != card for mark in sheet.marks):
            ruling.emit(Marked(character, Mark(card, aura=True)))
