"""A group's own campaign: a collection, its pictures, a hero, handouts and journals."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.support.browser import (
    actions,
    assert_accessible,
    button,
    card,
    choose,
    downloads,
    feed,
    open_tab,
    say,
)

ROWS = (
    "My cards\n\n"
    "Name\tPower Type\tPoints\tAction\tRange\tMAG\tAttack\tDefense\tCopies\n"
    "Salt Dart\tDamaging\t3\tStandard\tNaer\t6\tMind\tBody\t2\n"
    "Heron’s Tea\tHealing\t2\tFull\tTouch\t4\t\t\t1\n"
    "Spare\t\t\t\t\t\t\t\t3\n"
)
HOSTILE = (
    "<img src=x onerror=alert(1)> <script>alert(1)</script>\n\n"
    "[click](javascript:alert(1)) ![pixel](http://table.test/pixel.png) ![near](//table.test/x)"
)


def picture(name, colour="teal"):
    file = BytesIO()
    Image.new("RGB", (300, 200), colour).save(file, "PNG")
    return {"name": name, "mimeType": "image/png", "buffer": file.getvalue()}


async def pick_files(page, control, *files):
    async with page.expect_file_chooser() as choosing:
        await button(page, control).click()
    await (await choosing.value).set_files(files)


async def is_drawn(image):
    await image.scroll_into_view_if_needed()
    await expect(image).not_to_have_js_property("naturalWidth", 0)


@pytest.mark.parametrize("game", ["untold"])
async def test_pasted_rows_are_corrected_loaded_pictured_and_found(director, gm, player):
    await choose(gm, "Table menu", "Homebrew")
    await button(gm, "Bring a collection").click()
    await gm.get_by_label("Or paste rows").fill(ROWS)
    await button(gm, "Read these rows").click()
    await expect(gm.get_by_role("list", name="Left out")).to_contain_text("Column I (Copies)")
    await expect(gm.get_by_role("list", name="Faults")).to_contain_text("Row 4, column E (Range)")
    await assert_accessible(gm)
    await gm.get_by_label("Column C holds").select_option(label="UP")
    await gm.get_by_label("Row 4, column E").fill("Near")
    await gm.get_by_label("Load row 6").uncheck()
    await gm.get_by_label("In the deck builder, unless").check()
    await expect(button(gm, "Load 2 entries")).to_be_enabled()
    assert "salt-dart" not in director.view["pack"]["cards"]
    await button(gm, "Load 2 entries").click()
    await director.until(lambda: "salt-dart" in director.view["pack"]["cards"])

    await button(gm, "Add pictures").click()
    files = picture("01 salt_dart.PNG"), picture("<img src=x onerror=alert(1)>.png", "tan")
    await pick_files(gm, "Choose pictures", *files)
    await gm.get_by_label("alert(1)>.png is for").select_option("cards/herons-tea")
    await assert_accessible(gm)
    await button(gm, "Add 2 pictures").click()
    await expect(gm.get_by_text("Added", exact=True)).to_have_count(2)
    await gm.keyboard.press("Escape")
    await gm.get_by_label("Filter cards").select_option("Power type: Healing")
    await gm.get_by_label("Search cards").fill("herons")
    await expect(gm.get_by_role("list", name="Cards").get_by_role("button")).to_have_count(1)

    await player.get_by_role("button", name="Build").click()
    await player.get_by_label("Search cards").fill("salt dart")
    await expect(player.get_by_role("checkbox")).to_have_count(1)
    await is_drawn(player.get_by_role("group", name="Salt Dart").locator("img"))


async def test_on_a_phone_a_hero_is_made_and_grows(director, gm, phone):
    await button(phone, "Make a hero").click()
    await phone.get_by_label("Name", exact=True).fill("Mira")
    await phone.get_by_label("Start from").select_option(label="Wren")
    await phone.get_by_label("Story").fill("Raised by herons.")
    await pick_files(phone, "Portrait", picture("me.png"))
    for _ in range(2):
        await button(phone, "More Brawn").click()
    await expect(phone.get_by_text("more than the 24 to spend")).to_be_visible()
    await assert_accessible(phone)
    await phone.reload()
    await button(phone, "Make a hero").click()
    await pick_files(phone, "Portrait", picture("me.png"))
    await button(phone, "Less Brawn").click()
    await expect(phone.get_by_text("23 of 24 points")).to_be_visible()
    await button(phone, "Create the hero").click()
    await is_drawn(card(phone, "Mira").locator("img"))

    await open_tab(gm, "GM tools")
    await button(gm, "Award advances").click()
    await button(gm.get_by_role("dialog"), "Award").click()
    await expect(actions(phone)).to_contain_text("Mira has 3 advances to spend")
    await button(actions(phone), "Spend").click()
    await button(phone, "More Ward").click()
    await button(phone, "Ask the GM").click()
    await expect(actions(gm)).to_contain_text("Mira asks for Ward +1")
    await button(actions(gm), "Approve").click()
    await expect(actions(phone)).to_contain_text("Mira has 1 advance to spend")
    [mira] = director.view["characters"].values()
    assert (mira["ward"], mira["growth"]["story"]) == (14, "Raised by herons.")


async def test_a_handout_goes_on_every_screen_and_runs_nothing(
    server, director, gm, phone, spectator
):
    await open_tab(gm, "Notes")
    await button(gm, "New note").click()
    await gm.get_by_label("Title").fill("A letter")
    await gm.get_by_label("Text", exact=True).fill(f"Come **alone**.\n\n{HOSTILE}\n")
    await pick_files(gm, "Add a picture", picture("the-traitor.png"))
    await expect(gm.get_by_text("Sending the picture")).to_be_hidden()
    await button(gm, "Save note").click()
    await button(gm, "Show A letter").click()
    await button(gm, "Put it on every screen").click()
    for page in (phone, spectator):
        shown = page.get_by_role("region", name="On everyone’s screen")
        await expect(shown.locator("strong")).to_have_text("alone")
        await expect(shown).to_contain_text("<script>alert(1)</script>")
        await expect(shown.get_by_role("link")).to_have_count(0)
        await is_drawn(shown.locator("img"))
        assert not [url for url in await downloads(page) if "table.test" in url]
    await assert_accessible(phone)
    await button(phone, "Put it away").click()
    await button(gm, "Take it down").click()
    await expect(shown).to_be_hidden()

    await director.do("add_character", template="bandit-chief")
    await open_tab(gm, "Feed")
    await choose(gm, "Speak as", "Bandit chief")
    await say(gm, "Who sent you?")
    await expect(feed(spectator)).to_contain_text("Bandit chief: Who sent you?")

    await open_tab(phone, "Notes")
    await open_tab(phone, "Private")
    await expect(phone.get_by_text("A GM can read them")).to_be_visible()
    await button(phone, "New page").click()
    await phone.get_by_label("Title").fill("Doubts")
    await phone.get_by_label("Text", exact=True).fill("- The seal is *wrong*")
    await button(phone, "Save page").click()
    await open_tab(gm, "Notes")
    await open_tab(gm, "Private")
    await expect(gm.get_by_role("listitem").locator("em")).to_have_text("wrong")
    await assert_accessible(gm)
