"""A Round of Epoch through each kind of hosting."""

import asyncio
import re
from contextlib import ExitStack

from playwright.async_api import expect

from tests.support.browser import MADE_UP_HOST, actions, feed, say
from tests.support.nginx import nginx
from tests.support.redis import RedisServer, free_port
from tests.support.server import HOST_KEY, ServerProcess, fetch


def offered(page, label):
    return actions(page).get_by_role("button", name=re.compile(label))


async def sit_down(pages, venue, address):
    """The GM's page and Ana's, who follows the invitation that the GM is shown."""
    table = await venue.create()
    gm = await pages.join(venue.link(table).replace(venue.url, address))
    await gm.get_by_role("button", name="Invite").first.click()
    invitation = await gm.get_by_role("dialog").get_by_role("textbox").first.input_value()
    assert invitation == venue.link(table, "player").replace(venue.url, address)
    await gm.keyboard.press("Escape")
    ana = await pages.join(invitation, "Ana")

    director = await venue.client(table).open()
    [seat] = (key for key, seat in director.view["seats"].items() if seat["name"] == "Ana")
    await director.do("add_character", template="wren", owner=seat)
    await director.do("add_character", template="bandit")
    await director.do("begin_moment", kind="combat")
    await director.close()
    return gm, ana


async def play_round(gm, ana, number):
    await offered(ana, "I'll go").click()
    await offered(ana, "^End Turn").click()
    await offered(gm, "end the Round").click()
    for page in (gm, ana):
        await expect(feed(page)).to_contain_text(f"Round {number + 1}")


async def connections_at(node):
    metrics = await fetch(f"{node.url}metrics", headers={"Authorization": f"Bearer {HOST_KEY}"})
    return float(re.search(rb"^untold_connections (.+)", metrics.body, re.MULTILINE)[1])


async def test_over_plain_http_on_a_home_network(server, pages):
    gm, ana = await sit_down(pages, server, server.url.replace("127.0.0.1", MADE_UP_HOST))
    assert not await ana.evaluate("isSecureContext")
    await play_round(gm, ana, 1)


async def test_behind_nginx_under_a_subpath_on_two_nodes_of_which_one_stops(tmp_path, pages):
    pages.tolerate("WebSocket connection to .* failed")
    with ExitStack() as stack:
        redis, port = stack.enter_context(RedisServer(tmp_path)), free_port()
        flags = ("--redis", redis.url, "--public-url", f"http://127.0.0.1:{port}/table")
        nodes = [stack.enter_context(ServerProcess(tmp_path / name, *flags)) for name in "ab"]
        address = stack.enter_context(nginx(tmp_path, port, [node.port for node in nodes]))
        gm, ana = await sit_down(pages, nodes[0], address)

        # Round-robin deals out files and sockets alike, so it may take a few goes to part them.
        for attempt in range(20):
            await say(ana, f"Try {attempt}")
            if [await connections_at(node) for node in nodes] == [1, 1]:
                break
            await ana.reload()
            if attempt % 2:
                await fetch(f"{address}healthz")
        assert [await connections_at(node) for node in nodes] == [1, 1]

        await play_round(gm, ana, 1)
        assert await asyncio.to_thread(nodes[0].stop) == 0
        for page in (gm, ana):
            await expect(page.get_by_text("You are offline")).to_have_count(0)
        await play_round(gm, ana, 2)
        assert await connections_at(nodes[1]) == 2
    assert "key=" not in (tmp_path / "access.log").read_text()
