"""What every game is played with, tried on an Epoch Turn: option buttons, terms and cues."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import actions, assert_accessible, button, card, choose, feed


@pytest.fixture
async def wren(director, player):
    """Ana's Wren, on her Turn against Grub."""
    await button(player, "Play Wren").click()
    await director.until(lambda: director.view["characters"])
    (wren,) = director.view["characters"]
    await director.do("add_character", template="bandit-chief", name="Grub")
    await director.do("begin_moment", kind="combat")
    await director.do("take_turn", character=wren)
    return wren


def attack(page):
    return actions(page).get_by_role("button", name=re.compile("^Attack")).first


async def test_real_dice_are_entered_and_a_card_is_the_target(director, player, wren):
    await director.do("change_settings", settings={"player_dice": True})
    await choose(player, "Table menu", "Roll real dice")
    await attack(player).click()
    await player.get_by_label("Faces you rolled").fill("19, 3")
    await assert_accessible(player)
    await button(player, "Target Grub").click(position={"x": 10, "y": 10})
    await expect(feed(player).get_by_role("img", name="d20: 19")).to_be_visible()
    await expect(feed(player).get_by_role("img", name=re.compile(r"d\d: 3"))).to_be_visible()


async def test_a_refused_move_says_why_and_only_the_gm_can_allow_it(director, gm, player, wren):
    await attack(player).press("Enter")
    await expect(button(actions(player), "Grub")).to_be_focused()
    await player.keyboard.press("Enter")
    await expect(actions(player)).to_contain_text("2 AP left")
    await expect(attack(player)).to_be_focused()
    await director.do("act", character=wren, action="move")
    await expect(attack(player)).to_be_disabled()
    await expect(attack(player)).to_have_accessible_description(re.compile("AP"))

    await button(gm, "Act for Wren").click()
    await attack(gm).click()
    await button(gm, "Allow it anyway").click()
    await button(actions(gm), "Grub").click()
    await expect(feed(player).get_by_text("GM’s ruling").first).to_be_visible()


async def test_a_player_is_called_by_title_voice_and_chime(director, player, wren):
    await player.evaluate(
        """() => { const { start } = OscillatorNode.prototype;
            OscillatorNode.prototype.start = function (at) {
                document.body.dataset.notes = Number(document.body.dataset.notes ?? 0) + 1;
                start.call(this, at);
            }; }"""
    )
    await director.do("end_turn", character=wren)
    await expect(player).to_have_title("The Den · Untold Table")
    await choose(player, "Table menu", "Chime when I am up")
    await expect(player.locator("body")).to_have_attribute("data-notes", "2")

    await director.do("end_phase")
    await expect(player).to_have_title(re.compile("^● "))
    await expect(player.locator("body")).to_have_attribute("data-notes", "4")
    await expect(player.locator("[aria-live=polite]").last).to_contain_text("Round 2")


async def test_a_game_word_explains_itself(player, wren):
    await button(card(player, "Wren"), "Ward").hover()
    await expect(player.get_by_role("tooltip")).to_be_visible()
    await player.keyboard.press("Escape")
    await expect(player.get_by_role("tooltip")).to_be_hidden()


async def test_a_double_click_ends_one_turn(director, player, wren):
    await button(player, "End Turn").dblclick()
    await expect(card(player, "Wren")).not_to_contain_text("Up now")
    await director.do("say", text="Done?")
    await expect(feed(player)).to_contain_text("Done?")
    await expect(player.locator(".toast")).to_have_count(0)
    assert director.view["moment"]["phase"] == "gm"
