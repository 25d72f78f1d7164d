"""Notices between nodes, on one pub/sub connection each. They may be lost, and that is safe."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
import msgspec
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from untold_server.log.redis.connection import TIMEOUT_S, or_unavailable
from untold_server.log.store import Broadcast, Deleted, Grew, Listener, Recheck, Unavailable

logger = logging.getLogger(__name__)

RECHECK_EVERY_S = 5.0
_RECONNECT_AFTER_S = 0.25

Sent = list[Grew] | Deleted | Broadcast


class _Envelope(msgspec.Struct, omit_defaults=True):
    node: str
    grew: list[Grew] = []
    deleted: Deleted | None = None
    broadcast: Broadcast | None = None


_decode = msgspec.msgpack.Decoder(_Envelope).decode


class Channel:
    def __init__(self, client: Redis, name: str, notify: Listener) -> None:
        self.name = name
        self._client = client
        self._notify = notify
        self._node = secrets.token_hex(8)

    def encode(self, notice: Sent) -> bytes:
        match notice:
            case list():
                envelope = _Envelope(self._node, grew=notice)
            case Deleted():
                envelope = _Envelope(self._node, deleted=notice)
            case Broadcast():
                envelope = _Envelope(self._node, broadcast=notice)
        return msgspec.msgpack.encode(envelope)

    async def send(self, notice: Sent) -> None:
        with suppress(Unavailable), or_unavailable():
            await self._client.publish(self.name, self.encode(notice))

    @asynccontextmanager
    async def receiving(self) -> AsyncIterator[None]:
        # Plain tasks, because a task group would wrap the caller's exceptions in a group.
        first = await self._subscribe()
        tasks = [asyncio.create_task(self._receive(first)), asyncio.create_task(self._poll())]
        try:
            yield
        finally:
            with anyio.CancelScope(shield=True):
                # The library can swallow a cancellation that lands as a timeout ends.
                while running := [task for task in tasks if task.cancel()]:
                    await asyncio.wait(running, timeout=_RECONNECT_AFTER_S)
                await _close(first)

    async def _subscribe(self) -> PubSub:
        subscription = self._client.pubsub()
        try:
            with or_unavailable():
                await subscription.subscribe(self.name)
                await subscription.get_message(timeout=TIMEOUT_S)
        except BaseException:
            await _close(subscription)
            raise
        return subscription

    async def _receive(self, subscription: PubSub) -> None:
        while True:
            try:
                with or_unavailable():
                    await self._relay(subscription)
            except Unavailable as error:
                logger.warning("lost the connection to Redis", extra={"cause": str(error)})
            finally:
                await _close(subscription)
            subscription = await self._subscribe_again()
            logger.info("connected to Redis again")
            self._notify(Recheck())

    async def _subscribe_again(self) -> PubSub:
        while True:
            await anyio.sleep(_RECONNECT_AFTER_S)
            with suppress(Unavailable):
                return await self._subscribe()

    async def _relay(self, subscription: PubSub) -> None:
        pinged = False
        while True:
            message = await subscription.get_message(timeout=TIMEOUT_S)
            if message is None:
                if pinged:
                    raise Unavailable("Redis stopped answering.")
                await subscription.ping()
            elif message["type"] == "message":
                self._deliver(message["data"])
            elif message["type"] == "subscribe":
                # The only sign that the library has reconnected by itself.
                self._notify(Recheck())
            pinged = message is None

    def _deliver(self, payload: bytes) -> None:
        with suppress(msgspec.DecodeError):
            envelope = _decode(payload)
            if envelope.node != self._node:
                for notice in filter(None, (*envelope.grew, envelope.deleted, envelope.broadcast)):
                    self._notify(notice)

    async def _poll(self) -> None:
        while True:
            await anyio.sleep(RECHECK_EVERY_S)
            self._notify(Recheck())


async def _close(subscription: PubSub) -> None:
    with suppress(Unavailable), or_unavailable():
        await subscription.aclose()
