"""Pages outlive their connections, and their server."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.support.browser import (
    actions,
    assert_accessible,
    button,
    card,
    feed,
    open_tab,
    say,
    seated,
)
from tests.support.redis import RedisServer
from tests.support.server import ServerProcess


class Line:
    """Sits between a page and the real server, to lose or change what the server says."""

    def __init__(self):
        self.connections = []
        self.change = lambda frame: frame
        self._news = asyncio.Event()

    async def attach(self, page):
        await page.route_web_socket("**/ws", self._connect)

    def _connect(self, near):
        def relay(text):
            if frame := self.change(json.loads(text)):
                near.send(json.dumps(frame))

        near.connect_to_server().on_message(relay)
        self.connections.append(near)
        self._news.set()

    async def opened(self, count):
        while len(self.connections) < count:
            self._news.clear()
            await self._news.wait()


@pytest.fixture
def line():
    return Line()


async def join_through(line, pages, link, **device):
    page = await pages.blank(**device)
    await line.attach(page)
    await page.goto(link)
    await seated(page)
    return page


def offline(page):
    return page.get_by_text("You are offline.", exact=True)


async def test_open_pages_carry_on_after_the_server_is_killed_in_a_turn(tmp_path, pages):
    pages.tolerate("WebSocket connection to .* failed")
    with ServerProcess(tmp_path) as server:
        table = await server.create()
        gm = await pages.join(server.link(table))
        ana = await pages.join(server.link(table, "player"), "Ana")
        await button(ana, "Play Wren").click()
        await expect(card(gm, "Wren")).to_be_visible()
        director = await server.client(table).open()
        (wren,) = director.view["characters"]
        await director.do("add_character", template="bandit", name="Grub")
        await director.do("begin_moment", kind="combat")
        await director.do("take_turn", character=wren)
        await director.close()
        await say(ana, "Before the fall")
        await expect(ana).to_have_title(re.compile("^● "))
        told = await feed(ana).inner_text()

        server.kill()
        await expect(offline(gm)).to_be_visible()
        await expect(offline(ana)).to_be_visible()
        end_turn = actions(ana).get_by_role("button", name="End Turn")
        await expect(end_turn).to_be_disabled()
        await end_turn.click(force=True)
        await ana.get_by_label("Message").fill("Into the void")
        await ana.get_by_label("Message").press("Enter")
        await expect(ana.get_by_text("that was not sent")).to_be_visible()

        await asyncio.to_thread(server.start)
        await expect(offline(ana)).to_be_hidden()
        assert await feed(ana).inner_text() == told
        await expect(card(ana, "Wren")).to_contain_text("Up now")
        await ana.get_by_label("Message").press("Enter")
        await expect(feed(gm)).to_contain_text("Into the void")
        await end_turn.click()
        await expect(card(gm, "Wren")).not_to_contain_text("Up now")


async def test_a_command_whose_answer_was_lost_happens_once(server, table, director, pages, line):
    gm = await join_through(line, pages, server.link(table))
    line.change = lambda frame: None
    box = gm.get_by_label("Message")
    await box.fill("/roll 1d20")
    await box.press("Enter")
    await director.until(lambda: director.feed[-1]["kind"] == "roll")
    await expect(box).to_have_value("/roll 1d20")

    line.change = lambda frame: frame
    await line.connections[0].close(code=4000)
    await expect(box).to_have_value("")
    await say(gm, "And then")
    await expect(feed(gm).get_by_text("rolls 1d20")).to_have_count(1)
    await expect(feed(gm).locator(".feed-fresh .die")).to_have_count(0)


async def test_a_link_that_dies_in_silence_is_replaced(server, table, director, pages, line):
    page = await pages.blank()
    await page.clock.install()
    await line.attach(page)
    await page.goto(server.link(table))
    await seated(page)
    line.change = lambda frame: frame if len(line.connections) > 1 else None
    await director.do("say", text="Said into a dead line")
    await page.clock.fast_forward("00:40")
    await expect(feed(page)).to_contain_text("Said into a dead line")
    assert len(line.connections) == 2


async def test_a_phone_that_wakes_gets_a_fresh_socket_at_once(server, table, pages, line):
    phone = await join_through(line, pages, server.link(table), phone=True)
    await open_tab(phone, "Feed")
    await say(phone, "Only once")
    await phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await line.opened(2)
    await expect(offline(phone)).to_be_hidden()
    await say(phone, "Awake")
    await expect(feed(phone).get_by_text("Only once")).to_have_count(1)


async def test_an_invitation_whose_welcome_was_lost_makes_one_seat(
    server, table, director, pages, line
):
    page = await pages.blank()
    await line.attach(page)
    line.change = lambda frame: None
    await page.goto(f"{server.link(table, 'player')}&name=Ana")
    await director.until(lambda: len(director.view["seats"]) == 2)
    line.change = lambda frame: frame
    await line.connections[0].close(code=4000)
    await seated(page)
    await director.do("say", text="Welcome")
    assert len(director.view["seats"]) == 2


async def test_an_old_tab_reloads_once_for_an_upgraded_server(server, table, pages, line):
    page = await join_through(line, pages, server.link(table))
    await page.get_by_label("Message").fill("Half a thought")
    line.change = lambda frame: frame | {"build": "a-newer-build"}
    async with page.expect_event("load"):
        await line.connections[0].close(code=4000)
    await expect(page.get_by_label("Message")).to_have_value("Half a thought")
    await say(page, "Still here")
    assert len(line.connections) == 3


async def test_pages_say_when_the_store_is_down_and_the_gm_hears_what_it_lost(tmp_path, pages):
    with (
        RedisServer(tmp_path, appendonly="no") as redis,
        ServerProcess(tmp_path, "--redis", redis.url) as server,
    ):
        table = await server.create()
        gm = await pages.join(server.link(table))
        ana = await pages.join(server.link(table, "player"), "Ana")
        await say(ana, "This is kept")
        redis.call("SAVE")
        await say(ana, "This is lost")

        redis.kill()
        await gm.get_by_label("Message").fill("Is it back?")
        await gm.get_by_label("Message").press("Enter")
        down = "The server cannot save right now."
        for page in (gm, ana):
            await expect(page.get_by_role("region", name="Notices")).to_contain_text(down)
        await assert_accessible(ana)

        await asyncio.to_thread(redis.start)
        notices = gm.get_by_role("region", name="Notices")
        await expect(notices).to_contain_text("The store has lost the latest moves")
        await expect(ana.get_by_text(down)).to_be_hidden()
        await expect(feed(ana)).not_to_contain_text("This is lost")
        await expect(feed(ana)).to_contain_text("This is kept")
        await expect(ana.get_by_text("has lost the latest")).to_have_count(0)
        await assert_accessible(gm)
        await button(notices, "Dismiss").click()
        await expect(notices).to_be_empty()


async def test_a_slow_welcome_is_given_longer_each_time(server, table, pages, line):
    page, held_back = await pages.blank(), asyncio.Queue()
    line.change = lambda frame: frame if frame["type"] == "door" else held_back.put_nowait(frame)
    await page.clock.install()
    await line.attach(page)
    await page.goto(server.link(table, "spectator"))

    async def wait_after_a_welcome(seconds):
        while (frame := await held_back.get())["type"] != "welcome":
            pass
        await page.clock.fast_forward(1000 * seconds)
        return frame

    await wait_after_a_welcome(20)
    welcome = await wait_after_a_welcome(35)
    line.connections[1].send(json.dumps(welcome))
    await seated(page)
    assert len(line.connections) == 2

    await line.connections[1].close()
    await expect(page.get_by_role("alert")).to_have_text("You are offline. Reconnecting…")
