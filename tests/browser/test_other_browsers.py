"""A short evening in Firefox and in WebKit: join, drag a token, attack, answer, reconnect."""

from urllib.parse import urlsplit

import pytest

from tests.support.server import open_server
from tests.support.webdriver import ENTER, Firefox, WebKit

GATHER_FAULTS = """void ["error", "unhandledrejection", "securitypolicyviolation"].forEach((kind) =>
    addEventListener(kind, (event) => (window.faults ??= []).push(
        String(event.message ?? event.reason ?? event.violatedDirective))))"""
CHAT_HEIGHT = "document.getElementById('chat-box').offsetHeight"


@pytest.mark.parametrize("browser", [Firefox, WebKit])
async def test_an_evening(browser, tmp_path):
    (profile := tmp_path / "profile").mkdir()
    async with browser.open(profile) as ana:
        async with open_server(tmp_path) as server:
            gm = await server.join(table := await server.create("untold"))
            await ana.go(server.link(table, "player"))
            await ana.evaluate(GATHER_FAULTS)
            await ana.click("input")
            await ana.type(f"Ana{ENTER}")
            await ana.click("button", "Play Toa")
            await gm.until(lambda: gm.view["characters"])
            [toa] = gm.view["characters"]

            cove = await gm.do("add_map", name="Cove", columns=10, rows=6)
            await gm.do("show_map", map=cove)
            await gm.do("place", character=toa, map=cove, at=[2, 2])
            ghoul = await gm.do("add_character", template="ghoul")
            await gm.do("place", character=ghoul, map=cove, at=[5, 2])
            await ana.find("[data-token]", "Ghoul")
            x, y, square_px = await ana.find("[data-token]", "Toa")
            await ana.drag((x, y), *((x + squares * square_px, y) for squares in (0.5, 1, 2)))
            await ana.find("[data-token]", "Toa, E3")

            await gm.do("begin_combat")
            await gm.do("roll_initiative", character=toa, aspect="soul", dice=[20])
            await gm.do("roll_initiative", character=ghoul, aspect="mind", dice=[1])
            await ana.click("button", "Play Club")
            await ana.click("button", "Target Ghoul")
            await gm.until(lambda: gm.view.get("waiting"))
            await gm.do("pass", character=ghoul, dice=[20])
            await ana.click("button", "End ")
            await gm.until(lambda: gm.view["combat"]["turn"] == ghoul)
            await gm.do("play_card", character=ghoul, card="piercing-claws-2", target=toa, dice=[1])
            await ana.shows("Ghoul attacks Toa")
            (tmp_path / "attacked.png").write_bytes(await ana.screenshot())

        await ana.shows("You are offline")
        async with open_server(tmp_path, port=urlsplit(server.url).port) as server:
            await ana.click("button", "Pass")
            await ana.shows("Toa passes")

            one_line_px = await ana.evaluate(CHAT_HEIGHT)
            await ana.click("#chat-box")
            await ana.type("the chat box grows with a line that is much too long for it")
            await ana.until(f"{CHAT_HEIGHT} > {one_line_px}")
            await ana.type(ENTER)
            await ana.until(f"{CHAT_HEIGHT} === {one_line_px}")
            await ana.shows("much too long for it")
            assert await ana.evaluate("window.faults") is None
