"""Untold Epoch, played in real pages."""

import re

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
)


def bar(page):
    return page.get_by_role("region", name="Turn order")


def tile(page, name):
    """An action's button, by the first words on it."""
    return actions(page).get_by_role("button", name=re.compile(f"^{re.escape(name)}"))


def dialog(page):
    return page.get_by_role("dialog")


async def aim(page, action, target):
    await tile(page, action).click()
    await button(page.get_by_role("group", name="Choose a target"), target).click()


async def add(director, template, player=None, **fields):
    def seats():
        return [key for key, seat in director.view["seats"].items() if seat["name"] == player]

    if player:
        await director.until(seats)
        fields["owner"] = seats()[0]
    return await director.do("add_character", template=template, **fields)


async def add_expert(director, template, player, skill):
    """One who cannot fail a Trial of this skill, so that the server's dice do not matter."""
    character = await add(director, template, player)
    await director.do("edit_sheet", character=character, skills={skill: 30})
    return character


async def begin(gm, kind):
    await button(gm, f"Begin {kind}").click()
    await button(dialog(gm), "Begin").click()


async def test_the_worked_example(director, gm, player, phone, spectator):
    await add_expert(director, "wren", "Ana", "awareness")
    for template in ("hadrik", "ismay", "corvin"):
        await add(director, template, "Ben")
    for name in ("Lookout", "Sniper"):
        await add(director, "bandit", name=name, hidden=True)
    for name in ("Cook", "Sleeper"):
        await add(director, "bandit", name=name)
    await add(director, "bandit-chief")

    await tile(player, "Look around").click()
    await expect(card(player, "Lookout")).to_be_visible()
    await expect(card(player, "Sniper")).to_be_visible()

    await button(gm, "Begin Combat").click()
    await expect(dialog(gm).get_by_role("checkbox", checked=True)).to_have_count(3)
    await expect(dialog(gm).get_by_label("Wren")).not_to_be_checked()
    await assert_accessible(gm)
    await button(dialog(gm), "Begin").click()
    await expect(actions(phone)).to_contain_text("You are Surprised")
    await expect(bar(spectator)).to_contain_text("Hadrik Surprised")

    await button(player, "I'll go").click()
    await tile(player, "Take Cover").click()
    await expect(card(spectator, "Wren")).to_contain_text("Covered")
    await aim(player, "Attack Bow", "Lookout")
    await expect(tile(player, "Attack Bow")).to_have_accessible_description(
        "Repeating Attack costs 2 AP, with 1 left."
    )
    await assert_accessible(player)
    await button(player, "End Turn").click()
    await expect(feed(spectator)).to_contain_text("GM Phase")
    for page in (phone, spectator):
        await expect(page.locator("body")).not_to_contain_text(re.compile("Lookout|Sniper"))

    await button(gm, "Sniper goes").click()
    await aim(gm, "Attack Bow", "Hadrik")
    await expect(card(spectator, "Sniper")).to_be_visible()
    await assert_accessible(gm)
    await button(gm, "Pass the rest and end the Round").click()

    for page in (gm, player, phone, spectator):
        await expect(bar(page)).to_contain_text("Round 2")
        await expect(bar(page).get_by_text("to act")).to_have_count(4)
    await expect(button(phone, "Hadrik goes")).to_be_visible()
    await expect(card(gm, "Bandit chief").get_by_role("img", name="AP: 4 of 4")).to_be_visible()


async def test_an_exploration_moment_runs_to_its_end(director, gm, phone):
    await add_expert(director, "corvin", "Ben", "fieldcraft")
    await director.do("add_scene", scene="the-ridge-trail")
    await button(gm, "Begin Exploration").click()
    await expect(dialog(gm).get_by_label("Round length")).to_have_value("1")
    await expect(dialog(gm).get_by_label("Counted in")).to_have_value("3600")
    await dialog(gm).get_by_label("Progress to fill").fill("4")
    await button(dialog(gm), "Begin").click()

    await button(phone, "I'll go").click()
    await tile(phone, "Press On Intellect").click()
    await expect(bar(phone)).to_contain_text("1 / 4")
    await assert_accessible(phone)
    await tile(phone, "Headlong").click()
    await button(gm, "This Round takes 1 hour").click()
    await dialog(gm).get_by_label("Round length").fill("2")
    await button(dialog(gm), "Save").click()
    await button(gm, "End the Round").click()
    await expect(phone.get_by_role("banner")).to_contain_text("02:00")

    await button(phone, "I'll go").click()
    await tile(phone, "Press On Intellect").click()
    await expect(actions(gm)).to_contain_text("Progress filled first")
    await button(gm, "End the Moment").click()
    await button(gm, "Tell the table").click()
    await expect(bar(phone)).to_contain_text("Free play")


