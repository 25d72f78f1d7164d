"""The listening server: its connections, their heartbeat, and letting them go gently."""

import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

import anyio
from anyio.lowlevel import checkpoint
from msgspec import json
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from untold_protocol.frames import Close, Error, Heartbeat
from untold_server.live.audience import SLICE_SENDS
from untold_server.live.guest import Guest
from untold_server.live.hall import Hall
from untold_server.net import files, routes
from untold_server.net.http import header_of, plain, respond
from untold_server.net.static import WebClient
from untold_server.net.wire import Wire

logger = logging.getLogger(__name__)

FULL = Error("unavailable", "This server has as many connections as it can hold.")
SLOW_LINK_S = 60
"""How long a handshake, or the download of a file, may take."""


@asynccontextmanager
async def serving(hall: Hall, client: WebClient, listener: socket.socket) -> AsyncIterator[None]:
    """Serves on a bound socket. On the way out, commands under way are finished and answered."""
    porter = Porter(hall, client)
    server = await serve(
        porter.attend,
        sock=listener,
        backlog=1024,
        process_request=porter.answer,
        compression=None,
        server_header=None,
        open_timeout=SLOW_LINK_S,
        close_timeout=SLOW_LINK_S,
        max_size=hall.limits.hang_up_bytes,
        max_queue=4,
    )
    try:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(porter.beat)
            yield
            tasks.cancel_scope.cancel()
    finally:
        server.close(close_connections=False)
        porter.drain()
        with anyio.move_on_after(hall.limits.drain_s, shield=True):
            await porter.emptied.wait()


class Porter:
    def __init__(self, hall: Hall, client: WebClient) -> None:
        self._hall = hall
        self._client = client
        self._wires: dict[Wire, None] = {}
        self._busy: set[Wire] = set()
        self._draining = False
        self.emptied = anyio.Event()
        hall.node.metrics.connections.set_function(lambda: len(self._wires))

    async def answer(self, socket: ServerConnection, request: Request) -> Response | None:
        page = await routes.route(self._hall, self._client, request)
        if page is None and not routes.is_from_our_page(
            request, self._hall.node.address.public_url
        ):
            logger.warning(
                "refused a socket from another site; behind a proxy, set --public-url",
                extra={"origin": header_of(request, "Origin")[:100]},
            )
            page = plain(HTTPStatus.FORBIDDEN, "This server's sockets are for its own pages.")
        return page and respond(request, page)

    async def attend(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        path, wire = routes.path_of(socket.request), Wire(self._hall.node, socket)
        if self._is_full():
            # A refused handshake would reach a page with no reason given.
            wire.send(json.encode(FULL))
            wire.close(Close.BUSY)
            return
        self._wires[wire] = None
        try:
            with suppress(ConnectionClosed):
                if path == routes.PLAY:
                    await self._converse(socket, wire)
                else:
                    await files.handle(self._hall, socket)
        finally:
            del self._wires[wire]
            self._busy.discard(wire)
            if self._draining and not self._wires:
                self.emptied.set()

    async def beat(self) -> None:
        every_s = self._hall.limits.heartbeat_s
        heartbeat = json.encode(Heartbeat(every_s))
        while True:
            await anyio.sleep(every_s)
            for count, sink in enumerate(list(self._hall.joined)):
                sink.send(heartbeat)
                if count % SLICE_SENDS == 0:
                    await checkpoint()

    def drain(self) -> None:
        self._draining = True
        for wire in self._wires.keys() - self._busy:
            wire.close(Close.RESTARTING)
        if not self._wires:
            self.emptied.set()

    def _is_full(self) -> bool:
        limits, open_now = self._hall.limits, len(self._wires)
        unjoined = open_now - len(self._hall.joined)
        return open_now >= limits.connections or unjoined >= limits.unjoined_connections

    async def _converse(self, socket: ServerConnection, wire: Wire) -> None:
        _forget_handshake(socket)
        guest = Guest(self._hall, wire)
        join_by = anyio.current_time() + self._hall.limits.join_timeout_s
        try:
            while not self._draining:
                if guest.joined:
                    data = await socket.recv(decode=False)
                else:
                    with anyio.fail_after(join_by - anyio.current_time()):
                        await checkpoint()
                        data = await socket.recv(decode=False)
                if not self._draining:
                    self._busy.add(wire)
                    await guest.receive(bytes(data))
                    self._busy.discard(wire)
            wire.close(Close.RESTARTING)
        except TimeoutError:
            wire.close(Close.IDLE)
        finally:
            guest.leave()
        # Unread frames would stop the client's answer to the close from being read.
        async for _ in socket:
            pass


def _forget_handshake(socket: ServerConnection) -> None:
    """Its headers would be a fifth of all that an idle spectator costs."""
    for message in (socket.request, socket.response):
        if message:
            message.headers.clear()
