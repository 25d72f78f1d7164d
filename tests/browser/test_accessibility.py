"""axe over the screens and dialogs that every game shares, in both themes and at both sizes."""

import pytest
from playwright.async_api import expect

from tests.support.browser import assert_accessible, button, card, choose, open_tab

pytestmark = pytest.mark.parametrize("small", [False, True], ids=["desktop", "phone"])


async def check_and_close(page, awaited):
    await expect(awaited).to_be_visible()
    await assert_accessible(page)
    await page.keyboard.press("Escape")


async def test_the_way_in(server, table, pages, small):
    page = await pages.blank(phone=small)
    for link, words in (
        (server.url, "Run a game"),
        (f"{server.url}#host={server.host_key}", "The Den"),
        (server.link(table, "wrong"), "This door is closed"),
        (server.link(table, "player"), "Take a seat"),
        (f"{server.link(table, 'player')}&name=Ana", "Who will you be?"),
        (server.link(table), "Set the stage"),
    ):
        await page.goto(link)
        await expect(page.get_by_text(words)).to_be_visible()
        await assert_accessible(page)


async def test_the_gms_table_and_dialogs(server, table, director, pages, small):
    ana = await server.join(table, "player", "Ana " + "W" * 70)
    await ana.do("add_character", template="wren")
    await director.do("add_character", template="bandit", name="Lurker", hidden=True)
    await director.do("add_character", template="bandit", offstage=True)
    await director.do("advance_time", hours=1)
    await director.do("undo")
    await director.do("roll", expression="4d6kh3", dice=[6, 1, 4, 3], secrecy="gm")
    await ana.do("say", text="Psst", to=director.seat)
    await ana.do("ask_undo")
    gm = await pages.join(server.link(table), phone=small)

    await button(gm, "Wren: menu").click()
    await check_and_close(gm, gm.get_by_role("menu"))
    await choose(gm, "Wren: menu", "Disguise")
    await check_and_close(gm, gm.get_by_label("Seen as"))
    await choose(gm, "Wren: menu", "Give to a player")
    await check_and_close(gm, button(gm, "Only the GM"))
    await button(gm, "Add creatures").click()
    await check_and_close(gm, gm.get_by_label("Search"))
    for item in ("Table settings", "Advance time", "Keyboard shortcuts"):
        await choose(gm, "Table menu", item)
        await check_and_close(gm, gm.get_by_role("dialog", name=item))

    await choose(gm, "Table menu", "People")
    await button(gm.get_by_role("dialog"), "Invite").click()
    await expect(gm.get_by_role("img", name="QR code")).to_be_visible()
    await assert_accessible(gm)
    await button(gm, "Renew link").click()
    await check_and_close(gm, button(gm, "Renew"))
    await button(gm.get_by_role("dialog", name="Invite"), "Close").click()
    await assert_accessible(gm)
    await button(gm, "View as a spectator").click()
    await expect(card(gm, "Lurker")).to_be_hidden()
    await assert_accessible(gm)
    await button(gm, "Back to your seat").click()

    await open_tab(gm, "Feed")
    await gm.get_by_role("log").locator("summary").last.click()
    await gm.get_by_label("Message").fill("/r 2d6 + $")
    await gm.keyboard.press("Enter")
    await check_and_close(gm, gm.get_by_role("alert"))
