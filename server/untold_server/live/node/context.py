"""What all the tables of one server process share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from untold_protocol.frames import Close, Sharing
from untold_protocol.limits import Limits
from untold_server.live.node.cpu import NodeCpu
from untold_server.live.node.metrics import Metrics
from untold_server.live.node.system import SystemChance, system_clock_ms
from untold_server.live.session.keys import new_key
from untold_server.log.store import Store
from untold_server.rules.table.chance import Chance


class Sink(Protocol):
    """The way to one client. Neither call waits or raises, whatever state the client is in."""

    def send(self, frame: bytes) -> None: ...

    def close(self, code: Close) -> None: ...


class Address(NamedTuple):
    """Where this server can be reached, for the GM's links."""

    public_url: str | None = None
    lan_url: str | None = None
    local_only: bool = False
    sharing: Sharing | None = None

    def through(self, tunnel: Sharing) -> "Address":
        return Address(
            tunnel.url or self.public_url,
            self.lan_url,
            self.local_only and not tunnel.url,
            None if tunnel.state == "off" else tunnel,
        )


class Tunnel(Protocol):
    status: Sharing

    def switch(self, on: bool) -> None: ...


@dataclass
class Node:
    store: Store
    host_key: str
    limits: Limits = field(default_factory=Limits)
    clock_ms: Callable[[], int] = system_clock_ms
    chance: Chance = field(default_factory=SystemChance)
    address: Address = field(default_factory=Address)
    """Changes with the tunnel, through `TableManager.move_to`."""
    build: str = ""
    id: str = field(default_factory=new_key)
    cpu: NodeCpu = field(default_factory=NodeCpu)
    metrics: Metrics = field(default_factory=Metrics)
    tunnel: Tunnel | None = None
