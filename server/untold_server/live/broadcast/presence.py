"""Who is connected to a table, here and on other nodes. None of it is stored."""

from collections.abc import Callable

from msgspec import Struct, json

from untold_protocol.frames import Pinged, Presence
from untold_server.live.broadcast.audience import Member
from untold_server.live.broadcast.broadcaster import Broadcaster
from untold_server.live.node.context import Node
from untold_server.live.session.knocks import Knock

RENEW_MS = 10_000
EXPIRE_MS = 25_000
"""A node that has said nothing for this long is taken for dead, with all who sat there."""

COUNTED_ONE_BY_ONE = 16
NOBODY = Presence((), 0)


class NodePresence(Struct, frozen=True, tag="here"):
    """What one node tells the others about who is connected to it."""

    node: str
    presence: Presence
    new: bool = False
    """The node has just opened the table, and asks the others to speak."""


PeerMessage = NodePresence | Pinged | Knock


class PresenceTracker:
    """Keeps a table's members, and the other nodes, told of who is there."""

    def __init__(
        self, node: Node, broadcaster: Broadcaster, publish: Callable[[PeerMessage], None]
    ) -> None:
        self._node = node
        self._broadcaster = broadcaster
        self._publish = publish
        self._elsewhere: dict[str, tuple[Presence, int]] = {}
        self._told = NOBODY
        self._announced = NOBODY
        self._announced_at_ms = node.clock_ms()
        publish(NodePresence(node.id, NOBODY, new=True))

    @property
    def seats(self) -> tuple[str, ...]:
        return self._told.seats

    def greet(self, member: Member) -> None:
        if not self.refresh() and self._broadcaster.hears_live(member.viewer):
            member.sink.send(json.encode(self._told))

    def hear(self, here: NodePresence) -> None:
        self._elsewhere[here.node] = (here.presence, self._node.clock_ms())
        if here.new:
            self._announce()
        self.refresh()

    def refresh(self, *, exactly: bool = False) -> bool:
        """Tells of any change, and says whether the members were told."""
        local = self._broadcaster.present()
        old = self._node.clock_ms() - self._announced_at_ms >= RENEW_MS
        if _differs(self._announced, local, exactly) or (old and local != NOBODY):
            self._announce()
        everywhere = self._with_elsewhere(local)
        if not _differs(self._told, everywhere, exactly):
            return False
        self._told = everywhere
        self._broadcaster.send_live(everywhere)
        return True

    def _announce(self) -> None:
        self._announced, self._announced_at_ms = self._broadcaster.present(), self._node.clock_ms()
        self._publish(NodePresence(self._node.id, self._announced))

    def _with_elsewhere(self, local: Presence) -> Presence:
        since_ms = self._node.clock_ms() - EXPIRE_MS
        self._elsewhere = {
            node: heard for node, heard in self._elsewhere.items() if heard[1] > since_ms
        }
        everywhere = [local, *(presence for presence, _ in self._elsewhere.values())]
        return Presence(
            tuple(sorted({seat for presence in everywhere for seat in presence.seats})),
            sum(presence.spectators for presence in everywhere),
        )


def _differs(told: Presence, now: Presence, exactly: bool) -> bool:
    """A large count waits for the next tick, or each arrival would cost a frame to all."""
    if exactly or now.spectators <= COUNTED_ONE_BY_ONE:
        return told != now
    return told.seats != now.seats
