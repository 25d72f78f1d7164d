"""Guards tie a move to the Turn, Phase or prompt that it was meant for."""

from hashlib import blake2s

from untold_server.rules.table.state import AnyState, Viewer


def guard(state: AnyState, viewer: Viewer, basis: str) -> str:
    """It changes with `basis`, and with each undo that the viewer saw.

    The viewer can guess at what went in, so `basis` must hold only what they may know.
    """
    marks = state.history.marks
    mark = marks.get("gm" if viewer.role == "gm" else viewer.seat or "") or marks.get("", "")
    return blake2s(f"{mark} {basis}".encode(), digest_size=6).hexdigest()
