"""Appends that wait together travel together: one write, one fsync and one notice for all."""

import asyncio
import math
from contextlib import suppress
from hashlib import sha1
from typing import Any, NamedTuple

import hiredis
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as ConnectionLost
from redis.exceptions import NoScriptError, ResponseError

from untold_server.log.redis.channel import Channel
from untold_server.log.redis.connection import TIMEOUT_S, or_unavailable, source_of
from untold_server.log.store import Grew

_MAX_BATCH_APPENDS = 256
_SCRIPT = source_of("append")
_SCRIPT_ID = sha1(_SCRIPT, usedforsecurity=False).hexdigest()


class _Append(NamedTuple):
    request: bytes
    notice: Grew
    reply: asyncio.Future[Any]


class Appender:
    """It speaks on a bare connection, as the client's own layers cost more than all the rest."""

    def __init__(self, client: Redis, channel: Channel) -> None:
        self._pool = client.connection_pool
        self._channel = channel
        self._waiting: list[_Append] = []
        self._sending: asyncio.Task[None] | None = None

    async def run(self, keys: list[str], arguments: list[bytes | str], notice: Grew) -> Any:
        """The reply of append.lua."""
        request = _packed("EVALSHA", _SCRIPT_ID, len(keys), *keys, *arguments)
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append(_Append(request, notice, reply))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_all())
        answer = await reply
        if isinstance(answer, Exception):
            with or_unavailable():
                raise answer
        return answer

    async def finish(self) -> None:
        if self._sending:
            await self._sending

    async def _send_all(self) -> None:
        while batch := self._waiting[:_MAX_BATCH_APPENDS]:
            del self._waiting[: len(batch)]
            try:
                answers = await self._send(batch)
            except Exception as error:
                # Those behind would only wait out the same timeout in their turn.
                batch, self._waiting = batch + self._waiting, []
                answers = [error] * len(batch)
            for append, answer in zip(batch, answers, strict=True):
                if not append.reply.done():
                    append.reply.set_result(answer)

    async def _send(self, batch: list[_Append]) -> list[Any]:
        # A notice of an append that is then turned away costs the other nodes one look.
        notice = self._channel.encode([append.notice for append in batch])
        requests = [append.request for append in batch]
        requests.append(_packed("PUBLISH", self._channel.name, notice))
        connection = await self._pool.get_connection()  # type: ignore[no-untyped-call]
        try:
            # The script knows its own earlier write, so sending it all again is safe.
            with suppress(ConnectionLost, NoScriptError):
                return (await _exchange(connection, requests))[:-1]
            requests.insert(0, _packed("SCRIPT", "LOAD", _SCRIPT))
            with suppress(ConnectionLost):
                return (await _exchange(connection, requests))[1:-1]
            return (await _exchange(connection, requests))[1:-1]
        finally:
            await self._pool.release(connection)


def _packed(*command: bytes | str | int) -> bytes:
    packed: bytes = hiredis.pack_command(command)  # type: ignore[arg-type]
    return packed


async def _exchange(connection: AbstractConnection, requests: list[bytes]) -> list[Any]:
    try:
        async with asyncio.timeout(TIMEOUT_S):
            await connection.send_packed_command(b"".join(requests), check_health=False)
            return [await _next_reply(connection) for _ in requests]
    except BaseException:
        # Replies left unread would be taken for those of the next requests.
        await connection.disconnect(nowait=True)
        raise


async def _next_reply(connection: AbstractConnection) -> Any:
    try:
        return await connection.read_response(timeout=math.inf)
    except NoScriptError:
        raise
    except ResponseError as refusal:
        return refusal