async def test_a_social_moment_runs_to_its_end_through_the_queue(director, gm, player, phone):
    await add_expert(director, "ismay", "Ana", "sway")
    await add_expert(director, "hadrik", "Ben", "sway")
    await director.do("add_scene", scene="terms")
    await begin(gm, "Social")

    await button(player, "I'll go").click()
    await button(phone, "I'll go next").click()
    await expect(bar(gm)).to_contain_text("Hadrik is next")
    await choose(gm, "Hadrik: menu", "Hand them the Turn")
    await expect(actions(player)).to_contain_text("Ismay is in the queue")
    await aim(phone, "Stake Your Name", "Bandit chief")
    await aim(player, "Stake Your Name", "Bandit chief")

    await expect(bar(player)).to_contain_text("6 / 6")
    await button(gm, "End the Moment").click()
    await button(gm, "Tell the table").click()
    await expect(feed(player)).to_contain_text("The Social Moment ends. The party prevails.")


async def test_a_whole_fight_by_keyboard_alone(director, gm, player):
    hadrik = await add_expert(director, "hadrik", "Ana", "arms")
    await director.do("edit_sheet", character=hadrik, attributes={"brawn": 8})
    await add(director, "bandit")
    await press(gm, button(gm, "Begin Combat"))
    await press(gm, button(dialog(gm), "Begin"))

    await press(player, button(player, "I'll go"))
    await expect(player).to_have_title(re.compile("Your Turn"))
    await press(player, tile(player, "Take Cover"))
    await press(player, button(player, "End Turn"))
    await press(gm, button(gm, "Bandit goes"))
    await press(gm, tile(gm, "Attack Cudgel"))
    await press(gm, button(gm.get_by_role("group", name="Choose a target"), "Hadrik"))
    await press(gm, button(gm, "End Turn"))
    await press(gm, button(gm, "End the Round"))
    await expect(player.locator("[aria-live]", has_text="Round 2 begins").first).to_be_attached()

    await press(player, button(player, "I'll go"))
    await press(player, tile(player, "Heavy Attack"))
    await press(player, button(player.get_by_role("group", name="Choose a target"), "Bandit"))
    await expect(actions(gm)).to_contain_text("Every foe is Down")
    await press(gm, button(gm, "End the Moment"))
    await press(gm, button(gm, "Tell the table"))
    await expect(bar(player)).to_contain_text("Free play")


async def test_the_gm_overrules_from_the_tools(director, gm, player):
    await add(director, "wren", "Ana")
    await add(director, "bandit", name="Lookout", hidden=True)
    await director.do("begin_moment", kind="combat", surprised=[])
    await open_tab(gm, "GM tools")

    async def fill_in(tool, action, **fields):
        await button(gm, tool).click()
        for label, value in fields.items():
            field = dialog(gm).get_by_label(label.replace("_", " "), exact=True)
            await (field.select_option(**value) if isinstance(value, dict) else field.fill(value))
        await assert_accessible(gm)
        await button(dialog(gm), action).click()
        await expect(dialog(gm)).to_be_hidden()

    await fill_in("Damage", "Deal damage", Amount="5")
    await expect(card(player, "Wren")).to_contain_text("9 / 14")
    await fill_in("Set numbers", "Save", Ward="17")
    await button(gm.get_by_role("group", name="Conditions"), "Exposed").click()
    await expect(card(player, "Wren")).to_contain_text("Ward 15")
    await fill_in("Award", "Award", From_the_pack={"label": "Feature: Relentless"})
    await fill_in("Improvise", "Spend the AP", What_they_do="Cuts the rope")
    await expect(card(player, "Wren").get_by_role("img", name="AP: 3 of 4")).to_be_visible()

    await fill_in("Call for a Trial", "Ask for the roll", Skill={"label": "Stealth"})
    await button(player, "Roll Stealth (Brawn) against 12").click()
    await expect(feed(player)).to_contain_text("Wren rolls Stealth (Brawn)")

    await gm.get_by_label("Overrule for").select_option(label="Lookout")
    await button(gm.get_by_role("group", name="Detected by"), "Wren").click()
    await expect(card(player, "Lookout")).to_be_visible()
    await assert_accessible(gm)

    await choose(player, "Wren: menu", "Sheet")
    await expect(dialog(player)).to_contain_text("Relentless")
    await assert_accessible(player)


async def test_a_game_word_explains_itself_on_a_tap(director, phone):
    await add(director, "wren", "Ben")
    await button(card(phone, "Wren"), "Ward").tap()
    await expect(phone.get_by_role("tooltip")).to_contain_text("a Trial must meet")
