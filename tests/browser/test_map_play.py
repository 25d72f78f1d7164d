"""Both games on a map, with a player on a touch phone."""

import re

import pytest
from playwright.async_api import expect

from tests.maps.board import Fingers, area, drag, expect_pixel, place, seat_of, token, upload_map
from tests.maps.files import RED, SAND, plain, saved, universal_vtt
from tests.support.browser import actions, assert_accessible, button, choose, feed
from untold_server.live.pictures.encoding import BACKDROP


def tile(page, name):
    return actions(page).get_by_role("button", name=re.compile(f"^{name}"))


async def add(director, template, player=None, **fields):
    owner = player and await seat_of(director, player)
    return await director.do("add_character", template=template, owner=owner, **fields)


async def lay_out_the_yard(gm):
    """Twenty squares by eight, with a red room in the bottom right corner, which is fogged."""
    yard = plain(1000, 400)
    yard.paste(RED, (800, 250, 1000, 400))
    await upload_map(gm, "the_yard.dd2vtt", universal_vtt(saved(yard), 20, 8))
    await expect(gm.get_by_role("dialog")).to_contain_text("Found 1 wall")
    await button(gm, "Open the map").click()
    await button(area(gm), "Fog").click()
    await drag(gm, (16, 5), (19, 7))
    await button(area(gm), "Move and select").click()


async def test_a_scout_in_epoch(director, gm, player, phone, spectator):
    wren = await add(director, "wren", "Ben")
    await director.do("edit_sheet", character=wren, skills={"awareness": 30})
    await add(director, "hadrik", "Ana")
    for name in ("Lookout", "Sniper", "Sleeper", "Cook"):
        await add(director, "bandit", name=name, offstage=True)

    await lay_out_the_yard(gm)
    for name, *square in [("Lookout", 6, 1), ("Sniper", 7, 6), ("Sleeper", 17, 6), ("Cook", 19, 2)]:
        await place(gm, name, *square)
    for name in ("Lookout", "Sniper"):
        await choose(gm, f"{name}: menu", "Hide")
        await expect(token(gm, name)).to_have_accessible_name(re.compile("hidden"))
    await expect(area(phone)).to_have_count(0)
    await button(gm, "Show to players").click()
    await expect(token(gm, "Wren", "K5")).to_be_visible()
    await drag(gm, (10, 4), (1, 4))
    await expect(token(phone, "Wren", "B5")).to_be_in_viewport()
    await expect_pixel(gm, 900, 300, RED)
    await expect_pixel(phone, 900, 300, BACKDROP)
    await expect_pixel(phone, 700, 300, SAND)

    # The scout creeps up, looks about, and alone sees the ambush.
    fingers = Fingers(phone)
    await fingers.carry((1, 4), (2, 4))
    await fingers.lift()
    await expect(token(spectator, "Wren", "C5")).to_be_visible()
    await tile(phone, "Look around").tap()
    await expect(token(phone, "Lookout", "G2")).to_be_attached()
    await expect(token(phone, "Sniper", "H7")).to_be_attached()

    await director.do("begin_moment", kind="combat")
    await button(phone, "I'll go").tap()
    await fingers.carry((2, 4), (4, 3))
    await expect(area(phone)).to_contain_text("10 ft · 1 AP")
    await fingers.lift()
    await expect(token(spectator, "Wren", "E4")).to_have_accessible_name(re.compile("up now"))
    await director.until(lambda: director.view["characters"][wren]["ap"] == 2)

    await button(area(phone), "Whole map").tap()
    await tile(phone, "Attack Bow").tap()
    await expect(token(phone, "Lookout")).to_have_accessible_name(re.compile("in range"))
    await expect(token(phone, "Cook")).not_to_have_accessible_name(re.compile("in range"))
    await token(phone, "Cook").tap()
    await expect(phone.get_by_text(re.compile("Cook is 75 ft away")).first).to_be_visible()
    await assert_accessible(phone)
    await button(phone, "End Turn").tap()

    await expect(feed(spectator)).to_contain_text("GM Phase")
    for page in (player, spectator):
        assert not re.search("Lookout|Sniper|Sleeper", await page.content())
    await button(gm, "Sniper goes").click()
    await tile(gm, "Attack Bow").click()
    await token(gm, "Hadrik").click()
    for page in (player, spectator):
        await expect(token(page, "Sniper", "H7")).to_be_visible()
        assert not re.search("Lookout|Sleeper", await page.content())
    assert "Sleeper" not in await phone.content()
    await assert_accessible(gm)


@pytest.mark.parametrize("game", ["untold"])
async def test_a_touch_attack_in_untold(director, gm, phone, spectator):
    toa = await add(director, "toa", "Ben")
    ghoul = await add(director, "ghoul", name="Gnawer", offstage=True)
    await add(director, "ghoul", name="Lurker", offstage=True, hidden=True)
    await add(director, "ghoul", name="Sleeper", offstage=True)
    await lay_out_the_yard(gm)
    for name, *square in [("Gnawer", 13, 4), ("Lurker", 6, 1), ("Sleeper", 17, 6)]:
        await place(gm, name, *square)
    await button(gm, "Show to players").click()
    await expect(token(phone, "Toa", "K5")).to_be_visible()

    await director.do("begin_combat")
    for character, face in [(toa, 20), (ghoul, 1)]:
        await director.do("roll_initiative", character=character, aspect="body", dice=[face])
    await tile(phone, "Play Club").tap(force=True)
    await expect(phone.get_by_text(re.compile("Gnawer is 15 ft away")).first).to_be_visible()

    fingers = Fingers(phone)
    await fingers.carry((10, 4), (12, 4))
    await expect(area(phone)).to_contain_text("10 ft · Move")
    await fingers.lift()
    await expect(token(spectator, "Toa", "M5")).to_be_visible()

    await tile(phone, "Play Club").tap()
    await expect(token(phone, "Gnawer")).to_have_accessible_name(re.compile("in range"))
    await token(phone, "Gnawer").tap()
    await director.until(lambda: director.view.get("waiting"))
    await director.do("pass", character=ghoul)
    await expect(feed(spectator)).to_contain_text("Club")
    await expect(token(spectator, "Toa", "M5")).to_be_visible()
    for page in (phone, spectator):
        assert not re.search("Lurker|Sleeper", await page.content())

    await director.do("undo")
    await director.do("undo")
    await expect(token(phone, "Toa", "K5")).to_be_visible()
