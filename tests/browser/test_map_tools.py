"""The map's tools, by mouse, touch and keyboard."""

import re

import pytest
from playwright.async_api import expect

from tests.maps.board import (
    Fingers,
    area,
    board,
    choose_file,
    click,
    drag,
    expect_pixel,
    point,
    seat_of,
    square_px,
    token,
    upload_map,
)
from tests.maps.files import SAND, plain, saved, upload
from tests.support.browser import actions, assert_accessible, button, choose, open_tab


@pytest.fixture
async def cast(director):
    """Wren on C3 and a bandit on H3 of a shown, blank map."""
    key = await director.do("add_map", name="Field", columns=12, rows=8)
    await director.do("show_map", map=key)
    wren = await director.do("add_character", template="wren", side="party")
    bandit = await director.do("add_character", template="bandit", name="Brute")
    for character, at in [(wren, [2, 2]), (bandit, [7, 2])]:
        await director.do("place", character=character, map=key, at=at)
    return wren, bandit


def chart(director):
    return next(iter(director.view["atlas"]["maps"].values()), {})


async def press(page, *keys):
    for key in keys:
        await page.keyboard.press(key)


async def test_the_gm_paints_fog_and_sketches_and_measures(cast, director, gm, spectator):
    await button(area(gm), "Fog").click()
    await button(area(gm), "Broad brush").click()
    await drag(gm, (7, 2), (9, 2))
    await expect(token(spectator, "Brute")).to_have_count(0)
    await expect(token(gm, "Brute")).to_have_accessible_name("Brute, H3, in fog")
    await assert_accessible(gm)
    await button(area(gm), "Reveal").click()
    await button(area(gm), "Fine brush").click()
    await click(gm, 7, 2)
    await expect(token(spectator, "Brute")).to_be_visible()
    await director.until(lambda: chart(director)["fog"][:5] == ["0", "7c0", "740", "7c0", "0"])

    await button(area(gm), "Sketch").click()
    await drag(gm, (1, 6), (5, 6))
    await expect(spectator.locator(".map-sketch")).to_have_count(1)
    await button(area(gm), "Eraser").click()
    await drag(gm, (3, 5), (3, 7))
    await expect(spectator.locator(".map-sketch")).to_have_count(0)

    await button(area(spectator), "Ruler").click()
    await drag(spectator, (2, 2), (7, 5))
    await expect(area(spectator)).to_contain_text("25 ft")
    await button(area(gm), "Ping").click()
    await click(gm, 4, 4)
    await expect(spectator.locator(".map-ping")).to_have_text("GM")


async def test_a_photo_is_lined_up_by_eye(director, gm):
    await upload_map(gm, "notes.png", b"Dear diary")
    await expect(gm.get_by_role("dialog")).to_contain_text("not an image")
    await button(gm, "Back").click()

    await upload_map(gm, "Cave 12x8.png", saved(plain(600, 400)))
    await expect(gm.get_by_label("Squares across")).to_have_value("12")
    await assert_accessible(gm)
    # The handles are on the corners of E3 and I7, so this makes each square a quarter narrower.
    await drag(gm, (7.5, 5.5), (6.5, 4.5))
    await button(gm, "Save the grid").click()
    await director.until(lambda: chart(director).get("columns") == 16)

    await choose(gm, "Cave 12x8: menu", "Line up the grid")
    await gm.get_by_label("Squares across").fill("6")
    await gm.get_by_label("Squares across").press("Enter")
    await director.until(lambda: chart(director)["columns"] == 6)


