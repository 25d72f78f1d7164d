"""Requests to one Redis. Those that wait together travel together: one write and one fsync."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import hiredis
from redis.asyncio import BlockingConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as ConnectionLost
from redis.exceptions import RedisError, ResponseError

from untold_server.log.store import Unavailable

Host = tuple[str, int]
Word = bytes | str | int
Check = Callable[[], Awaitable[None]]

TIMEOUT_S = 5
_MAX_BATCH_REQUESTS = 256


def new_connection(host: Host, options: dict[str, Any]) -> AbstractConnection:
    """It connects when first used, and leaves timeouts and retries to its caller."""
    place = (
        {} if "path" in options else {"host": host[0], "port": host[1], "socket_keepalive": True}
    )
    ours = {"protocol": 2, "socket_timeout": None, "retry": Retry(NoBackoff(), 0)}
    settings: dict[str, Any] = place | options | ours
    pool = BlockingConnectionPool(**settings)
    connection: AbstractConnection = pool.make_connection()  # type: ignore[no-untyped-call]
    return connection


def packed(*command: Word) -> bytes:
    request: bytes = hiredis.pack_command(command)  # type: ignore[arg-type]
    return request


_ASKING = packed("ASKING")


class _Request(NamedTuple):
    data: bytes
    asking: bool
    reply: asyncio.Future[Any]


class Pipeline:
    """It speaks on a bare connection, as the client's own layers cost more than all the rest."""

    def __init__(self, connection: AbstractConnection, before_connecting: Check | None) -> None:
        self._connection = connection
        self._before_connecting = before_connecting
        self._waiting: list[_Request] = []
        self._sending: asyncio.Task[None] | None = None

    async def send(self, request: bytes, *, asking: bool = False) -> Any:
        """Raises the library's errors. `asking` is for a slot on its way to this Redis."""
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append(_Request(_ASKING + request if asking else request, asking, reply))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_all())
        if isinstance(answer := await reply, Exception):
            raise answer
        return answer

    async def close(self) -> None:
        if self._sending:
            await self._sending
        await self._connection.disconnect(nowait=True)

    async def _send_all(self) -> None:
        while batch := self._waiting[:_MAX_BATCH_REQUESTS]:
            del self._waiting[: len(batch)]
            try:
                answers = await self._send(batch)
            except Exception as error:
                # Those behind would only wait out the same timeout in their turn.
                batch, self._waiting = batch + self._waiting, []
                answers = [error] * len(batch)
            for request, answer in zip(batch, answers, strict=True):
                if not request.reply.done():
                    request.reply.set_result(answer)

    async def _send(self, batch: list[_Request]) -> list[Any]:
        # One more try mends a stale connection. The scripts know their own earlier write.
        with suppress(ConnectionLost):
            return await self._exchange(batch)
        return await self._exchange(batch)

    async def _exchange(self, batch: list[_Request]) -> list[Any]:
        if self._before_connecting and not self._connection.is_connected:
            await self._before_connecting()
        try:
            async with asyncio.timeout(TIMEOUT_S):
                data = b"".join([request.data for request in batch])
                await self._connection.send_packed_command(data, check_health=False)
                return [await self._reply_to(request) for request in batch]
        except BaseException:
            # Replies left unread would be taken for those of the next requests.
            await self._connection.disconnect(nowait=True)
            raise

    async def _reply_to(self, request: _Request) -> Any:
        if request.asking:
            await self._connection.read_response()
        try:
            return await self._connection.read_response()
        except ResponseError as refusal:
            return refusal


class Server:
    """One Redis process. Play has a connection to itself, and never waits behind a picture."""

    def __init__(
        self, host: Host, options: dict[str, Any], before_connecting: Check | None = None
    ) -> None:
        self.host = host
        self._options = options
        self.play = Pipeline(self.connect(), before_connecting)
        self.bulk = Pipeline(self.connect(), before_connecting)

    def connect(self) -> AbstractConnection:
        return new_connection(self.host, self._options)

    async def call(self, *command: Word) -> Any:
        return await self.play.send(packed(*command))

    async def info(self, section: str = "default") -> dict[str, str]:
        lines = (await self.call("INFO", section)).decode(errors="replace").splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    async def close(self) -> None:
        await self.play.close()
        await self.bulk.close()


@contextmanager
def or_unavailable() -> Iterator[None]:
    try:
        yield
    except (RedisError, OSError) as error:
        raise Unavailable(f"Redis is not available: {str(error) or 'no answer.'}") from error
