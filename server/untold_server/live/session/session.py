"""One client's frames and their answers, whatever transport carries them."""

import anyio
from anyio.lowlevel import checkpoint
from msgspec import json

from untold_protocol import frames
from untold_protocol.base import Record
from untold_protocol.commands import RenameTable
from untold_protocol.frames import PROTOCOL, ClientFrame, Close
from untold_protocol.tactics import Simulate, StopSimulating
from untold_server.live.broadcast.audience import Member
from untold_server.live.node.context import Sink
from untold_server.live.node.tables import TableManager
from untold_server.live.queries import dispatch
from untold_server.live.queries.context import QueryContext
from untold_server.live.session.frames import leniently, read_frame, request_id
from untold_server.live.session.join import INVITED
from untold_server.live.session.keys import new_key
from untold_server.live.session.knocks import away_seats
from untold_server.live.session.rate_limit import RateLimit
from untold_server.live.table.loop import LiveTable
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import HOST

BYTES_A_FRAME = 4096
"""A larger frame counts as several towards the rate at which a connection is read."""


class Session:
    """Hand it each frame with `receive`, one at a time, and call `leave` at the end."""

    __slots__ = (
        "_failures",
        "_frames",
        "_manager",
        "_pings",
        "_place",
        "_queries",
        "_simulation",
        "_sink",
    )

    def __init__(self, manager: TableManager, sink: Sink) -> None:
        limits, clock_ms = manager.limits, manager.node.clock_ms
        self._manager = manager
        self._sink = sink
        self._place: tuple[LiveTable, Member] | None = None
        self._failures = 0
        self._simulation: anyio.CancelScope | None = None
        self._frames = RateLimit(max(limits.frames_per_s, 2 * limits.commands_per_s), clock_ms)
        self._queries = RateLimit(limits.queries_per_s, clock_ms)
        self._pings = RateLimit(limits.pings_per_s, clock_ms)

    @property
    def joined(self) -> bool:
        return self._place is not None

    async def receive(self, data: bytes) -> None:
        frame = None
        try:
            frame = read_frame(data, self._manager.limits)
            if self._place:
                await self._at_table(frame, *self._place)
            else:
                await self._before_join(frame)
        except Exception as error:
            self._refuse(self._manager.monitor.explain(error), frame, data)
            await checkpoint()
        if wait_s := self._frames.overdraw(1 + len(data) // BYTES_A_FRAME):
            await anyio.sleep(wait_s)

    def leave(self) -> None:
        self._stop_simulating()
        if self._place:
            table, member = self._place
            del self._manager.joined[self._sink]
            self._place = None
            table.leave(member)

    async def _before_join(self, frame: ClientFrame) -> None:
        manager = self._manager
        if self._failures >= manager.limits.failed_joins:
            raise Refused("rate_limited", "Too many wrong keys. Check the link, then try again.")
        match frame:
            case frames.Join():
                await self._join(frame)
            case frames.Peek():
                await self._peek(frame)
            case frames.Knock():
                await self._knock(frame)
            case frames.Share():
                self._send(manager.share(frame))
            case frames.Create():
                self._send(await manager.create(frame))
            case frames.ListTables() | frames.DeleteTable() | frames.RenameHostedTable():
                manager.check_host(frame.host_key)
                if isinstance(frame, frames.DeleteTable):
                    await manager.delete(frame.table)
                elif isinstance(frame, frames.RenameHostedTable):
                    await manager.table(frame.table).run(HOST, RenameTable(frame.name), new_key())
                self._send(await manager.list_tables())
            case _:
                raise Refused("bad_message", "Join a table first.")

    async def _peek(self, peek: frames.Peek) -> None:
        table = self._manager.table(peek.table)
        granted = await table.check_key(peek.key)
        setup, invited = table.state.setup, granted == INVITED
        away = away_seats(table.state, table.present) if invited else ()
        self._send(frames.Door(setup.name, setup.pack.game, granted.role, invited, away))

    async def _knock(self, knock: frames.Knock) -> None:
        table = self._manager.table(knock.table)
        if await table.check_key(knock.key) != INVITED:
            raise Refused("forbidden", "A knock needs the players' invitation.")
        table.knocks.knock(knock, self._sink, table.present)

    async def _join(self, join: frames.Join) -> None:
        if join.protocol != PROTOCOL:
            raise Refused("bad_message", f"This server speaks protocol {PROTOCOL} only.")
        table = self._manager.table(join.table)
        self._place = (table, await table.join(join, self._sink))
        self._manager.joined[self._sink] = None
        if not self._manager.monitor.available:
            self._send(frames.StoreStatus(available=False))

    async def _at_table(self, frame: ClientFrame, table: LiveTable, member: Member) -> None:
        if member.disconnected:
            return
        match frame:
            case frames.Submit():
                await self._submit(frame, table, member)
            case frames.Ask():
                await self._ask(frame, table, member)
            case frames.Ping():
                if self._pings.allows():
                    table.ping(member, frame)
            case frames.AnswerKnock():
                if (await table.check_key(member.key)).role != "gm":
                    raise Refused("forbidden", "Only the GM answers a knock.")
                table.knocks.answer(frame.knock, frame.let_in)
            case _:
                raise Refused("bad_message", "This connection is at a table. Open another.")

    async def _submit(self, frame: frames.Submit, table: LiveTable, member: Member) -> None:
        command = leniently(table.referee.parse, frame.command)
        if member.viewer.seat is None:
            raise Refused("forbidden", "Spectators only watch.")
        if not table.rate_limit_of(member.viewer.seat).allows():
            rate = self._manager.limits.commands_per_s
            raise Refused("rate_limited", f"Slow down: a seat may send {rate:g} commands a second.")
        await table.run(member.viewer, command, frame.id, member)

    async def _ask(self, frame: frames.Ask, table: LiveTable, member: Member) -> None:
        query = dispatch.read_query(frame.query)
        if not self._queries.allows():
            raise Refused("rate_limited", "Slow down: too many questions at once.")
        state, position = await table.shown_to(member.viewer)
        context = QueryContext(table, member.viewer, state, position, self._manager.limits)
        if isinstance(query, Simulate):
            context.require_gm()
            self._stop_simulating()
            self._simulation = stop = anyio.CancelScope()
            self._manager.simulator.tasks.start_soon(
                self._simulate, frame, query, context, member, stop
            )
            return
        result = None
        if isinstance(query, StopSimulating):
            self._stop_simulating()
        else:
            result = await dispatch.answer(context, query)
        if not member.disconnected:
            self._send(frames.Answer(frame.id, result))

    async def _simulate(
        self,
        frame: frames.Ask,
        query: Simulate,
        context: QueryContext,
        member: Member,
        stop: anyio.CancelScope,
    ) -> None:
        def tell(record: Record) -> None:
            """It names the GM's secrets, and the seat may have been demoted meanwhile."""
            if self._place and not member.disconnected and member.viewer.role == "gm":
                self._send(record)
            else:
                stop.cancel()

        try:
            result = await self._manager.simulator.run(
                context.table,
                context.state,
                query,
                stop,
                lambda runs: tell(frames.Simulated(frame.id, runs)),
            )
        except Exception as error:
            if self._place:
                self._refuse(self._manager.monitor.explain(error), frame, b"")
        else:
            tell(frames.Answer(frame.id, result))

    def _stop_simulating(self) -> None:
        if self._simulation:
            self._simulation.cancel()

    def _refuse(self, refusal: Refused, frame: ClientFrame | None, data: bytes) -> None:
        self._manager.node.metrics.refusals.labels(refusal.code).inc()
        if self._place is None:
            self._send(frames.Error(refusal.code, refusal.message))
            self._failures += refusal.code in ("not_found", "forbidden")
            if refusal.code == "rate_limited":
                self._sink.close(Close.BUSY)
            return
        asked_as = frame.id if isinstance(frame, frames.Submit | frames.Ask) else request_id(data)
        if asked_as is None:
            self._send(frames.Error(refusal.code, refusal.message))
        else:
            self._send(
                frames.Refusal(asked_as, refusal.code, refusal.message, refusal.at, refusal.field)
            )

    def _send(self, frame: Record) -> None:
        self._sink.send(json.encode(frame))