async def test_a_blank_map_takes_everyone_at_once_and_tokens_get_faces(director, gm, spectator):
    for name in ("Brute", "Cook"):
        await director.do("add_character", template="bandit", name=name)
    await open_tab(gm, "Maps")
    await button(gm, "Blank grid").click()
    await button(gm, "Add the map").click()
    await button(gm, "Show to players").click()
    await button(area(gm), "Place").click()
    await click(gm, 5, 5)
    await expect(token(spectator, "Brute", "F6")).to_be_visible()

    await choose(gm, "Brute: menu", "Portrait and size")
    await gm.get_by_label("Size").select_option("2")
    await choose_file(gm, "Choose a portrait", "face.jpg", saved(plain(90, 120), "JPEG"))
    await button(gm, "Give it to the other of this kind").click()
    await expect(token(spectator, "Cook").locator("img")).to_have_js_property("naturalWidth", 256)
    box = await token(spectator, "Brute").bounding_box()
    assert box["width"] == pytest.approx(2 * await square_px(spectator), abs=1)
    await assert_accessible(gm)


async def test_a_turn_is_played_from_the_keyboard_and_the_list(cast, director, player):
    wren, _ = cast
    await director.do("assign_character", character=wren, owner=await seat_of(director, "Ana"))
    await director.do("begin_moment", kind="combat")
    await director.do("take_turn", character=wren)
    await expect(token(player, "Wren")).to_have_accessible_name(re.compile("up now"))

    await board(player).focus()
    await press(player, "Enter", "Shift+ArrowRight")
    await expect(player.locator(".announcements")).to_contain_text("H3, Brute, 25 ft · too far")
    await press(player, "Escape", ",", "Enter", "ArrowRight", "ArrowDown", "Enter")
    await expect(token(player, "Wren", "D4")).to_be_visible()

    await press(player, "l")
    brute = player.get_by_role("row", name="Brute")
    await expect(brute).to_contain_text("H320 ft east")
    await player.get_by_label("Move Wren to").fill("g3")
    await expect(player.get_by_role("dialog")).to_contain_text("15 ft · 2 AP")
    await assert_accessible(player)
    await press(player, "Enter")
    await expect(brute).to_contain_text("5 ft east")


async def test_the_move_button_asks_the_map_for_a_square(cast, director, gm):
    await director.do("begin_moment", kind="combat")
    await director.do("take_turn", character=cast[0])
    await actions(gm).get_by_role("button", name=re.compile("^Move")).press("Enter")
    await expect(board(gm)).to_be_focused()
    await press(gm, "ArrowDown", "Enter")
    await expect(token(gm, "Wren", "C4")).to_be_visible()


async def test_the_gm_waives_range_on_the_map(cast, director, gm):
    wren, _ = cast
    near = await director.do("add_character", template="bandit", name="Cook")
    await director.do("place", character=near, map=director.view["atlas"]["shown"], at=[3, 2])
    await director.do("begin_moment", kind="combat")
    await director.do("take_turn", character=wren)
    await actions(gm).get_by_role("button", name=re.compile("^Attack Knife")).click()
    await token(gm, "Brute").click()
    await button(area(gm), "Allow it anyway").click()
    await director.until(lambda: any(item.get("overrule") for item in director.feed))


async def test_a_waived_drag_is_as_free_as_its_button(cast, director, gm):
    wren, _ = cast
    await director.do("begin_moment", kind="combat")
    await director.do("take_turn", character=wren)
    ap = director.view["characters"][wren]["ap"]
    await button(gm, "Waive limits").click()
    await drag(gm, (2, 2), (2, 4))
    await director.until(lambda: director.view["characters"][wren]["at"] == [2, 4])
    assert director.view["characters"][wren]["ap"] == ap


async def test_a_token_held_at_the_edge_draws_the_map_along(cast, director, phone):
    key = await director.do("add_map", name="Plain", columns=60, rows=8)
    await director.do("assign_character", character=cast[0], owner=await seat_of(director, "Ben"))
    await director.do("place", character=cast[0], map=key, at=[2, 4])
    await director.do("show_map", map=key)
    await expect(token(phone, "Wren", "C5")).to_be_visible()
    fingers, (x, y) = Fingers(phone), await point(phone, 2, 4)
    await fingers.press((x, y))
    await fingers.slide((355, y))
    await expect(area(phone)).to_contain_text(re.compile(r"[12]\d\d ft"))


