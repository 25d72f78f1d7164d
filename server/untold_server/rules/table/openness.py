"""Whose numbers are open to the whole table, by its settings. A disguise keeps them closed."""

from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import AnyState, Character


def has_open_sheet(state: AnyState, character: Character) -> bool:
    return state.setup.settings.open_sheets and character.side == "party" and not character.alias


def has_open_numbers(state: AnyState, character: Character) -> bool:
    if character.side == "party":
        return has_open_sheet(state, character)
    return state.setup.settings.open_numbers and not character.alias


def knows_numbers(state: AnyState, sight: Sight, character: Character) -> bool:
    if character.id in sight.controlled:
        return True
    return character.id in sight.seen and has_open_numbers(state, character)
