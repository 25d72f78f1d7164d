"""Toa against the ghoul, in Chromium, with Toa's player on a phone."""

import re
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from tests.support.browser import (
    actions,
    assert_accessible,
    button,
    card,
    choose,
    feed,
    open_tab,
    press,
    say,
    tab_to,
)


@pytest.fixture
def game():
    return "untold"


@pytest.fixture
async def cove(director, phone):
    await director.do("change_settings", settings={"player_dice": True})
    await button(phone, "Play Toa").click()
    await director.until(lambda: director.view["characters"])
    (toa,) = director.view["characters"]
    return SimpleNamespace(toa=toa, ghoul=await director.do("add_character", template="ghoul"))


async def ghoul_attacks(director, cove):
    await director.do("begin_combat")
    await director.do("roll_initiative", character=cove.toa, aspect="soul", dice=[8])
    await director.do("roll_initiative", character=cove.ghoul, aspect="mind", dice=[9])
    claws = {"card": "piercing-claws-2", "boost": 3, "dice": [11, 10]}
    await director.do("play_card", character=cove.ghoul, target=cove.toa, **claws)


def starting(within, words):
    return within.get_by_role("button", name=words).first


async def enter(page, face):
    await page.get_by_label("Faces you rolled").fill(face)
    await page.keyboard.press("Enter")


async def shows(page, name, up, buffer, vit):
    await expect(card(page, name).get_by_role("definition")).to_have_text(
        [str(up), str(buffer), str(vit)]
    )


async def test_the_worked_example_with_entered_dice(gm, phone, director, cove):
    for page in (gm, phone):
        await choose(page, "Table menu", "Roll real dice")
    await shows(phone, "Toa", 50, 16, 6)
    await button(gm, "Begin combat").click()
    await starting(phone, "Initiative with Soul").click()
    await enter(phone, "8")
    await expect(phone.get_by_text("Waiting for Ghoul to roll Initiative")).to_be_visible()
    await assert_accessible(gm)
    await starting(gm, "Initiative with Mind").click()
    await enter(gm, "9")
    order = phone.get_by_role("list", name="Initiative order").get_by_role("listitem")
    await expect(order).to_have_text(["Ghoul 13", "Toa 9"])

    await assert_accessible(gm)
    await gm.get_by_label("Boost for Piercing Claws 2").select_option("3")
    await button(gm, "Play Piercing Claws 2").click()
    await gm.get_by_label("Faces you rolled").fill("11")
    await button(gm, "Target Toa").click()
    await expect(phone.get_by_role("heading", name="Ghoul attacks Toa")).to_be_visible()
    assert "Piercing" not in await phone.content()
    await assert_accessible(phone)
    await button(phone, "Play Shrug It Off 2").click()
    await enter(phone, "10")

    dialog = phone.get_by_role("dialog", name="Downgrade: Toa is 7 UP over")
    await expect(dialog).to_contain_text(re.compile("14 against 12.*Toa takes 7 damage"))
    await expect(dialog.get_by_role("button", name="Lower Body 3 to Body 2")).to_have_count(1)
    await assert_accessible(phone)
    await starting(dialog, "Remove Shrug It Off 2").click()
    await shows(phone, "Toa", 43, 9, 6)
    await expect(button(phone, "Play Shrug It Off 1")).to_be_enabled()
    await expect(phone.get_by_text("Shrug It Off 2 needs 16 UP, and 9 are free.")).to_be_visible()

    await button(gm, "End combat").click()
    await button(gm, "Tell the table").click()
    await expect(button(gm, "Begin combat")).to_be_visible()
    await director.do("advance_time", hours=24)
    await shows(phone, "Toa", 48, 14, 6)
    await open_tab(phone, "Feed")
    for words in ("14 against 12", "13 − 12/2 = 7", "50 to 43 UP", "heals 5 UP"):
        await expect(feed(phone)).to_contain_text(words)


