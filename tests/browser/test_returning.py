"""Coming back to a table: by an old link, a bookmark or a notification."""

import asyncio

from playwright.async_api import expect

from tests.maps.board import seat_of
from tests.support.browser import button, card, choose, seated
from tests.support.server import PATIENCE_S

GO_AWAY = 'Object.defineProperty(document, "hidden", { value: true }) && null'
"""A headless browser's tabs are never in the background."""
AWAIT_TURN = """() => {
    const workers = ServiceWorkerRegistration.prototype, show = workers.showNotification;
    window.turnShown = new Promise((shown) => {
        workers.showNotification = async function (title, options) {
            await show.call(this, title, options);
            if (/your turn/i.test(title)) shown();
        };
    });
}"""
"""Listing notifications while one is on its way up can make Chromium forget it."""
SHOWN = """async () => {
    const worker = await navigator.serviceWorker.getRegistration("assets/");
    return (await worker?.getNotifications() ?? []).map(({ title }) => title).join();
}"""


async def until_shown(page, wanted):
    async with asyncio.timeout(PATIENCE_S):
        while not wanted((await page.evaluate(SHOWN)).lower()):
            await page.evaluate("new Promise(requestAnimationFrame)")


async def test_old_links_lead_back_to_the_seat_and_a_removed_one_can_sit_again(
    server, table, director, player
):
    await player.goto(old := server.link(table, "player"))
    await expect(button(player, "Return as Ana")).to_be_focused()
    await player.keyboard.press("Enter")
    await seated(player)
    await director.do("renew_invitation", role="player")
    await player.goto(old)
    await button(player, "Return as Ana").click()
    await seated(player)
    assert len(director.view["seats"]) == 2

    for _ in range(2):
        await director.do("remove_seat", seat=await seat_of(director, "Ana"))
        await expect(player.get_by_text("This door is closed")).to_be_visible()
        await player.goto(server.url)
        await expect(player.get_by_text("None yet.")).to_be_visible()
        await player.goto(server.link(table, director.latest["links"]["player"]))
        await player.get_by_label("Your name").fill("Ana")
        await button(player, "Take a seat").click()
        await seated(player)


async def test_a_bookmark_keeps_its_role_and_the_first_gm_can_replace_their_link(server, table, gm):
    watching = await gm.context.new_page()
    await watching.goto(server.link(table, "spectator"))
    await seated(watching)

    await choose(gm, "Table menu", "People")
    await choose(gm, "GM: seat menu", "Replace my link")
    await button(gm, "Replace link").click()
    await expect(gm.get_by_label("Seat link")).not_to_have_value(server.link(table))

    for bookmark, invites in [(gm.url, 1), (watching.url, 0), (gm.url, 1)]:
        later = await gm.context.new_page()
        await later.goto(bookmark)
        await seated(later)
        await expect(button(later, "Invite")).to_have_count(invites)


async def test_a_turn_reaches_a_background_tab_once_the_player_asks(server, table, director, pages):
    ana = await pages.blank(permissions=["notifications"])
    await ana.goto(f"{server.link(table, 'player')}&name=Ana")
    wren = await director.do("add_character", template="wren", owner=await seat_of(director, "Ana"))
    await expect(card(ana, "Wren")).to_be_visible()
    await choose(ana, "Table menu", "Notify me when I am up")
    await button(ana, "Table menu").click()
    await expect(ana.get_by_role("menuitem", name="Stop notifying")).to_be_visible()
    await ana.evaluate(GO_AWAY)
    await ana.evaluate(AWAIT_TURN)

    await director.do("add_character", template="bandit")
    await director.do("begin_moment", kind="combat")
    await director.do("take_turn", character=wren)
    await ana.evaluate("window.turnShown")
    await until_shown(ana, lambda titles: "your turn" in titles)
    await director.do("end_moment")
    await until_shown(ana, lambda titles: titles in ("", "notifications are on"))


async def test_the_host_tells_twin_tables_apart(server, table, director, pages):
    await director.do("add_character", template="bandit")
    await server.create()
    host = await pages.open(f"{server.url}#host={server.host_key}")
    original = f"The Den ({table['table'][:4]})"
    await button(host, f"Rename {original}").click()
    await host.get_by_role("dialog").get_by_label("Name").fill("The old Den")
    await button(host, "Save").click()
    await button(host, "Delete The old Den").click()
    await expect(host.get_by_role("dialog")).to_contain_text("destroys 1 seat, 1 character and")
    await director.until(lambda: director.view["name"] == "The old Den")
