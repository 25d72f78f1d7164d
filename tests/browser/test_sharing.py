"""Two evenings through the stand-in for `cloudflared`, each under another host name."""

import asyncio
import re

from playwright.async_api import expect

from tests.maps.board import expect_pixel
from tests.maps.files import SAND, plain, saved, upload
from tests.support.browser import (
    assert_accessible,
    button,
    card,
    feed,
    open_pages,
    open_tab,
    say,
    seated,
)
from tests.support.cloudflared import StandIn
from tests.support.redis import free_port
from tests.support.server import HOST_KEY, ServerProcess

COUNT_IMAGES = """
    const images = (window.images = { asked: 0, loading: 0, mostAtOnce: 0 });
    window.Image = class extends Image {
        constructor() {
            super();
            images.asked += 1;
            images.mostAtOnce = Math.max(images.mostAtOnce, (images.loading += 1));
            this.addEventListener("load", () => (images.loading -= 1));
        }
    };
"""
HEROES = {"Ana": "Wren", "Ben": "Hadrik"}


async def invitation_of(gm, tunnel):
    await expect(gm.get_by_role("dialog").get_by_text("Shared online.")).to_be_visible()
    link = gm.get_by_label("Player invitation")
    await expect(link).to_have_value(re.compile(f"^https://{tunnel}.trycloudflare.com/#table="))
    return await link.input_value()


async def test_a_group_is_back_in_its_seats_from_one_link_on_a_new_address(tmp_path):
    edge_port = free_port()
    cloudflared = StandIn(tmp_path, "this-week", "next-week", "later-on", edge_port=edge_port)
    async with open_pages(hosts={"*.trycloudflare.com": f"127.0.0.1:{edge_port}"}) as pages:
        pages.tolerate("WebSocket connection to .* failed")
        with ServerProcess(tmp_path, env=cloudflared.env) as server:
            gm = await pages.open(f"{server.url}#host={HOST_KEY}")
            await button(gm, "Create table").click()
            await button(gm, "Invite").click()
            await button(gm, "Share online").click()
            invitation, players = await invitation_of(gm, "this-week"), {}
            await gm.keyboard.press("Escape")
            for name, hero in HEROES.items():
                device = {"ignore_https_errors": True, "phone": name == "Ben"}
                players[name] = await pages.join(invitation, name, **device)
                await button(players[name], f"Play {hero}").click()
            ana, ben = players.values()
            await say(gm, "/w Ana The idol is a fake.")
            await expect(feed(ana)).to_contain_text("The idol is a fake.")
            assert await asyncio.to_thread(server.stop) == 0
        await expect(ana.get_by_text("ask for the new link")).to_be_visible()

        with ServerProcess(tmp_path, "--share", env=cloudflared.env) as server:
            await gm.goto(f"{server.url}#host={HOST_KEY}")
            await gm.get_by_role("button", name=re.compile("Our table.*3 seats")).click()
            await button(gm, "Invite").click()
            invitation = await invitation_of(gm, "next-week")
            for name, page in players.items():
                await page.goto(invitation)
                await expect(button(page, "I am GM")).to_have_count(0)
                await button(page, f"I am {name}").click()
                await page.reload()
                code = page.get_by_text(re.compile(r"^\d{4}$"))
                knock = gm.get_by_role("dialog").get_by_text(f"Someone asks to sit as {name}")
                await expect(knock).to_contain_text(await code.inner_text())
                if page is ben:
                    await assert_accessible(gm)
                    await assert_accessible(ben)
                await button(gm.get_by_role("dialog"), "Let in").click()
                await seated(page)
                await expect(card(page, HEROES[name])).to_contain_text("You")
            await expect(feed(ana)).to_contain_text("The idol is a fake.")
            await open_tab(ben, "Feed")
            await say(ben, "Back again")
            assert "idol" not in await ben.content()

            await button(ana, "Save your seat’s link").click()
            await expect(ana.get_by_label("Seat link")).to_have_value(re.compile("next-week.*key="))
            await expect(ana.get_by_role("dialog")).to_contain_text("as long as this address")

            await gm.keyboard.press("Escape")
            cloudflared.die()
            await button(gm, "Show the new link").click()
            await invitation_of(gm, "later-on")
        assert not pages.errors


async def test_a_page_asks_for_few_enough_tiles_at_once_to_leave_a_tunnel_room(
    server, table, director, pages
):
    loaded = (await upload(server, table, "gm", saved(plain(2048, 2048))))[-1]
    await director.do("show_map", map=loaded["created"])
    page = await pages.blank()
    await page.add_init_script(COUNT_IMAGES)
    await page.goto(server.link(table, "spectator"))
    await expect_pixel(page, 2000, 2000, SAND)
    assert await page.evaluate("[images.asked, images.mostAtOnce]") == [16, 6]
