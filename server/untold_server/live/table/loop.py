"""A running table: the one task that does all of its work on this node, a piece at a time."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import TypeVar

from msgspec import DecodeError, json

from untold_protocol.commands import Command
from untold_protocol.frames import Close, Error, Join, Ping, Pinged
from untold_server.live.broadcast.audience import Member
from untold_server.live.broadcast.presence import NodePresence, PeerMessage, PresenceTracker
from untold_server.live.node.context import Node, Sink
from untold_server.live.node.cpu import TableCpu
from untold_server.live.node.errors import Closing, StoreMonitor, unreadable
from untold_server.live.session.join import admit, check_key
from untold_server.live.session.keys import Grant
from untold_server.live.session.knocks import Knock, Knocks
from untold_server.live.session.rate_limit import RateLimit
from untold_server.live.table.commands import CommandRunner
from untold_server.live.table.inbox import Inbox, Work
from untold_server.live.table.state import TableLog
from untold_server.log.store import Head, LostTail, NeverDeleted, NoTable, Store, Unavailable
from untold_server.rules.table.entry import CorruptLog, TooNew
from untold_server.rules.table.referee import Referee
from untold_server.rules.table.reuse import Cache, using
from untold_server.rules.table.state import AnyState, Viewer

logger = logging.getLogger(__name__)

T = TypeVar("T")

GENERATION_ENTRIES = 64
"""About two Rounds, so that what a character's last Turn worked out is there for its next."""
TABLE_GONE = Error("not_found", "The host has deleted this table.")
TABLE_LOST = Error(
    "not_found", "The server's store has lost this table. The host can restore it from a backup."
)
_PEER_MESSAGE: json.Decoder[PeerMessage] = json.Decoder(PeerMessage)


