"""What an answer to a query has to go on."""

from typing import NamedTuple

from untold_protocol.limits import Limits
from untold_server.live.table.loop import LiveTable
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import AnyState, Viewer


class QueryContext(NamedTuple):
    table: LiveTable
    viewer: Viewer
    state: AnyState
    """The latest that this viewer may know of, which for a spectator may be delayed."""
    position: int
    limits: Limits

    def require_gm(self) -> None:
        if self.viewer.role != "gm":
            raise Refused("forbidden", "Only a GM may ask for that.")
