import pytest

from tests.effects.arena import ARENAS


@pytest.fixture(params=ARENAS)
def arena(request):
    """Each test runs in both games, and its log must then replay to the same table."""
    arena = ARENAS[request.param]()
    yield arena
    arena.table.check_replay()
