"""Four players plan at once, and play their Phase with a click each."""

import asyncio
import re

from playwright.async_api import expect

from tests.maps.board import board, drag, seat_of, token
from tests.support.browser import actions, assert_accessible, button, feed, seated

PARTY = {
    "Ana": ("wren", [1, 1]),
    "Ben": ("hadrik", [2, 3]),
    "Cal": ("ismay", [1, 5]),
    "Dee": ("corvin", [2, 5]),
}


def plan_of(page, name):
    return actions(page).get_by_role("listitem", name=f"{name}'s plan")


async def drafts(page, action, target=None):
    planner = actions(page).get_by_role("region", name=re.compile("^Planning for"))
    await planner.get_by_role("button", name=re.compile(f"^{action}")).first.click()
    if target:
        await page.get_by_role("dialog").get_by_role("button", name=re.compile(target)).click()


async def test_four_players_plan_at_once_and_play_with_a_click_each(server, table, director, pages):
    link = server.link(table, "player")
    ana, ben, cal, dee = everyone = [
        await pages.join(link, name, phone=name == "Cal") for name in PARTY
    ]
    field = await director.do("add_map", name="Field", columns=14, rows=7)
    await director.do("show_map", map=field)
    for player, (template, at) in PARTY.items():
        owner = await seat_of(director, player)
        hero = await director.do("add_character", template=template, owner=owner)
        await director.do("place", character=hero, map=field, at=at)
    ogre = await director.do("add_character", template="bandit", name="Ogre")
    await director.do("edit_sheet", character=ogre, max_vigor=99, vigor=99)
    await director.do("place", character=ogre, map=field, at=[6, 3])
    await director.do("change_settings", settings={"open_numbers": True})
    await director.do("begin_moment", kind="combat")
    await asyncio.gather(*(button(page, "Plan my Turn").click() for page in everyone))

    async def archer():
        await drafts(ana, "Attack", "Ogre")
        await expect(plan_of(ana, "Wren")).to_contain_text("Attack (Bow) on Ogre 65%")

    async def healer():
        await drafts(cal, "Take Cover")
        await drafts(cal, "Observe")
        await button(plan_of(cal, "Ismay"), "Remove step 2").click()

    async def scout():
        await expect(actions(dee).get_by_role("button", name=re.compile("^Move"))).to_be_visible()
        await drag(dee, (2, 5), (5, 6))
        await expect(token_ghost(dee, "Corvin", "F7")).to_be_visible()
        await expect(
            actions(dee).get_by_role("button", name=re.compile("^Move.*2 AP"))
        ).to_be_visible()
        await drag(dee, (5, 6), (9, 6))

    await asyncio.gather(archer(), healer(), scout())
    await drag(ben, (2, 3), (5, 3))
    await expect(actions(ben).get_by_role("button", name=re.compile("^Shove"))).to_be_enabled()
    await drafts(ben, "Shove", "Ogre")
    await expect(token_ghost(ana, "Ogre", "I4")).to_be_visible()
    await expect(token_ghost(ana, "Corvin", "J7")).to_be_visible()
    await expect(plan_of(ana, "Corvin")).to_contain_text("3 AP")

    # Shove first, and the archer's odds say so.
    for place in (3, 2, 1):
        await button(ben, "Put Hadrik earlier").click()
        await expect(plan_of(ben, "Hadrik")).to_contain_text(re.compile(f"^{place}"))
    await expect(plan_of(ana, "Wren")).to_contain_text("75% · Exposed")
    await assert_accessible(cal)

    await ana.reload()
    await seated(ana)
    await expect(plan_of(ana, "Wren")).to_contain_text("on Ogre")
    await expect(token(ana, "Hadrik", "C4")).to_be_visible()
    assert len(director.view["moment"]["waiting"]) == 4

    for page in (ben, ana, cal, dee):
        await button(page, "Play my plan").click()
    await director.until(lambda: director.view["moment"]["phase"] == "gm")
    await expect(token(ana, "Corvin", "J7")).to_be_visible()
    for line in ("Hadrik uses Shove on Ogre", "Wren uses Attack (Bow) on Ogre", "Ismay is Covered"):
        await expect(feed(ana)).to_contain_text(line)
    await expect(token_ghost(ana, "Corvin", "J7")).to_have_count(0)
    assert director.view["plans"] == {}


def token_ghost(page, name, square):
    return board(page).get_by_role("img", name=f"Planned: {name} at {square}")
