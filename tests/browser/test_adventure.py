"""A whole preparation, the evening that it makes, and the adventure passed on."""

import re

from playwright.async_api import expect

from tests.maps.board import choose_file, token, upload_map
from tests.maps.files import noise, plain, saved
from tests.support.browser import actions, assert_accessible, button, card, choose, open_tab

SHEET = "Our creatures\r\n\r\nName;Vigor;Ward;Playable\r\nMarsh Warden;30;1;no\r\nEel;3;10;no\r\n"


def scene(gm, name):
    return gm.get_by_role("listitem", name=name, exact=True)


async def add(gm, *creatures):
    await button(gm, "Add creatures").first.click()
    await expect(gm.get_by_label("Off stage")).to_be_checked()
    for creature in creatures:
        await button(gm, f"Add {creature}").click()
    await button(gm, "Done").click()


async def begin_scene(gm, name):
    await open_tab(gm, "Scenes")
    await button(gm, "Save as a scene").click()
    await gm.get_by_role("dialog").get_by_label("Name", exact=True).fill(name)


async def save_scene(gm, name):
    await button(gm, "Save the scene").click()
    await expect(scene(gm, name)).to_be_visible()


async def set_scene(gm, name):
    await scene(gm, name).get_by_role("button", name="Set the scene").click()
    await expect(scene(gm, name)).to_contain_text("In play")


async def expect_backdrop(page):
    backdrop = page.get_by_role("img", name="The scene")
    await expect(backdrop).to_be_visible()
    await expect(backdrop).not_to_have_js_property("naturalWidth", 0)


async def prepare(gm):
    await choose(gm, "Table menu", "Homebrew")
    await button(gm, "Bring a collection").click()
    await gm.get_by_label("Or paste rows").fill(SHEET)
    await button(gm, "Read these rows").click()
    await button(gm, "Load 2 entries").click()
    await expect(button(gm, "Load 2 entries")).to_be_hidden()
    await gm.keyboard.press("Escape")

    await open_tab(gm, "Notes")
    await button(gm, "New note").click()
    await gm.get_by_label("Title").fill("A warning")
    await gm.get_by_label("Text", exact=True).fill("Keep to the **planks**.")
    await button(gm, "Save note").click()

    await upload_map(gm, "Marsh 10x6.png", saved(plain(1000, 600)))
    await button(gm, "Save the grid").click()
    await add(gm, "Marsh Warden", "Eel")
    await button(gm, re.compile("^Place .*Marsh Warden$")).click()
    await gm.get_by_role("application").click()
    await expect(token(gm, ".*Marsh Warden")).to_be_visible()
    await begin_scene(gm, "The causeway")
    await gm.get_by_label("A warning").check()
    await assert_accessible(gm)
    await save_scene(gm, "The causeway")

    await begin_scene(gm, "The hut")
    await gm.get_by_role("dialog").get_by_label("Map", exact=True).select_option(label="No map")
    await choose_file(gm, "Choose a backdrop", "hut.png", saved(noise(60, 30)))
    await expect(gm.get_by_role("img", name="Backdrop")).to_be_visible()
    await gm.get_by_role("checkbox", name="Marsh Warden").check()
    await save_scene(gm, "The hut")

    await begin_scene(gm, "The way back")
    await gm.get_by_role("checkbox", name="Marsh Warden").uncheck()
    await gm.get_by_role("checkbox", name="Eel").check()
    await save_scene(gm, "The way back")


async def test_an_adventure_is_prepared_played_and_passed_on(server, director, gm, phone, pages):
    await prepare(gm)
    await button(phone, "Make a hero").click()
    await phone.get_by_label("Name", exact=True).fill("Mira")
    await phone.get_by_label("Start from").select_option(label="Wren")
    await button(phone, "Create the hero").click()
    await expect(card(phone, "Mira")).to_be_visible()
    await expect(phone.get_by_role("article")).to_have_count(1)
    ids = {each["template"]: key for key, each in director.view["characters"].items()}
    warden = director.view["characters"][ids["marsh-warden"]]["name"]

    await set_scene(gm, "The causeway")
    await expect(token(phone, "Mira")).to_be_visible()
    await expect(token(phone, warden)).to_be_visible()
    await expect(scene(gm, "The causeway").locator("strong")).to_have_text("planks")
    await button(actions(gm), "Begin Combat").click()
    await button(gm.get_by_role("dialog"), "Begin").click()
    await actions(phone).get_by_role("button", name="I'll go").click()
    await actions(phone).get_by_role("button", name=re.compile("^Attack")).first.click()
    await token(phone, warden).click()
    await director.until(lambda: director.view["characters"][ids["marsh-warden"]]["vigor"] < 30)
    wounded = director.view["characters"][ids["marsh-warden"]]["vigor"]

    await set_scene(gm, "The hut")
    await expect_backdrop(phone)
    await expect(card(phone, warden)).to_be_visible()
    assert director.view["characters"][ids["marsh-warden"]]["vigor"] == wounded
    for page in (gm, phone):
        await assert_accessible(page)
    await button(gm, "Undo: The scene changes: The hut.").click()
    await expect(token(phone, warden)).to_be_visible()
    await set_scene(gm, "The way back")
    await expect(card(phone, warden)).to_be_hidden()
    await expect(phone.get_by_role("article", name="Eel")).to_be_visible()

    async with gm.expect_download() as downloading:
        await button(gm, "Download this adventure").click()
    file = await downloading.value
    heir = await pages.join(server.link(await server.create()))
    await open_tab(heir, "Scenes")
    data = (await file.path()).read_bytes()
    await choose_file(heir, "Load an adventure", file.suggested_filename, data)
    await set_scene(heir, "The hut")
    await expect_backdrop(heir)
    await set_scene(heir, "The causeway")
    await expect(token(heir, warden)).to_be_visible()
    await expect(heir.get_by_role("article")).to_have_count(1)


async def test_a_new_table_is_offered_the_starter_adventure(server, pages):
    gm = await pages.open(f"{server.url}#host={server.host_key}")
    await gm.get_by_label("Start with a ready adventure").check()
    await button(gm, "Create table").click()
    await button(gm, "Choose a scene").click()
    await set_scene(gm, "The Toll at Dusk")
    await expect_backdrop(gm)
    await expect(card(gm, "Sergeant Maudry")).to_be_visible()

    last = "What the Kiln Hatched"
    await choose(gm, f"{last}: menu", "Save its cast again")
    await expect(gm.get_by_text("saving drops them")).to_contain_text("Kiln")
    await gm.keyboard.press("Escape")
    await choose(gm, f"{last}: menu", "Lay it out unseen")
    await expect(token(gm, "Kiln Wyrm")).to_be_visible()
    await choose(gm, f"{last}: menu", "Save its cast again")
    await expect(gm.get_by_role("dialog").get_by_role("checkbox", checked=True)).to_have_count(3)
    await save_scene(gm, last)
    await choose(gm, f"{last}: menu", "Edit")
    await gm.get_by_role("dialog").get_by_label("Name", exact=True).fill("The kiln")
    await gm.get_by_label("The party arrives at").fill("b2")
    await save_scene(gm, "The kiln")
    await set_scene(gm, "The kiln")
    await expect(token(gm, "Sergeant Maudry", "L5")).to_be_visible()
