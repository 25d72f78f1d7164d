"""The GM's forms, and packs that move between tables."""

import pytest
from playwright.async_api import expect

from tests.support.browser import actions, assert_accessible, button, choose, feed, open_tab


async def open_homebrew(page, shelf):
    await choose(page, "Table menu", "Homebrew")
    await open_tab(page.get_by_role("dialog"), shelf)


def group(page, name):
    return page.get_by_role("group", name=name, exact=True)


async def fill(within, fields):
    for label, value in fields.items():
        control = within.get_by_label(label, exact=True)
        if await control.evaluate("control => control.tagName") == "SELECT":
            await control.select_option(label=value)
        else:
            await control.fill(value)


async def add(page, to, *names):
    for name in names:
        await choose(page, f"Add to {to}", name)


async def save(page, what):
    await button(page, f"Save {what}").click()
    await expect(button(page, f"Save {what}")).to_be_hidden()


async def load(page, name, data):
    async with page.expect_file_chooser() as choosing:
        await button(page, "Load a pack").click()
    file = {"name": name, "mimeType": "text/plain", "buffer": data}
    await (await choosing.value).set_files(file)


async def play_brine_lash(page, director):
    toa = await director.do("add_character", template="toa", side="party")
    wight = await director.do("add_character", template="salt-wight")
    await actions(page).get_by_label("Play as").select_option(wight)
    await actions(page).get_by_role("button", name="Play Brine Lash").click()
    await group(page, "Choose a target").get_by_role("button", name="Toa").click()
    await expect(feed(page)).to_contain_text("attacks Toa")
    unhurt_up = director.view["characters"][toa]["up"]
    await director.do("pass", character=toa)
    assert director.view["characters"][toa]["up"] < unhurt_up


@pytest.mark.parametrize("game", ["untold"])
async def test_a_card_and_a_creature_are_invented_played_and_carried_to_another_table(
    server, pages, director, gm, player
):
    await open_homebrew(gm, "Cards")
    await assert_accessible(gm)
    await button(gm, "New card").click()
    await fill(gm, {"Name": "Brine Lash", "Text": "<i>Stings.</i>", "UP": "3", "Range": "Near"})
    await add(gm, "Effects", "Damage")
    await fill(group(gm, "Damage"), {"MAG": "11"})
    await expect(gm.get_by_role("region", name="Preview")).to_contain_text("<i>Stings.</i>")
    await button(gm, "Save card").click()
    action = gm.get_by_label("Action", exact=True)
    await expect(action).to_be_focused()
    await expect(action).to_have_attribute("aria-invalid", "true")
    await assert_accessible(gm)
    await fill(gm, {"Action": "Standard"})
    await save(gm, "card")

    await open_tab(gm, "Creatures")
    await button(gm, "New creature").click()
    await fill(gm, {"Name": "Salt Wight", "Total UP": "30"})
    await add(gm, "Cards", "Ghoul", "Brine Lash")
    await save(gm, "creature")
    async with gm.expect_download() as downloading:
        await choose(gm, "Download", "As TOML, to edit by hand")
    file = await downloading.value
    await gm.keyboard.press("Escape")
    assert "Brine" not in await player.content()
    await play_brine_lash(gm, director)
    await expect(feed(player)).to_contain_text("Brine Lash")

    other = await server.create("untold", "Elsewhere")
    other_gm, other_director = await pages.join(server.link(other)), await server.join(other)
    await open_homebrew(other_gm, "Creatures")
    await load(other_gm, file.suggested_filename, (await file.path()).read_bytes())
    await expect(other_gm.get_by_text("Loaded 2 entries from the-den.toml")).to_be_visible()
    await other_gm.keyboard.press("Escape")
    await play_brine_lash(other_gm, other_director)
    assert other_director.view["pack"] == director.view["pack"]


async def test_on_a_phone_an_action_is_cloned_mended_retired_and_restored(
    server, table, pages, director
):
    gm = await pages.join(server.link(table), phone=True)
    await open_homebrew(gm, "Actions")
    await button(gm.get_by_role("list", name="Actions"), "Heavy Attack").click()
    await button(gm, "Clone").click()
    await fill(gm, {"Name": "Ogre\u2019s Swing", "AP": "3"})
    await fill(group(gm, "Damage"), {"Dice": "3d"})

    await gm.reload()
    await choose(gm, "Table menu", "Homebrew")
    await button(gm, "Save action").click()
    await expect(group(gm, "Damage")).to_contain_text("sides is missing")
    await assert_accessible(gm)
    await fill(group(gm, "Damage"), {"Dice": "3d8"})
    await save(gm, "action")
    await director.until(lambda: "ogres-swing" in director.view["pack"]["actions"])
    swing = director.view["pack"]["actions"]["ogres-swing"]
    assert (swing["ap"], swing["effects"][0]["dice"]) == (3, "3d8")

    await button(gm, "Retire").click()
    await director.until(lambda: director.view.get("retired") == ["actions/ogres-swing"])
    await assert_accessible(gm)
    await button(gm, "Restore").click()
    await director.until(lambda: not director.view.get("retired"))


@pytest.mark.parametrize("game", ["epoch", "untold"])
async def test_every_shelf_has_a_form_that_saves_an_entry_unchanged(server, table, director, gm):
    before = director.view["pack"]
    await open_homebrew(gm, "Scenes")
    for tab in await gm.get_by_role("dialog").get_by_role("tab").all():
        await tab.click()
        await button(gm, "Edit").click()
        saving = gm.get_by_role("button", name="Save ")
        await saving.click()
        await expect(saving).to_be_hidden()
    assert (await server.join(table)).view["pack"] == before


async def test_a_bad_file_is_explained_and_a_clash_is_the_gms_to_settle(director, gm):
    await open_homebrew(gm, "Scenes")
    await load(gm, "mine.toml", '[actions.attack]\r\nnmae = "Jab"'.encode("utf-16"))
    await expect(gm.get_by_role("list", name="Faults")).to_contain_text('nearest is "name"')
    await assert_accessible(gm)
    await gm.keyboard.press("Escape")
    await load(gm, "mine.toml", b'[actions.attack]\nname = "Jab"')
    await button(gm, "Use the file\u2019s").click()
    await director.until(lambda: director.view["pack"]["actions"]["attack"]["name"] == "Jab")


async def test_a_new_effect_waits_for_success_only_where_there_is_a_trial(gm):
    await open_homebrew(gm, "Actions")
    for action, when in (("Heavy Attack", "Success"), ("Move", "Always")):
        await button(gm.get_by_role("list", name="Actions"), action).click()
        await button(gm, "Clone").click()
        await add(gm, "Effects", "Heal")
        chosen = group(gm, "Heal").get_by_label("When", exact=True).locator("option:checked")
        await expect(chosen).to_have_text(when)
        await fill(group(gm, "Heal"), {"Dice": "1d4"})
        await save(gm, "action")
