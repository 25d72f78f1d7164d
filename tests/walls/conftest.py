import pytest

from tests.net.conftest import nodes, server, shared_redis, start  # noqa: F401
from tests.walls.keep import Keep


@pytest.fixture
def keep():
    table = Keep("epoch")
    yield table
    table.check_replay()


@pytest.fixture
def untold_keep():
    table = Keep("untold")
    yield table
    table.check_replay()
