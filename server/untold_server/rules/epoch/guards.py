"""What each kind of move is meant for. None of it depends on anyone that its maker cannot see."""

from untold_server.rules.epoch.state import EpochRuling, EpochState, sheet_of
from untold_server.rules.table.guard import moves_made
from untold_server.rules.table.state import Character


def phase_basis(state: EpochState) -> str:
    game = state.play.game
    if moment := game.moment:
        return f"{moment.id} {moment.round} {moment.phase}"
    return f"after {game.last_moment}"


def character_basis(state: EpochState, character: str) -> str:
    """Another's Turn is no part of it, so two claims in the same instant both land."""
    return basis_within(phase_basis(state), character, moves_made(state, character))


def basis_within(phase: str, character: str, moves: int) -> str:
    return f"{phase} {character} {moves}"


def call_basis(state: EpochState, character: str) -> str:
    call = sheet_of(state, character).call
    return f"{character} {call and call.id}"


def mover(ruling: EpochRuling, character: str) -> Character:
    """The character that a move is for, if it is the actor's to make and is not stale."""
    found = ruling.controlled(character)
    ruling.fresh(character_basis(ruling.state, character))
    return found


def overruled(ruling: EpochRuling, character: str) -> Character:
    """The same, for a move that the feed marks as the GM's overrule."""
    ruling.overrule = True
    return mover(ruling, character)
