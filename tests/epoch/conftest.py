import pytest

from tests.epoch.scene import Scene


@pytest.fixture
def road():
    """Wren and Hadrik, alone and outside any Moment."""
    scene = Scene()
    yield scene
    scene.table.check_replay()


@pytest.fixture
def den(road):
    """They face a bandit and the chief, both in plain sight."""
    road.bandit, road.chief = road.add("bandit"), road.add("bandit-chief")
    return road


@pytest.fixture
def fight(den):
    den.begin()
    return den
