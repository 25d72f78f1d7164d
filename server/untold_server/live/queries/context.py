"""What an answer to a query has to go on."""

from functools import partial
from typing import NamedTuple

from untold_protocol.limits import Limits
from untold_protocol.views import TableView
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

    async def view(self, state: AnyState, viewer: Viewer) -> TableView:
        build = partial(self.table.referee.view, state, viewer)
        return await self.table.compute((TableView, viewer.role), build)

    def require_gm(self) -> None:
        if self.viewer.role != "gm":
            raise Refused("forbidden", "Only a GM may ask for that.")
