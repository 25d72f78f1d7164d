"""What a player is told before choosing, and after, in Chromium."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import actions, assert_accessible, button, choose, feed, open_tab


async def test_a_phone_explains_its_targets_and_keeps_the_last_result(director, gm, phone):
    await button(phone, "Play Hadrik").click()
    await director.do("add_character", template="wren", side="party")
    await director.do("add_character", template="bandit-chief")
    grub = await director.do("add_character", template="bandit", name="Grub")
    await director.do("deal_damage", character=grub, amount=99)
    await director.do("begin_moment", kind="social", peril_goal=1)
    await expect(phone.get_by_role("region", name="Turn order")).not_to_contain_text("Difficulty")
    await button(phone, "I'll go").click()
    await actions(phone).get_by_role("button", name=re.compile("^Stake Your Name")).click()
    targets = phone.get_by_role("group", name="Choose a target")
    await expect(targets).to_contain_text("Down, and past listening")
    await targets.get_by_text("Why not someone else?").click()
    await expect(targets).to_contain_text("Not one whom this is meant for.")
    await assert_accessible(phone)
    await button(targets, "Bandit chief").click()
    latest = phone.get_by_role("list", name="Latest").get_by_role("listitem")
    await expect(latest.first).to_contain_text("Hadrik uses Stake Your Name on Bandit chief")

    await director.do("edit_moment", peril=1)
    await expect(actions(gm)).to_contain_text("Peril filled first")
    await button(gm, "End the Moment").click()
    await expect(gm.get_by_label("The party is beaten")).to_be_checked()
    await gm.get_by_label("In your words").fill("The chief keeps the grain.")
    await assert_accessible(gm)
    await button(gm, "Tell the table").click()
    ending = "The Social Moment ends. The party is beaten. The chief keeps the grain."
    await expect(latest.first).to_contain_text(ending)
    await expect(feed(gm)).to_contain_text(ending)


@pytest.mark.parametrize("game", ["untold"])
async def test_a_wounded_deck_and_a_new_minion_get_true_numbers(director, gm, phone):
    await button(phone, "Play Toa").click()
    await open_tab(gm, "GM tools")
    await gm.get_by_label("Amount").fill("20")
    await button(gm, "Deal damage").click()
    dialog = phone.get_by_role("dialog")
    await expect(dialog).to_contain_text(re.compile("cost 34 UP.*34 deck.*20 damage.*4 over"))
    await expect(dialog).to_contain_text("Loses the Club attack")
    await dialog.get_by_role("button", name=re.compile("^Remove Club")).click()

    await choose(phone, "Toa: menu", "Rework the deck")
    await phone.get_by_label("Take Mind 1", exact=True).check()
    await expect(dialog).to_contain_text("37 of 50 UP, which leaves a Buffer of 0")
    await expect(dialog).to_contain_text("Damage leaves 30 UP, so 7 must be Downgraded at once.")
    await expect(dialog).to_contain_text("Shrug It Off 2 can never be played")
    await expect(dialog.locator(".untold-card-bar").first).to_have_css("font-size", "12px")

    await button(gm, "Build a new deck").click()
    await gm.get_by_label("Name", exact=True).fill("Lurker")
    await gm.get_by_label("Arrives").select_option("Hidden")
    await gm.get_by_label("Take Ghoul", exact=True).check()
    await button(gm, "Create the character").click()
    await open_tab(gm, "Feed")
    await expect(feed(gm)).to_contain_text("Lurker lies hidden.")
    await director.do("say", text="Ready?")
    (lurker,) = (c for c in director.view["characters"].values() if c["name"] == "Lurker")
    assert lurker["side"] == "foe"


@pytest.mark.parametrize("game", ["untold"])
async def test_a_spectator_is_told_whose_die_it_is(director, server, table, pages):
    watching = await pages.open(server.link(table, "spectator"))
    toa = await director.do("add_character", template="toa", side="party")
    ghoul = await director.do("add_character", template="ghoul")
    await director.do("play_card", character=ghoul, card="ghoul", target=toa, dice=[3, 17])
    await director.do("pass", character=toa)
    await expect(watching.locator(".figure-die")).to_have_text("17 Toa’s d20")
