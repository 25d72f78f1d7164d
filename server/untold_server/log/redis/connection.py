"""Reaching Redis, and turning its failures into the store's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.commands.core import AsyncScript
from redis.exceptions import ConnectionError as ConnectionLost
from redis.exceptions import RedisError

from untold_server.log.store import CannotOpen, Unavailable

TIMEOUT_S = 5
_MAX_CONNECTIONS = 32


def connect(url: str) -> Redis:
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            protocol=2,
            max_connections=_MAX_CONNECTIONS,
            timeout=TIMEOUT_S,
            socket_timeout=TIMEOUT_S,
            socket_connect_timeout=TIMEOUT_S,
            socket_keepalive=True,
            # One more try mends a stale connection. The scripts know their own earlier write.
            retry=Retry(NoBackoff(), 1, supported_errors=(ConnectionLost,)),
        )
        # An option that the library does not know fails only when a connection is made.
        pool.make_connection()  # type: ignore[no-untyped-call]
    except (ValueError, TypeError):
        # The library's message may quote the URL, and with it the password.
        raise CannotOpen(
            "That is not a Redis URL. Write it as redis://[:password@]host:6379/0, "
            "or with rediss:// for TLS."
        ) from None
    return Redis.from_pool(pool)


def script(client: Redis, name: str) -> AsyncScript:
    return client.register_script(source_of(name))


def source_of(name: str) -> bytes:
    return files(__package__).joinpath(f"{name}.lua").read_bytes()


@contextmanager
def or_unavailable() -> Iterator[None]:
    try:
        yield
    except (RedisError, OSError) as error:
        raise Unavailable(f"Redis is not available: {str(error) or 'no answer.'}") from error