async def test_each_downgrade_works_and_a_small_one_is_not_enough(phone, director, cove):
    await ghoul_attacks(director, cove)
    ways = {"Remove Mountain's Blessing": (43, 16, 9), "Lower Body 3 to Body 2": (43, 16, 11)}
    for way, numbers in ways.items():
        await button(phone, "Play Shrug It Off 2").click()
        await starting(phone.get_by_role("group", name="Smallest ways out"), way).click()
        await shows(phone, "Toa", *numbers)
        await director.do("undo")
        claws = {"card": "piercing-claws-2", "boost": 3, "dice": [11, 10]}
        await director.do("play_card", character=cove.ghoul, target=cove.toa, **claws)
    await button(phone, "Play Shrug It Off 2").click()
    await starting(phone.get_by_role("group", name="One step at a time"), "Remove Club").click()
    await expect(phone.get_by_role("dialog", name="Downgrade: Toa is 3 UP over")).to_be_visible()


async def test_one_undo_takes_back_an_attack_on_the_wrong_character(
    gm, phone, spectator, director, cove
):
    await ghoul_attacks(director, cove)
    await say(gm, "Wait, I meant the other one")
    await button(phone, "Play Shrug It Off 2").click()
    await expect(spectator.get_by_text("Waiting for Toa to Downgrade")).to_be_visible()
    await starting(phone.get_by_role("dialog"), "Lower Body 3 to Body 2").click()
    await shows(gm, "Toa", 43, 16, 11)
    await expect(button(spectator, "Cards seen: Ghoul")).to_be_visible()

    await button(gm, "Undo: Ghoul attacks Toa.").click()
    await expect(gm.get_by_role("dialog")).to_contain_text("already seen a secret")
    await button(gm.get_by_role("dialog"), "Undo").click()

    for page in (gm, phone):
        await shows(page, "Toa", 50, 16, 6)
    await expect(button(spectator, "Cards seen: Ghoul")).to_have_count(0)
    await expect(button(gm, "Play Piercing Claws 2")).to_be_enabled()
    await open_tab(phone, "Feed")
    for page in (gm, phone, spectator):
        await expect(feed(page)).to_contain_text("Undone: Ghoul attacks Toa.")
        await expect(feed(page)).to_contain_text("Wait, I meant the other one")


async def test_the_countdown_keeps_the_servers_time(phone, director, cove):
    await director.do("change_settings", settings={"countdown_s": 90})
    await phone.evaluate("() => { const now = Date.now; Date.now = () => now() - 3_600_000; }")
    await ghoul_attacks(director, cove)
    await expect(phone.get_by_role("timer")).to_have_text(re.compile(r"^Passes in \d\d s$"))


async def type_faces(page, faces):
    await expect(page.get_by_label("Faces you rolled")).to_be_focused()
    await page.keyboard.type(faces)


async def test_a_whole_fight_by_keyboard_alone(gm, player, director):
    await director.do("change_settings", settings={"player_dice": True})
    ghoul = await director.do("add_character", template="ghoul")
    await director.do("deal_damage", character=ghoul, amount=30)
    for page in (gm, player):
        await page.evaluate("localStorage.setItem('untold.real-dice', 'true')")
        await page.reload()

    async def roll(page, control, faces, then=None):
        await press(page, control)
        await type_faces(page, faces)
        await (press(page, then) if then else page.keyboard.press("Enter"))

    def target(page, name):
        return button(page.get_by_role("group", name="Choose a target"), name)

    await press(player, button(player, "Play Toa"))
    await expect(card(gm, "Toa")).to_be_visible()
    await press(gm, button(gm, "Begin combat"))
    await roll(player, starting(player, "Initiative with Mind"), "2")
    await roll(gm, button(gm, "Roll for all creatures"), "15")
    await roll(gm, button(gm, "Play Bite"), "20", target(gm, "Toa"))
    await roll(player, button(player, "Pass"), "1")
    await expect(player.get_by_role("heading", name="Toa’s cards")).to_be_visible()
    await expect(actions(player).locator(":focus")).to_have_count(1)
    await press(gm, button(gm, "End turn"))

    await expect(player).to_have_title("● Your turn · The Den · Untold Table")
    await tab_to(player, player.get_by_label("Boost for Club"))
    await player.keyboard.press("End")
    await roll(player, button(player, "Play Club"), "20", target(player, "Ghoul"))
    await roll(gm, button(gm, "Pass"), "1")
    await expect(card(player, "Ghoul")).to_contain_text("Dead")
    await press(gm, button(gm, "End combat"))
    await press(gm, button(gm, "Tell the table"))
    await expect(feed(player)).to_contain_text("Toa hits Ghoul with Club and 3 Boost")
    await expect(feed(player)).to_contain_text("Combat ends")
