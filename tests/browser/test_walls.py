"""Drawing walls, and exploring behind them."""

import re

from playwright.async_api import expect

from tests.maps.board import Fingers, area, board, click, drag, point, seat_of, token, upload_map
from tests.maps.files import plain, saved, universal_vtt
from tests.support.browser import assert_accessible, button, feed


def door(page, state):
    return board(page).get_by_role("img", name=re.compile(f"^Door, {state}"))


async def shade(page, column, row):
    """How dark the middle of a square is drawn, from 0 to 1."""
    return await page.locator(".map-shade").evaluate(
        """(canvas, [column, row]) => {
            const { style } = canvas.closest(".map-board");
            const px = canvas.width / style.getPropertyValue("--columns");
            const at = [column, row].map((n) => (n + 0.5) * px);
            return canvas.getContext("2d").getImageData(...at, 1, 1).data[3] / 255;
        }""",
        [column, row],
    )


async def test_a_file_brings_its_walls_and_a_phone_explores_them(gm, phone, director):
    def chain(*points):
        return [{"x": x, "y": y} for x, y in points]

    walls = [chain((4, 0), (4, 2)), chain((4, 3), (4, 6))]
    portals = [{"bounds": chain((4, 2), (4, 3))}]
    file = universal_vtt(saved(plain(512, 384)), 8, 6, line_of_sight=walls, portals=portals)
    await upload_map(gm, "cellar.dd2vtt", file)
    await expect(gm.get_by_text("Found 2 walls and 1 door.")).to_be_visible()
    await button(gm, "Open the map").click()
    await director.until(lambda: director.view["atlas"]["maps"])
    (key,) = director.view["atlas"]["maps"]
    await director.do("add_character", template="wren", owner=await seat_of(director, "Ben"))
    bandit = await director.do("add_character", template="bandit", name="Bandit", offstage=True)
    await director.do("place", character=bandit, map=key, at=[7, 2])
    await button(gm, "Place the party").click()
    await click(gm, 1, 1)
    await expect(token(gm, "Wren", "B2")).to_be_visible()
    await button(gm, "Show to players").click()

    fingers = Fingers(phone)
    await expect(token(phone, "Wren", "B2")).to_be_visible()
    await expect(token(phone, "Bandit")).to_have_count(0)
    await fingers.carry((1, 1), (5, 1))
    await expect(area(phone)).to_contain_text("A wall is in the way.")
    await fingers.slide(await point(phone, 3, 2))
    await expect(area(phone)).to_contain_text("10 ft")
    await fingers.lift()
    await expect(token(phone, "Wren", "D3")).to_be_visible()
    await door(phone, "closed").tap()
    await expect(token(phone, "Bandit", "H3")).to_be_visible()
    assert await shade(phone, 6, 2) == 0
    await door(phone, "open").tap()
    await expect(token(phone, "Bandit")).to_have_count(0)
    assert 0.4 < await shade(phone, 6, 2) < 0.8
    await expect(token(gm, "Bandit")).to_have_attribute("aria-label", re.compile("out of sight"))

    await director.do("set_vision", map=key, on=True, dark=True)
    await button(phone, "Light a torch").tap()
    await button(phone, "Positions and distances").tap()
    await expect(phone.get_by_role("row", name=re.compile("Door, closed"))).to_contain_text(
        "5 ft east"
    )
    await assert_accessible(phone)
    await button(phone, "Open the door at E3").tap()
    await expect(phone.get_by_role("row", name=re.compile("Bandit"))).to_contain_text("20 ft east")


async def test_the_gm_draws_changes_and_erases_walls(gm, player, director):
    key = await director.do("add_map", name="Vault", columns=12, rows=8)
    await director.do("add_character", template="wren", owner=await seat_of(director, "Ana"))
    await director.do("show_map", map=key, bring_party=True, at=[4, 3])

    def chart():
        return director.view["atlas"]["maps"][key]

    async def expect_walls(*kinds):
        await director.until(
            lambda: sorted(w["kind"] for w in chart()["walls"].values()) == [*kinds]
        )

    await button(gm, "Walls and doors").click()
    await button(gm, "Room").click()
    await drag(gm, (1.5, 1.5), (4.5, 4.5))
    await expect_walls(*["wall"] * 4)
    await button(gm, "Door").click()
    await click(gm, 4.5, 3)
    await expect_walls("door", *["wall"] * 5)
    await button(gm, "Wall").click()
    for corner in ((7.5, 1.5), (7.5, 3.5), (9.5, 3.5), (9.5, 3.5)):
        await click(gm, *corner)
    await expect_walls("door", *["wall"] * 7)
    await button(gm, "Move or change").click()
    await drag(gm, (7.5, 3.5), (7.5, 4.5))
    await director.until(lambda: [8, 5] in [wall["to"] for wall in chart()["walls"].values()])
    await click(gm, 7.5, 3)
    await gm.get_by_role("combobox", name="Kind").select_option("window")
    await expect_walls("door", *["wall"] * 6, "window")
    await assert_accessible(gm)
    await button(gm, "Erase walls").click()
    await drag(gm, (7, 3), (8, 3))
    await expect_walls("door", *["wall"] * 6)
    await button(gm, "Sight").click()

    await expect(door(player, "closed")).to_be_visible()
    await board(player).focus()
    await player.keyboard.press("o")
    await expect(feed(player)).to_contain_text("Wren opens a door.")

    await button(gm, "Fog").click()
    await button(gm, "What the party has explored").click()
    await button(gm, "Reveal").click()
    await drag(gm, (9, 6), (11, 6))
    await director.until(lambda: int(chart()["fog"][6], 16) >> 9 == 0)


async def test_a_drag_under_waived_limits_is_as_free_as_the_button(gm, director):
    key = await director.do("add_map", name="Field", columns=12, rows=8)
    wren = await director.do("add_character", template="wren", side="party")
    await director.do("show_map", map=key, bring_party=True, at=[2, 3])
    await director.do("begin_moment", kind="combat")
    await director.do("take_turn", character=wren)
    full = director.view["characters"][wren]["ap"]
    await button(gm, "Waive limits").click()
    await drag(gm, (2, 3), (4, 3))
    await expect(feed(gm)).to_contain_text("Wren moves 10 ft.")
    await button(gm, "Waive limits").click()
    await drag(gm, (4, 3), (5, 3))
    await director.until(lambda: director.view["characters"][wren]["at"] == [5, 3])
    assert full > director.view["characters"][wren]["ap"] >= full - 2
    await director.do("undo")
    assert director.view["characters"][wren]["ap"] == full
