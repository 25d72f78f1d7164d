"""A running table: the one task that does all of its work on this node, a piece at a time."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from msgspec import DecodeError, json

from untold_protocol.commands import Command
from untold_protocol.frames import Close, Error, Join, Ping, Pinged
from untold_server.live import door
from untold_server.live.audience import Member
from untold_server.live.clerk import Clerk
from untold_server.live.inbox import Inbox, Work
from untold_server.live.journal import Journal
from untold_server.live.keys import Pass
from untold_server.live.node import Node, Sink
from untold_server.live.pace import Pace
from untold_server.live.presence import Gossip, Here, RollCall
from untold_server.live.trouble import Closing, StoreWatch, unreadable
from untold_server.log.store import Head, LostTail, NoTable, Store, Unavailable
from untold_server.rules.table.entry import Damaged, TooNew
from untold_server.rules.table.referee import Referee
from untold_server.rules.table.reuse import MEMORY, Memory
from untold_server.rules.table.state import AnyState, Viewer

logger = logging.getLogger(__name__)

T = TypeVar("T")

GENERATION_ENTRIES = 64
"""About two Rounds, so that what a character's last Turn worked out is there for its next."""
TABLE_GONE = Error("not_found", "The host has deleted this table.")
_GOSSIP: json.Decoder[Gossip] = json.Decoder(Gossip)


