import pytest

from tests.support.browser import SHORT_LIVED, Pages, build_client, open_browser
from tests.support.server import open_server


@pytest.fixture(scope="session", autouse=True)
def _built_client():
    build_client()


@pytest.fixture
async def server(tmp_path):
    async with open_server(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
async def chromium():
    async with open_browser(flags=SHORT_LIVED) as browser:
        yield browser


@pytest.fixture
async def pages(chromium, server):
    """A test fails if any of its pages throws, logs an error or breaks the CSP.

    They close before the server does, since a page may still be loading a screen.
    """
    opened = Pages(chromium)
    yield opened
    errors = list(opened.errors)
    for context in chromium.contexts:
        await context.close()
    assert not errors


@pytest.fixture
def game():
    """A module overrides this, or a test parametrizes it, to play another game."""
    return "epoch"


@pytest.fixture
async def table(server, game):
    """The `created` frame of an empty table."""
    return await server.create(game)


@pytest.fixture
async def director(server, table):
    """The GM's seat without a page, for setting the scene: `await director.do("add_scene", …)`."""
    return await server.join(table)


@pytest.fixture
async def gm(server, table, pages):
    return await pages.join(server.link(table))


@pytest.fixture
async def player(server, table, pages):
    return await pages.join(server.link(table, "player"), "Ana")


@pytest.fixture
async def phone(server, table, pages):
    """A second player, on a screen 360 px wide."""
    return await pages.join(server.link(table, "player"), "Ben", phone=True)


@pytest.fixture
async def spectator(server, table, pages):
    return await pages.join(server.link(table, "spectator"))
