import re

import pytest
from playwright.async_api import expect

from tests.support.browser import actions, feed
from tests.support.server import ServerProcess


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("demo"), command="demo") as server:
        server.wait_for("#host=")
        yield server


@pytest.mark.parametrize(
    ("hero", "attack", "foe", "result"),
    [
        ("Wren", "Attack", "Bandit chief", "Wren uses Attack"),
        ("Toa", "Club", "Ghoul", "Toa .* with Club"),
    ],
)
async def test_a_first_attack_is_rolled_within_three_clicks(demo, pages, hero, attack, foe, result):
    page = await pages.join(demo.wait_for(rf"Play {hero} +(\S+)")[1])
    await actions(page).get_by_role("button", name=re.compile(attack)).first.click()
    await page.get_by_role("dialog").get_by_role("button", name=foe).click()
    await expect(feed(page)).to_contain_text(re.compile(result))
