"""The conditions that auras give come and go as characters move."""

from untold_server.rules.effects.auras import aura_changes
from untold_server.rules.epoch.bearers import bearers
from untold_server.rules.epoch.conditions import ConditionEnded, ConditionGained
from untold_server.rules.epoch.state import EpochRuling


def follow_auras(ruling: EpochRuling) -> None:
    if not (found := bearers(ruling.state)):
        return
    sheets = ruling.state.play.game.sheets
    lost, due = aura_changes(ruling.state, found)
    for character, condition in lost:
        ruling.emit(ConditionEnded(character, condition))
    for character, condition in due:
        if condition not in sheets[character].conditions:
            ruling.emit(ConditionGained(character, condition, "aura"))
