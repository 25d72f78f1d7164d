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
from untold_server.live.broadcast.audience import SLICE_SENDS
from untold_server.live.node.tables import TableManager
from untold_server.net import files, routes
from untold_server.net.connection import MOST_PINGS, Connection
from untold_server.net.http import respond
from untold_server.net.listener import accept_connections
from untold_server.net.play_socket import PlaySocket
from untold_server.net.static import WebClient

T = TypeVar("T")

FULL = Error("unavailable", "This server has as many connections as it can hold.")


@asynccontextmanager
async def serving(
    manager: TableManager, client: WebClient, listener: socket.socket
) -> AsyncIterator[None]:
    """Serves on a bound socket. On the way out, commands under way are finished and answered."""
    sockets = Sockets(manager, client)
    try:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(
                accept_connections, listener, lambda: Connection(manager.node, sockets.on_request)
            )
            tasks.start_soon(sockets.send_heartbeats)
            tasks.start_soon(sockets.send_pings)
            yield
            tasks.cancel_scope.cancel()
    finally:
        listener.close()
        with anyio.move_on_after(manager.limits.drain_s, shield=True):
            await sockets.drain()
        sockets.stop()


class Sockets:
    def __init__(self, manager: TableManager, client: WebClient) -> None:
        self._manager = manager
        self._client = client
        self._sockets: dict[Connection, PlaySocket | Connection] = {}
        """Each open WebSocket, and what closes it gently."""
        self._tasks: dict[asyncio.Task[None], Connection] = {}
        self._emptied: anyio.Event | None = None
        manager.node.metrics.connections.set_function(lambda: len(self._sockets))

    def on_request(self, connection: Connection, request: Request) -> None:
        self._spawn(connection, self._handle(connection, request))

    async def send_heartbeats(self) -> None:
        every_s = self._manager.limits.heartbeat_s
        heartbeat = json.encode(Heartbeat(every_s))
        await _for_each_every(every_s, self._manager.joined, lambda sink: sink.send(heartbeat))

    async def send_pings(self) -> None:
        every_s = self._manager.limits.silence_s / (MOST_PINGS + 1)
        await _for_each_every(every_s, self._sockets, Connection.send_ping)

    async def drain(self) -> None:
        self._emptied = anyio.Event()
        for each in self._sockets.values():
            each.close(Close.RESTARTING)
        if self._sockets:
            await self._emptied.wait()

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _handle(self, connection: Connection, request: Request) -> None:
        if page := await routes.route(self._manager, self._client, request):
            connection.respond(respond(request, page))
        elif not connection.accept(request):
            return
        elif self._emptied:
            connection.close(Close.RESTARTING)
        elif self._is_full():
            # A refused handshake would reach a page with no reason given.
            connection.send(json.encode(FULL))
            connection.close(Close.BUSY)
        elif routes.path_of(request) == routes.PLAY:
            self._sockets[connection] = PlaySocket(
                self._manager, connection, self._spawn, self._forget
            )
        else:
            self._sockets[connection] = connection
            try:
                await files.handle(self._manager, connection)
            finally:
                self._forget(connection)

    def _is_full(self) -> bool:
        limits, open_now = self._manager.limits, len(self._sockets)
        unjoined = open_now - len(self._manager.joined)
        return open_now >= limits.connections or unjoined >= limits.unjoined_connections

    def _spawn(self, connection: Connection, work: Coroutine[Any, Any, None]) -> None:
        """Outside a task group, where one client's fault would cancel all the others."""
        task = asyncio.create_task(work)
        self._tasks[task] = connection
        task.add_done_callback(self._reap)

    def _reap(self, task: asyncio.Task[None]) -> None:
        connection = self._tasks.pop(task)
        if not task.cancelled() and isinstance(fault := task.exception(), Exception):
            self._manager.monitor.explain(fault)
            connection.abort()

    def _forget(self, connection: Connection) -> None:
        del self._sockets[connection]
        if self._emptied and not self._sockets:
            self._emptied.set()


async def _for_each_every(
    every_s: float, clients: Iterable[T], action: Callable[[T], None]
) -> None:
    while True:
        await anyio.sleep(every_s)
        for count, client in enumerate(list(clients)):
            action(client)
            if count % SLICE_SENDS == 0:
                await checkpoint()