class LiveTable:
    """The state and the referee are there to read once any of the async methods has returned."""

    knocks: Knocks
    _runner: CommandRunner
    _presence: PresenceTracker | None = None

    def __init__(
        self,
        node: Node,
        table_id: str,
        monitor: StoreMonitor,
        publish: Callable[[PeerMessage], None],
    ) -> None:
        self.id = table_id
        self.borrowers = 0
        """Requests from outside `/ws`, such as uploads, that need the table to stay in memory."""
        self._node = node
        self._monitor = monitor
        self._publish = publish
        self._inbox = Inbox(node.clock_ms)
        self._cache = Cache()
        self._cpu = TableCpu(node.cpu, node.clock_ms)
        self._doing: Work | None = None
        self._ended: Exception | None = None
        self._announced_position = 0
        self._needs_catch_up = False
        self._countdown_failed_at: Head | None = None
        self._rate_limits: dict[str | None, RateLimit] = {}
        self._used_at_ms = node.clock_ms()

    @property
    def log(self) -> TableLog:
        return self._runner.log

    @property
    def referee(self) -> Referee:
        return self.log.referee

    @property
    def state(self) -> AnyState:
        return self.log.state

    @property
    def loaded(self) -> bool:
        """Whether `state` can be read yet."""
        return self._presence is not None

    @property
    def position(self) -> int:
        return self.log.head.position

    @property
    def present(self) -> tuple[str, ...]:
        """The seats that are connected, on any node."""
        return self._presence.seats if self._presence else ()

    @property
    def store(self) -> Store:
        return self._node.store

    # Requests

    async def check_key(self, key: str) -> Grant:
        return await self._enqueue(lambda: check_key(self._runner, key))

    async def join(self, join: Join, sink: Sink) -> Member:
        async def admit_and_greet() -> Member:
            member = await admit(self._node, self._runner, join, sink)
            assert self._presence is not None
            self._presence.greet(member)
            if member.viewer.role == "gm" and (waiting := self.knocks.waiting).knocks:
                sink.send(json.encode(waiting))
            return member

        return await self._enqueue(admit_and_greet)

    async def run(
        self, actor: Viewer, command: Command, command_id: str, sender: Member | None = None
    ) -> str | None:
        """Gives the id of what the command made, once it is stored."""
        return await self._enqueue(
            lambda: self._runner.run(actor, command, command_id, sender), command=True
        )

    async def shown_to(self, viewer: Viewer) -> tuple[AnyState, int]:
        """The latest state that a viewer may know of, and its position in the log."""

        async def look() -> tuple[AnyState, int]:
            await self._runner.catch_up()
            await self._runner.broadcaster.release_delayed(wanted=viewer.seat is None)
            return self._runner.broadcaster.shown_to(viewer)

        return await self._enqueue(look)

    async def compute(self, kind: Hashable, work: Callable[[], T]) -> T:
        """For a query's pure work, which uses this table's cache and its share of the CPU."""
        with using(self._cache):
            return await self._cpu.run(kind, work)

    def leave(self, member: Member) -> None:
        self._runner.broadcaster.remove(member)
        self._used_at_ms = self._node.clock_ms()
        if self._presence:
            self._presence.refresh()

    def rate_limit_of(self, seat: str | None) -> RateLimit:
        """One allowance of commands for a seat, however many devices it has."""
        if seat not in self._rate_limits:
            self._rate_limits[seat] = RateLimit(
                self._node.limits.commands_per_s, self._node.clock_ms
            )
        return self._rate_limits[seat]

    def ping(self, member: Member, ping: Ping) -> None:
        if member.viewer.seat and self._runner.broadcaster.sees_map(member.viewer, ping.map):
            pinged = Pinged(member.viewer.seat, ping.map, ping.at)
            self._runner.broadcaster.show_ping(pinged)
            self._publish(pinged)

    # Called by the manager

    def grew(self, position: int) -> None:
        self._announced_position = max(self._announced_position, position)
        self._inbox.wake()

    def recheck(self) -> None:
        self._needs_catch_up = True
        self._inbox.wake()

    def send_links(self) -> None:
        if self.loaded:
            self._runner.broadcaster.send_links()

    def hear(self, message: bytes) -> None:
        try:
            heard = _PEER_MESSAGE.decode(message)
        except DecodeError:
            return  # A newer node may say things that this one has no use for.
        if self._presence is None:
            return
        if isinstance(heard, NodePresence):
            self._presence.hear(heard)
            if heard.new:
                self.knocks.announce()
        elif isinstance(heard, Knock):
            self.knocks.hear(heard)
        else:
            self._runner.broadcaster.show_ping(heard)

    def is_idle(self) -> bool:
        """Also brings presence and knocks up to date, so the manager calls it every second."""
        now_ms = self._node.clock_ms()
        if self._presence is None:
            return False
        self._presence.refresh(exactly=True)
        self.knocks.expire()
        if self.borrowers or self._doing or self._runner.broadcaster.occupied:
            self._used_at_ms = now_ms
        return now_ms - self._used_at_ms > 1000 * self._node.limits.idle_table_s

    @property
    def ended(self) -> bool:
        return self._ended is not None

    def end(self, cause: Exception | None = None) -> None:
        """Takes the table out of memory, failing what waits with `cause`."""
        self._ended = self._ended or cause or Closing()
        self._inbox.wake()

    # The loop

    async def serve(self) -> None:
        with using(self._cache):
            async with self.store.watching(self.id):
                await self._serve()

    async def _serve(self) -> None:
        try:
            log = await TableLog.load(self.store, self.id)
            self._runner = CommandRunner(self._node, log, self._cpu)
            tell_gms = self._runner.broadcaster.tell_gms
            self.knocks = Knocks(
                self._node, self.log.keyring, lambda: self.state, tell_gms, self._publish
            )
            self._presence = PresenceTracker(self._node, self._runner.broadcaster, self._publish)
            aged_at = 0
            while not self._ended:
                if abs(self.position - aged_at) >= GENERATION_ENTRIES:
                    aged_at = self.position
                    self._cache.age()
                self._inbox.mark_seen()
                await self._keep_up()
                self._doing = self._inbox.take()
                if self._doing:
                    await self._do(self._doing)
                else:
                    await self._inbox.wait()
        except Exception as cause:
            self.end(cause)
        finally:
            self.end()
            self._shut_down()

    def _enqueue(self, do: Callable[[], Awaitable[T]], *, command: bool = False) -> Awaitable[T]:
        if self._ended:
            raise self._ended
        self._used_at_ms = self._node.clock_ms()
        return self._inbox.put(do, command=command)

    async def _do(self, work: Work) -> None:
        try:
            work.succeed(await work.do())
        except (NoTable, TooNew, CorruptLog):
            raise
        except Exception as error:
            # After a lost reply, the log may hold an entry that nobody has been told of.
            self._needs_catch_up |= isinstance(error, Unavailable)
            work.fail(error)

    async def _keep_up(self) -> None:
        """The work that nobody asks for: other nodes' entries, countdowns, delayed spectators."""
        if not self._monitor.available:
            return  # Every table is told to recheck when the store is back.
        try:
            if self._needs_catch_up or self._announced_position > self.position:
                self._needs_catch_up, self._announced_position = False, 0
                await self._runner.catch_up()
            due_ms = await self._run_due()
            await self._runner.broadcaster.release_delayed()
        except LostTail:
            self.recheck()
        except Unavailable as cause:
            self._needs_catch_up = True
            self._monitor.failed(cause)
        else:
            times_ms = [
                at_ms for at_ms in (due_ms, self._runner.broadcaster.next_release_ms) if at_ms
            ]
            self._inbox.set_alarm(min(times_ms, default=None))

    async def _run_due(self) -> int | None:
        """Gives the time of the next countdown. One that fails waits for the table to change."""
        if self._countdown_failed_at == self.log.head:
            return None
        try:
            return await self._runner.run_due(self._monitor.up_since_ms)
        except (Unavailable, NoTable, TooNew, CorruptLog):
            raise
        except Exception:
            self._countdown_failed_at = self.log.head
            self._node.metrics.faults.inc()
            logger.exception("a countdown failed", extra={"table": self.id})
            return None

    def _shut_down(self) -> None:
        cause = self._ended
        assert cause is not None
        self._inbox.set_alarm(None)
        if not isinstance(cause, NoTable | Unavailable | Closing):
            logger.error("a table stopped", exc_info=cause, extra={"table": self.id})
        if self._presence:
            if isinstance(cause, NeverDeleted):
                self._node.metrics.lost_tails.inc()
                logger.error("the store lost a table", extra={"table": self.id})
            self._runner.broadcaster.disconnect_all(*_close_reason(cause))
            self._presence.refresh()
        if self._doing:
            self._doing.fail(cause)
        while work := self._inbox.take():
            work.fail(cause)


def _close_reason(cause: Exception) -> tuple[Close, Error | None]:
    if isinstance(cause, NoTable):
        return Close.TABLE_GONE, TABLE_LOST if isinstance(cause, NeverDeleted) else TABLE_GONE
    if isinstance(cause, TooNew | CorruptLog):
        refusal = unreadable(cause)
        return Close.TABLE_STOPPED, Error(refusal.code, refusal.message)
    return Close.BUSY, None
