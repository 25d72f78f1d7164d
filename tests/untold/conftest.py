import pytest

from tests.untold.scene import Cove


@pytest.fixture
def cove():
    scene = Cove()
    yield scene
    scene.table.check_replay()


@pytest.fixture
def duel(cove):
    """Toa's turn, then the ghoul's, both with all their Boost."""
    cove.fight(toa=("mind", 20), ghoul=("mind", 1))
    return cove


@pytest.fixture
def trio(cove):
    """Toa's turn, then Nalu's, then the ghoul's."""
    cove.nalu = cove.add("nalu", "Ben")
    cove.fight(toa=("mind", 20), nalu=("mind", 10), ghoul=("mind", 1))
    return cove


@pytest.fixture
def twins():
    return Cove(), Cove()
