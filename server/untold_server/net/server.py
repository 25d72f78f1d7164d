"""The listening server: its connections, their heartbeat, and letting them go gently."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import anyio
from anyio.lowlevel import checkpoint
from msgspec import json
from websockets.http11 import Request

from untold_protocol.frames import Close, Error, Heartbeat
from untold_server.live.audience import SLICE_SENDS
from untold_server.live.hall import Hall
from untold_server.net import files, routes
from untold_server.net.conversation import Conversation
from untold_server.net.http import respond
from untold_server.net.static import WebClient
from untold_server.net.wire import MOST_PINGS, Wire

T = TypeVar("T")

FULL = Error("unavailable", "This server has as many connections as it can hold.")


@asynccontextmanager
async def serving(hall: Hall, client: WebClient, listener: socket.socket) -> AsyncIterator[None]:
    """Serves on a bound socket. On the way out, commands under way are finished and answered."""
    porter = Porter(hall, client)
    server = await asyncio.get_running_loop().create_server(
        lambda: Wire(hall.node, porter.hear), sock=listener, backlog=1024
    )
    try:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(porter.beat)
            tasks.start_soon(porter.check_pulses)
            yield
            tasks.cancel_scope.cancel()
    finally:
        server.close()
        with anyio.move_on_after(hall.limits.drain_s, shield=True):
            await porter.drain()
        porter.stop()


class Porter:
    def __init__(self, hall: Hall, client: WebClient) -> None:
        self._hall = hall
        self._client = client
        self._sockets: dict[Wire, Conversation | Wire] = {}
        """Each open WebSocket, and what closes it gently."""
        self._tasks: dict[asyncio.Task[None], Wire] = {}
        self._emptied: anyio.Event | None = None
        hall.node.metrics.connections.set_function(lambda: len(self._sockets))

    def hear(self, wire: Wire, request: Request) -> None:
        self._spawn(wire, self._attend(wire, request))

    async def beat(self) -> None:
        every_s = self._hall.limits.heartbeat_s
        heartbeat = json.encode(Heartbeat(every_s))
        await _do_rounds(every_s, self._hall.joined, lambda sink: sink.send(heartbeat))

    async def check_pulses(self) -> None:
        every_s = self._hall.limits.silence_s / (MOST_PINGS + 1)
        await _do_rounds(every_s, self._sockets, Wire.check_pulse)

    async def drain(self) -> None:
        self._emptied = anyio.Event()
        for each in self._sockets.values():
            each.close(Close.RESTARTING)
        if self._sockets:
            await self._emptied.wait()

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _attend(self, wire: Wire, request: Request) -> None:
        if page := await routes.route(self._hall, self._client, request):
            wire.respond(respond(request, page))
        elif not wire.accept(request):
            return
        elif self._emptied:
            wire.close(Close.RESTARTING)
        elif self._is_full():
            # A refused handshake would reach a page with no reason given.
            wire.send(json.encode(FULL))
            wire.close(Close.BUSY)
        elif routes.path_of(request) == routes.PLAY:
            self._sockets[wire] = Conversation(self._hall, wire, self._spawn, self._forget)
        else:
            self._sockets[wire] = wire
            try:
                await files.handle(self._hall, wire)
            finally:
                self._forget(wire)

    def _is_full(self) -> bool:
        limits, open_now = self._hall.limits, len(self._sockets)
        unjoined = open_now - len(self._hall.joined)
        return open_now >= limits.connections or unjoined >= limits.unjoined_connections

    def _spawn(self, wire: Wire, work: Coroutine[Any, Any, None]) -> None:
        """Outside a task group, where one client's fault would cancel all the others."""
        task = asyncio.create_task(work)
        self._tasks[task] = wire
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        wire = self._tasks.pop(task)
        if not task.cancelled() and isinstance(fault := task.exception(), Exception):
            self._hall.watch.explain(fault)
            wire.abort()

    def _forget(self, wire: Wire) -> None:
        del self._sockets[wire]
        if self._emptied and not self._sockets:
            self._emptied.set()


async def _do_rounds(every_s: float, clients: Iterable[T], visit: Callable[[T], None]) -> None:
    while True:
        await anyio.sleep(every_s)
        for count, client in enumerate(list(clients)):
            visit(client)
            if count % SLICE_SENDS == 0:
                await checkpoint()
