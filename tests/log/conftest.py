import secrets

import pytest

from tests.support.redis import RedisServer
from untold_server.log.opening import open_store


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("shared")) as server:
        yield server


@pytest.fixture(params=["sqlite", "redis"])
def opened(request, tmp_path):
    """Opens the same store each time that it is called."""
    url = request.getfixturevalue("shared_redis").url if request.param == "redis" else None
    prefix = secrets.token_hex(4)
    return lambda: open_store(tmp_path / "data", url, redis_prefix=prefix)


@pytest.fixture
async def store(opened):
    async with opened() as store:
        yield store