async def test_fingers_pan_pinch_and_ping_and_a_wheel_zooms(cast, phone, spectator):
    fingers, before = Fingers(phone), await square_px(phone)
    x, y = await point(phone, 5, 5)
    await fingers.press((x, y))
    await expect(spectator.locator(".map-ping")).to_have_text("Ben")
    await fingers.lift()

    await fingers.press((x, y))
    await fingers.slide((x - 40, y - 30))
    await fingers.lift()
    assert await point(phone, 5, 5) == pytest.approx((x - 40, y - 30), abs=1)

    await button(area(phone), "Ruler").tap()
    await fingers.press((x - 30, y))
    await fingers.press((x - 30, y), (x + 30, y))
    await fingers.slide((x - 60, y), (x + 60, y))
    await fingers.lift()
    assert await square_px(phone) == pytest.approx(2 * before)

    before = await square_px(spectator)
    await board(spectator).hover()
    await spectator.mouse.wheel(0, -120)
    await spectator.wait_for_function(
        "(px) => document.querySelector('.map-board').style.getPropertyValue('--k') > px",
        arg=before,
    )


async def test_a_giant_never_covers_a_hero_and_the_keyboard_names_whom_it_holds(
    cast, director, gm, server, table
):
    wren, brute = cast
    key = director.view["atlas"]["shown"]
    await director.do("size_token", character=brute, size=3)
    await director.do("place", character=brute, map=key, at=[1, 1])
    await expect(token(gm, "Brute", "B2")).to_be_visible()
    await click(gm, 1, 1)
    await drag(gm, (2, 2), (6, 2))
    await expect(token(gm, "Wren", "G3")).to_be_visible()

    for name in ("Ann", "Bob"):
        other = await director.do("add_character", template="bandit", name=name)
        await director.do("place", character=other, map=key, at=[6, 2])
    await expect(token(gm, "Bob", "G3")).to_be_visible()
    await click(gm, 9, 4)
    await press(gm, ".", ".", ".")
    await expect(board(gm).locator(".map-label")).to_have_text("Ann")
    await press(gm, "Enter", "ArrowDown", "Enter")
    await expect(token(gm, "Ann", "G4")).to_be_visible()

    await upload(server, table, "gm", saved(plain(8, 8)), "load_portrait", character=wren)
    await director.do("disguise_character", character=wren, alias="A pedlar")
    await choose(gm, "Wren: menu", "Portrait and size")
    await button(gm, "Remove the true portrait").click()
    await director.until(lambda: "portrait" not in director.view["characters"][wren])


async def test_a_phone_prepares_a_map_unseen_with_its_tools_clear_of_it(
    cast, director, server, table, pages
):
    gm = await pages.join(server.link(table), phone=True)
    watcher = await server.join(table, "spectator")
    await upload_map(gm, "Cellar 7x4.png", saved(plain(700, 400)))
    await button(gm, "Save the grid").click()
    await expect_pixel(gm, 50, 50, SAND)
    await (
        board(gm)
        .locator("canvas")
        .evaluate(
            """(canvas) => {
            canvas.getContext("2d").reset();
            canvas.dispatchEvent(new Event("contextrestored"));
        }"""
        )
    )
    await expect_pixel(gm, 50, 50, SAND)

    await button(area(gm), "Fog").click()
    ground, strip = [
        await part.bounding_box() for part in (board(gm), area(gm).get_by_role("group", name="Fog"))
    ]
    assert strip["y"] >= ground["y"] + ground["height"] - 1

    await button(gm, "Add creatures").click()
    await button(gm, "Add Bandit").click()
    await director.until(lambda: len(director.view["characters"]) == 3)
    await director.do("say", text="Ready.")
    await watcher.until(lambda: "Ready." in watcher.feed[-1]["text"])
    assert len(watcher.view["characters"]) == 2