class LiveTable:
    """The state and the referee are there to read once any of the async methods has returned."""

    _clerk: Clerk
    _roll_call: RollCall | None = None

    def __init__(
        self, node: Node, table_id: str, watch: StoreWatch, gossip: Callable[[Gossip], None]
    ) -> None:
        self.id = table_id
        self.visitors = 0
        """Requests from outside `/ws`, such as uploads, that need the table to stay in memory."""
        self._node = node
        self._watch = watch
        self._gossip = gossip
        self._inbox = Inbox(node.clock_ms)
        self._doing: Work | None = None
        self._ended: Exception | None = None
        self._heard_of = 0
        self._unsure = False
        self._jammed_at: Head | None = None
        self._paces: dict[str | None, Pace] = {}
        self._wanted_at_ms = node.clock_ms()

    @property
    def journal(self) -> Journal:
        return self._clerk.journal

    @property
    def referee(self) -> Referee:
        return self.journal.referee

    @property
    def state(self) -> AnyState:
        return self.journal.state

    @property
    def loaded(self) -> bool:
        """Whether `state` can be read yet."""
        return self._roll_call is not None

    @property
    def position(self) -> int:
        return self.journal.head.position

    @property
    def store(self) -> Store:
        return self._node.store

    # Requests

    async def check_key(self, key: str) -> Pass:
        return await self._in_turn(lambda: door.check_key(self._clerk, key))

    async def join(self, join: Join, sink: Sink) -> Member:
        async def let_in() -> Member:
            member = await door.let_in(self._node, self._clerk, join, sink)
            assert self._roll_call is not None
            self._roll_call.greet(member)
            return member

        return await self._in_turn(let_in)

    async def run(
        self, actor: Viewer, command: Command, command_id: str, sender: Member | None = None
    ) -> str | None:
        """Gives the id of what the command made, once it is stored."""
        run = partial(self._clerk.run, actor, command, command_id, sender)
        return await self._in_turn(run, command=True)

    async def shown_to(self, viewer: Viewer) -> tuple[AnyState, int]:
        """The latest state that a viewer may know of, and its position in the log."""

        async def look() -> tuple[AnyState, int]:
            await self._clerk.catch_up()
            await self._clerk.gallery.release_delayed(wanted=viewer.seat is None)
            return self._clerk.gallery.shown_to(viewer)

        return await self._in_turn(look)

    def leave(self, member: Member) -> None:
        self._clerk.gallery.remove(member)
        self._wanted_at_ms = self._node.clock_ms()
        if self._roll_call:
            self._roll_call.refresh()

    def pace_of(self, seat: str | None) -> Pace:
        """One allowance of commands for a seat, however many devices it has."""
        if seat not in self._paces:
            self._paces[seat] = Pace(self._node.limits.commands_per_s, self._node.clock_ms)
        return self._paces[seat]

    def ping(self, member: Member, ping: Ping) -> None:
        if member.viewer.seat and self._clerk.gallery.sees_map(member.viewer, ping.map):
            pinged = Pinged(member.viewer.seat, ping.map, ping.at)
            self._clerk.gallery.show_ping(pinged)
            self._gossip(pinged)

    # Word from the hall

    def grew(self, position: int) -> None:
        self._heard_of = max(self._heard_of, position)
        self._inbox.stir()

    def recheck(self) -> None:
        self._unsure = True
        self._inbox.stir()

    def hear(self, message: bytes) -> None:
        try:
            gossip = _GOSSIP.decode(message)
        except DecodeError:
            return  # A newer node may say things that this one has no use for.
        if self._roll_call is None:
            return
        if isinstance(gossip, Here):
            self._roll_call.hear(gossip)
        else:
            self._clerk.gallery.show_ping(gossip)

    def is_idle(self) -> bool:
        """Also brings presence up to date, so the hall calls it every second or so."""
        now_ms = self._node.clock_ms()
        if self._roll_call is None:
            return False
        self._roll_call.refresh(exactly=True)
        if self.visitors or self._doing or self._clerk.gallery.occupied:
            self._wanted_at_ms = now_ms
        return now_ms - self._wanted_at_ms > 1000 * self._node.limits.idle_table_s

    @property
    def ended(self) -> bool:
        return self._ended is not None

    def end(self, cause: Exception | None = None) -> None:
        """Takes the table out of memory, failing what waits with `cause`."""
        self._ended = self._ended or cause or Closing()
        self._inbox.stir()

    # The loop

    async def serve(self) -> None:
        MEMORY.set(memory := Memory())
        try:
            self._clerk = Clerk(self._node, await Journal.load(self.store, self.id))
            self._roll_call = RollCall(self._node, self._clerk.gallery, self._gossip)
            aged_at = 0
            while not self._ended:
                if abs(self.position - aged_at) >= GENERATION_ENTRIES:
                    aged_at = self.position
                    memory.age()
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
            self._shut()

    def _in_turn(self, do: Callable[[], Awaitable[T]], *, command: bool = False) -> Awaitable[T]:
        if self._ended:
            raise self._ended
        self._wanted_at_ms = self._node.clock_ms()
        return self._inbox.put(do, command=command)

    async def _do(self, work: Work) -> None:
        try:
            work.succeed(await work.do())
        except (NoTable, TooNew, Damaged):
            raise
        except Exception as error:
            # After a lost reply, the log may hold an entry that nobody has been told of.
            self._unsure |= isinstance(error, Unavailable)
            work.fail(error)

    async def _keep_up(self) -> None:
        """The work that nobody asks for: other nodes' entries, countdowns, delayed spectators."""
        if not self._watch.available:
            return  # Every table is told to recheck when the store is back.
        try:
            if self._unsure or self._heard_of > self.position:
                self._unsure, self._heard_of = False, 0
                await self._clerk.catch_up()
            due_ms = await self._run_due()
            await self._clerk.gallery.release_delayed()
        except LostTail:
            self.recheck()
        except Unavailable as cause:
            self._unsure = True
            self._watch.failed(cause)
        else:
            times_ms = [at_ms for at_ms in (due_ms, self._clerk.gallery.next_release_ms) if at_ms]
            self._inbox.set_alarm(min(times_ms, default=None))

    async def _run_due(self) -> int | None:
        """Gives the time of the next countdown. One that fails waits for the table to change."""
        if self._jammed_at == self.journal.head:
            return None
        try:
            return await self._clerk.run_due()
        except (Unavailable, NoTable, TooNew, Damaged):
            raise
        except Exception:
            self._jammed_at = self.journal.head
            self._node.metrics.faults.inc()
            logger.exception("a countdown failed", extra={"table": self.id})
            return None

    def _shut(self) -> None:
        cause = self._ended
        assert cause is not None
        self._inbox.set_alarm(None)
        if not isinstance(cause, NoTable | Unavailable | Closing):
            logger.error("a table stopped", exc_info=cause, extra={"table": self.id})
        if self._roll_call:
            self._clerk.gallery.dismiss_all(*_farewell(cause))
            self._roll_call.refresh()
        if self._doing:
            self._doing.fail(cause)
        while work := self._inbox.take():
            work.fail(cause)


def _farewell(cause: Exception) -> tuple[Close, Error | None]:
    if isinstance(cause, NoTable):
        return Close.TABLE_GONE, TABLE_GONE
    if isinstance(cause, TooNew | Damaged):
        refusal = unreadable(cause)
        return Close.TABLE_STOPPED, Error(refusal.code, refusal.message)
    return Close.BUSY, None
