"""Choosing and opening a store."""

from contextlib import AbstractAsyncContextManager
from pathlib import Path

from untold_server.log.sqlite.store import open_folder
from untold_server.log.store import Store

DEFAULT_REDIS_PREFIX = "untold"


def open_store(
    data: Path,
    redis_url: str | None = None,
    *,
    redis_prefix: str = DEFAULT_REDIS_PREFIX,
    read_only: bool = False,
) -> AbstractAsyncContextManager[Store]:
    """Redis if there is a URL, else SQLite in the folder `data`. Raises `CannotOpen`.

    `read_only` leaves the folder's lock alone, so it works beside a running server.
    """
    if redis_url:
        # The client library is slow to import, and most hosts never need it.
        from untold_server.log.redis.store import open_redis

        return open_redis(redis_url, redis_prefix, read_only=read_only)
    return open_folder(data, read_only=read_only)
