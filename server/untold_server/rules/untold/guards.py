"""What each kind of move is meant for. Its guard is made from this."""

from untold_server.rules.table.guard import moves_made
from untold_server.rules.untold.state import State, sheet_of


def action_basis(state: State, character: str) -> str:
    game = state.play.game
    return f"{character} {moves_made(state, character)} {game.beat} {game.attack is None}"


def initiative_basis(state: State, character: str) -> str:
    return f"{character} {moves_made(state, character)} {combat_basis(state)}"


def downgrade_basis(state: State, character: str) -> str:
    return f"{character} {moves_made(state, character)} {sheet_of(state, character).damage}"


def combat_basis(state: State) -> str:
    game = state.play.game
    return f"combat {game.combat.began}" if game.combat else f"peace {game.beat}"
