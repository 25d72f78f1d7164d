"""What clients are told when the store, a log or the server itself fails."""

import logging
from collections.abc import Callable

from untold_server.live.node.context import Node
from untold_server.live.session.join import no_such_table
from untold_server.log.store import NoRoom, NoTable, Unavailable
from untold_server.rules.table.entry import CorruptLog, TooNew
from untold_server.rules.table.refusal import Refused

logger = logging.getLogger(__name__)


class StoreMonitor:
    """Knows whether the store is up, and says so each time that changes."""

    def __init__(self, node: Node, changed: Callable[[], None]) -> None:
        self._node = node
        self._changed = changed
        self.available = True
        self.up_since_ms = node.clock_ms()
        """When this node started, or its store last came back."""
        node.metrics.store_up.set_function(lambda: self.available)

    def failed(self, cause: Unavailable) -> None:
        if self.available:
            logger.error("the store is unavailable", extra={"cause": str(cause)})
            self.available = False
            self._changed()

    async def probe(self) -> bool:
        try:
            await self._node.store.check_health()
        except Unavailable as cause:
            self.failed(cause)
        else:
            if not self.available:
                logger.info("the store is back")
                self.available, self.up_since_ms = True, self._node.clock_ms()
                self._changed()
        return self.available

    def explain(self, error: Exception) -> Refused:
        """The refusal for whatever stopped a request."""
        match error:
            case Refused():
                return error
            case NoTable():
                return no_such_table()
            case TooNew() | CorruptLog():
                return unreadable(error)
            case Closing():
                return Refused("unavailable", "The server is restarting. Try again shortly.")
            case NoRoom():
                return Refused("unavailable", str(error))
            case Unavailable():
                self.failed(error)
                return Refused("unavailable", "The server cannot reach its store just now.")
        self._node.metrics.faults.inc()
        logger.error("a request failed", exc_info=error)
        return Refused("fault", "A fault in the server stopped this. The table is unharmed.")


class Closing(Exception):
    """The table left this node's memory before it got to a request."""


def unreadable(cause: TooNew | CorruptLog) -> Refused:
    if isinstance(cause, TooNew):
        return Refused("too_new", "This server is too old for this table. The host must upgrade.")
    return Refused(
        "damaged", "This table's log is damaged. The host can find out where with `verify`."
    )
