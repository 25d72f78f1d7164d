import secrets

import pytest

from tests.support.redis import RedisServer
from tests.support.redis_groups import RedisCluster
from untold_server.log.opening import open_store


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("shared")) as server:
        yield server


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def opened(request, tmp_path):
    """Opens the same store each time that it is called."""
    url = (
        None
        if request.param == "sqlite"
        else request.getfixturevalue(f"shared_{request.param}").url
    )
    prefix = secrets.token_hex(4)
    return lambda: open_store(tmp_path / "data", url, redis_prefix=prefix)


@pytest.fixture
async def store(opened):
    async with opened() as store:
        yield store
