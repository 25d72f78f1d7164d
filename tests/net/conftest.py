import secrets
from contextlib import AsyncExitStack

import pytest

from tests.support.redis import RedisServer
from tests.support.server import FAST, open_server
from untold_protocol.limits import Limits


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("nodes"), appendonly="no") as redis:
        yield redis


@pytest.fixture
async def start(tmp_path):
    """Starts a server, with any limits changed."""
    async with AsyncExitStack() as stack:

        async def start(options=None, **limits):
            limits = Limits(**{"commands_per_s": FAST} | limits)
            opening = open_server(tmp_path, limits=limits, **options or {})
            return await stack.enter_async_context(opening)

        yield start


@pytest.fixture
async def server(start):
    return await start()


@pytest.fixture
async def table(server):
    return await server.create()


@pytest.fixture
async def redis_nodes(start, shared_redis):
    return await two_nodes(start, shared_redis)


@pytest.fixture(params=["one node on SQLite", "two nodes on Redis"])
async def nodes(request, start, shared_redis):
    """Two ways in to the same tables."""
    if "SQLite" in request.param:
        return (await start(),) * 2
    return await two_nodes(start, shared_redis)


async def two_nodes(start, redis):
    options = {"redis": redis.url, "redis_prefix": secrets.token_hex(4)}
    return await start(options), await start(options)
