"""Notices between nodes, on a channel for each table. They may be lost, and that is safe."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

import msgspec
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from untold_server.log.redis.connection import TIMEOUT_S, Server, packed
from untold_server.log.redis.layout import Layout
from untold_server.log.redis.router import Router
from untold_server.log.store import Broadcast, Deleted, Grew, Listener, Recheck, Unavailable

logger = logging.getLogger(__name__)

RECHECK_EVERY_S = 5.0
_RECONNECT_AFTER_S = 0.25
_SUBSCRIBE_WAIT_S = 1

Body = int | bytes | None
"""The position that the log has reached, a broadcast, or nothing for a deletion."""
_decode = msgspec.msgpack.Decoder(tuple[str, Body]).decode


class _Link:
    """The subscriptions at one Redis."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.tables: dict[bytes, str] = {}
        """By channel."""
        self.outbox: asyncio.Queue[bytes] = asyncio.Queue()


class Channels:
    def __init__(self, router: Router, layout: Layout, notify: Listener) -> None:
        self._router = router
        self._layout = layout
        self._notify = notify
        self._node = secrets.token_hex(8)
        # A sharded channel's messages stay on the shard that has its slot.
        self._sharded = "S" if router.is_cluster else ""
        self._watchers: Counter[str] = Counter()
        self._subscribed: dict[str, asyncio.Event] = {}
        self._links: dict[Server, _Link] = {}
        self._link_of: dict[str, _Link] = {}
        # Plain tasks, because a task group would wrap the store's users' exceptions in a group.
        self._tasks: set[asyncio.Task[None]] = set()
        self._start(self._poll())

    async def close(self) -> None:
        while running := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(running, timeout=_RECONNECT_AFTER_S)

    def publishing(self, table: str, body: Body) -> tuple[str, str, bytes]:
        """The command that tells the table's other nodes."""
        payload = msgspec.msgpack.encode((self._node, body))
        return f"{self._sharded}PUBLISH", self._layout.channel(table), payload

    async def broadcast(self, table: str, message: bytes) -> None:
        with suppress(Unavailable):
            await self._router.call(*self.publishing(table, message))

    @asynccontextmanager
    async def watching(self, table: str) -> AsyncIterator[None]:
        self._watchers[table] += 1
        try:
            if table not in self._subscribed:
                self._subscribed[table] = asyncio.Event()
                self._subscribe(table)
            with suppress(TimeoutError):
                async with asyncio.timeout(_SUBSCRIBE_WAIT_S):
                    await self._subscribed[table].wait()
            yield
        finally:
            self._watchers[table] -= 1
            if not self._watchers[table]:
                del self._watchers[table], self._subscribed[table]
                self._unsubscribe(table)

    def _subscribe(self, table: str) -> None:
        channel = self._layout.channel(table)
        server = self._router.server_for(channel)
        if server not in self._links:
            self._links[server] = _Link(server)
            self._start(self._keep(self._links[server]))
        self._link_of[table] = link = self._links[server]
        link.tables[channel.encode()] = table
        link.outbox.put_nowait(packed(f"{self._sharded}SUBSCRIBE", channel))

    def _unsubscribe(self, table: str) -> None:
        link, channel = self._link_of.pop(table), self._layout.channel(table)
        del link.tables[channel.encode()]
        link.outbox.put_nowait(packed(f"{self._sharded}UNSUBSCRIBE", channel))

    async def _keep(self, link: _Link) -> None:
        """Until the link fails. Its tables then go to whichever Redis has them by now."""
        connection = link.server.connect()
        try:
            async with asyncio.timeout(TIMEOUT_S):
                await connection.connect()  # type: ignore[no-untyped-call]
            try:
                async with asyncio.TaskGroup() as both:
                    both.create_task(_write(connection, link.outbox))
                    both.create_task(self._read(connection, link))
            except* (RedisError, OSError) as failures:
                cause = str(failures.exceptions[0])
                logger.warning("lost a subscription to Redis", extra={"cause": cause})
        except (RedisError, OSError):
            pass
        finally:
            await connection.disconnect(nowait=True)
        await asyncio.sleep(_RECONNECT_AFTER_S)
        await self._router.refresh()
        del self._links[link.server]
        for table in link.tables.values():
            self._subscribe(table)

    async def _read(self, connection: AbstractConnection, link: _Link) -> None:
        while True:
            async with asyncio.timeout(2 * TIMEOUT_S):
                push = await connection.read_response()
            if not isinstance(push, list) or (table := link.tables.get(push[1])) is None:
                continue
            match push[0]:
                case b"message" | b"smessage":
                    self._deliver(table, push[2])
                case b"subscribe" | b"ssubscribe":
                    self._subscribed[table].set()
                    self._notify(Recheck(table))
                case b"sunsubscribe":
                    await self._router.refresh()  # Its slot has moved.
                    if link.tables.pop(push[1], None):
                        self._subscribe(table)

    def _deliver(self, table: str, payload: bytes) -> None:
        with suppress(msgspec.DecodeError):
            node, body = _decode(payload)
            if node == self._node:
                return
            if isinstance(body, int):
                self._notify(Grew(table, body))
            else:
                self._notify(Deleted(table) if body is None else Broadcast(table, body))

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(RECHECK_EVERY_S)
            await self._router.refresh()
            for table, link in list(self._link_of.items()):
                if self._router.server_for(self._layout.channel(table)) is not link.server:
                    self._unsubscribe(table)
                    self._subscribe(table)
            self._notify(Recheck())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)


async def _write(connection: AbstractConnection, outbox: asyncio.Queue[bytes]) -> None:
    """A quiet link is pinged, so that its reader can tell it from a dead one."""
    while True:
        request = packed("PING")
        with suppress(TimeoutError):
            async with asyncio.timeout(TIMEOUT_S):
                request = await outbox.get()
        await connection.send_packed_command(request, check_health=False)
