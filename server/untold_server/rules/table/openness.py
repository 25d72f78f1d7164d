"""Whose numbers are open to the whole table, by its settings. A disguise keeps them closed."""

from untold_protocol.views import Hurt
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import AnyState, Character

WOUNDS = "wounds:"
"""With an amount, one of the signs by which a character could be told in another guise."""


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


def wound_signs(damage: int) -> tuple[str, ...]:
    return (f"{WOUNDS}{damage}",) if damage else ()


def looks(character: Character, damage: int, full: int) -> Hurt | None:
    """A disguise covers as many wounds as players saw under another name."""
    if character.veiled:
        signs = (sign for sign in character.veiled if sign.startswith(WOUNDS))
        damage -= max((int(sign.removeprefix(WOUNDS)) for sign in signs), default=0)
    if damage <= 0:
        return None
    return "hurt" if 2 * damage < full else "badly_hurt"
