"""The slow part of a table: all that an ordinary action leaves as it was."""

from msgspec.structs import replace

from untold_server.rules.table.clock import DAY_S
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import AnyState


@reuse
def surroundings(state: AnyState) -> tuple[object, ...]:
    """For `reuse_while`. It names what it leaves out, so a new field of state counts by default."""
    day = state.play.clock_s // DAY_S
    return (
        replace(state.setup, seats={}, notes={}, plans={}),
        replace(state.play, game=None, moves={}, clock_s=day),
    )
