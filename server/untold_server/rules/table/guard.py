"""Guards tie a move to the Turn, Phase or prompt that it was meant for."""

from hashlib import blake2s

from untold_server.rules.table.state import AnyState, G, P, R, State, Viewer


def guard(state: AnyState, viewer: Viewer, basis: str) -> str:
    """It changes with `basis`, and with each undo that the viewer saw.

    The viewer can guess at what went in, so `basis` must hold only what they may know.
    """
    return guard_under(undo_mark(state, viewer), basis)


def undo_mark(state: AnyState, viewer: Viewer) -> str:
    """Names the latest undo that the viewer saw. Viewers with the same one share their options."""
    marks = state.history.marks
    return marks.get("gm" if viewer.role == "gm" else viewer.seat or "") or marks.get("", "")


def guard_under(mark: str, basis: str) -> str:
    return blake2s(f"{mark} {basis}".encode(), digest_size=6).hexdigest()


def moves_made(state: AnyState, character: str) -> int:
    """For a basis, so that a double click makes one move. Others' moves are no part of it."""
    return state.play.moves.get(character, 0)


def with_move_counted(state: State[P, R, G], character: str) -> State[P, R, G]:
    return state.with_play(moves=state.play.moves | {character: moves_made(state, character) + 1})
