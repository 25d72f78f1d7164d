"""The deck builder and the GM's tools, in Chromium."""

import pytest
from playwright.async_api import expect

from tests.support.browser import assert_accessible, button, card, choose, feed, open_tab


@pytest.fixture
def game():
    return "untold"


async def take(page, *cards):
    for name in cards:
        await page.get_by_label(f"Take {name}", exact=True).check()


async def test_a_player_builds_a_deck_and_is_told_what_is_wrong(phone):
    await button(phone, "Build a deck").click()
    builder = phone.get_by_role("dialog", name="Build a deck")
    await expect(builder).to_contain_text("A deck needs a Race or Minion Card.")
    await expect(builder).not_to_contain_text("Grave Hunger")
    await take(phone, "Islander", "Body 3", "Mind 3", "Soul 3", "Club", "Tide Step")
    await expect(builder).to_contain_text("The deck costs 52 UP, which is 2 over its 50.")
    await assert_accessible(phone)

    await take(phone, "Mind 1")
    await expect(builder).to_contain_text("This deck is legal.")
    await builder.get_by_label("Name").fill("Kai")
    await button(phone, "Create the character").click()
    await expect(card(phone, "Kai").get_by_role("definition")).to_have_text(["50", "10", "3"])
    await button(phone, "Deck: Kai").click()
    await expect(phone.get_by_role("group", name="Tide Step").last).to_contain_text("Fits the")
    await assert_accessible(phone)


async def test_the_gm_overrules_awards_and_approves_a_reworked_deck(gm, player):
    await button(player, "Play Toa").click()
    await open_tab(gm, "GM tools")
    await gm.get_by_label("Amount").fill("5")
    await button(gm, "Deal damage").click()
    for tool in ("Banes and Aids", "Award UP or a card", "Check or Contest", "Set a number"):
        await gm.get_by_text(tool, exact=True).click()
    await gm.get_by_label("Rattled (Bane)").click()
    await gm.get_by_label("More UP").fill("4")
    await button(gm, "Award").click()
    await gm.get_by_label("Reef Runner +3").check()
    await button(gm, "Roll the Check").click()
    await expect(feed(player)).to_contain_text("on a Check")
    await gm.get_by_label("Number", exact=True).select_option("VIT")
    await gm.get_by_label("New value").fill("8")
    await button(gm, "Set").click()
    await expect(card(player, "Toa").get_by_role("definition")).to_have_text(["49", "15", "8"])
    await assert_accessible(gm)

    await choose(player, "Toa: menu", "Rework the deck")
    await take(player, "Mind 1")
    await button(player, "Save the deck").click()
    await expect(gm.get_by_text("In: Mind 1")).to_be_visible()
    await button(gm, "Approve").click()
    await expect(card(player, "Toa").get_by_role("definition")).to_have_text(["49", "12", "8"])
    await expect(card(player, "Toa")).to_contain_text("Rattled")
