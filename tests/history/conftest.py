import pytest

from tests.history.clock import Clock
from tests.net.conftest import nodes, server, shared_redis, start  # noqa: F401


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)
