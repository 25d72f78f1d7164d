"""With a map shown, it is the screen: slim bars, odds on the targets, and keys for the rest."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import actions, assert_accessible, button, card, feed, tab_to

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
MOST_BAR_PX = {"epoch": 105, "untold": 150}
"""A line of controls, and one of actions or cards."""
CAST = {"epoch": ("wren", "bandit-chief", "bandit"), "untold": ("toa", "ghoul", "ghoul")}


async def a_foes_turn(director, game, owner):
    """A hero, the foe that is up beside them, and seven more."""
    hero, leader, follower = CAST[game]
    hero = await director.do("add_character", template=hero, name="Hero", owner=owner)
    foes = [await director.do("add_character", template=leader, name="Grub")]
    foes += [await director.do("add_character", template=follower) for _ in range(7)]
    field = await director.do("add_map", name="Field", columns=20, rows=12)
    await director.do("show_map", map=field)
    await director.do("place_group", characters=[hero, *foes], map=field, at=[9, 5])
    if game == "epoch":
        await director.do("edit_sheet", character=hero, max_vigor=60, vigor=60)
        await director.do("begin_moment", kind="combat")
        await director.do("end_phase")
        await director.do("take_turn", character=foes[0])
    else:
        await director.do("set_number", character=hero, number="total_up", value=200)
        await director.do("always_pass", character=hero, on=True)
        await director.do("begin_combat")
        for place, each in enumerate([*foes, hero]):
            await director.do("set_initiative", character=each, total=30 - place)
    return hero, foes


def token(page, name):
    return page.get_by_role("region", name="Map").get_by_role("img", name=re.compile(f"^{name},"))


@pytest.mark.parametrize("game", CAST)
async def test_the_gm_runs_foes_by_key_on_a_map_that_fills_the_window(
    server, table, director, pages, game
):
    gm = await pages.join(server.link(table), **LAPTOP)
    ana = await server.join(table, "player")
    phone = await pages.join(server.link(table, ana.key), phone=True)
    hero, foes = await a_foes_turn(director, game, ana.seat)
    board, dock = gm.get_by_role("application"), actions(gm)
    await expect(dock.get_by_role("heading")).to_contain_text("Grub")
    box = await board.bounding_box()
    assert box["height"] >= 0.6 * 800
    assert await dock.evaluate("dock => dock.scrollHeight <= dock.clientHeight")
    await expect(dock.get_by_role("group", name="Tactician")).to_be_visible()
    assert (await dock.bounding_box())["height"] <= MOST_BAR_PX[game]
    for control in await dock.locator("button, select").all():
        await tab_to(gm, control)
        await expect(control).to_be_in_viewport()
    await assert_accessible(gm)

    await gm.keyboard.press("k")
    await expect(card(gm, "Hero")).to_be_hidden()
    assert (await board.bounding_box())["width"] > box["width"] + 200
    await button(gm, "Show the roster").click()

    await gm.keyboard.press("1")
    await expect(button(dock, "Hero")).to_have_accessible_description(re.compile(r"\d+% .* damage"))
    await expect(token(gm, "Hero").locator(".map-token-chance")).to_be_visible()
    await gm.keyboard.press("Enter")
    attacks = feed(gm).get_by_text(re.compile(r"(on|hits|misses) Hero.*\d against \d"))
    await expect(attacks).to_have_count(1)
    await gm.keyboard.press("e")
    if game == "epoch":
        await director.until(lambda: not director.view["moment"].get("turn"))
        await director.do("take_turn", character=foes[1])
    await expect(dock.get_by_role("heading")).not_to_contain_text("Grub")
    await expect(button(dock, "Same again")).to_be_visible()
    await gm.keyboard.press("q")
    await expect(attacks).to_have_count(2)

    await director.do("deal_damage", character=foes[0], amount=3)
    await director.do("deal_damage", character=hero, amount=1)
    await expect(token(gm, "Grub")).to_have_accessible_name(re.compile(r"\d+ of \d+"))
    await expect(token(phone, "Grub")).to_have_accessible_name(re.compile(r", Hurt$"))
    await expect(token(phone, "Hero").locator(".map-token-health")).to_be_visible()
    await expect(card(phone, "Grub")).to_contain_text("Hurt")

    if game == "untold":
        mage = await director.do("add_character", template="keahi", owner=ana.seat)
        await director.do(
            "play_card", character=mage, card="lava-bloom", targets=foes[1:5], waive=True
        )
        await expect(dock.get_by_role("heading", name="Keahi attacks")).to_have_count(4)
        assert (await board.bounding_box())["height"] >= 0.6 * 800

    await gm.set_viewport_size({"width": 360, "height": 740})
    await expect(button(gm, "Fold the roster away")).to_have_count(0)
    for control in await dock.locator("button, select").all():
        await control.evaluate("control => control.scrollIntoView({ block: 'center' })")
        await expect(control).to_be_in_viewport(ratio=0.9)
