import io

from PIL import Image
from playwright.async_api import expect

from tests.history.clock import Clock
from tests.support.browser import assert_accessible, button, card, feed, open_tab, seated


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


async def test_a_delayed_spectator_who_reloads_learns_nothing_early(
    server, table, director, pages, monkeypatch
):
    clock = Clock(monkeypatch)
    await director.do("add_character", template="wren", side="party")
    clock.skip(minutes=6)
    await director.do("change_settings", settings={"spectator_delay_s": 300})
    page, frames = await pages.blank(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    await page.goto(server.link(table, "spectator"))
    await expect(page.get_by_text("5 min behind")).to_be_visible()

    await director.do("add_character", template="bandit", name="The Butler")
    await director.do("say", text="The Butler did it.")
    await page.reload()
    await seated(page)
    await expect(card(page, "Wren")).to_be_visible()
    await button(page, "Catch up").click()
    await expect(region(page, "What happened")).to_contain_text("Wren")
    await button(page, "Replay this evening").click()
    await expect(page.get_by_role("slider", name="Step")).to_be_focused()
    await page.keyboard.press("End")
    await expect(card(page, "Wren")).to_be_visible()
    await button(page, "Back to live").click()
    assert "Wren" in str(frames)
    assert "Butler" not in str(frames)

    clock.skip(minutes=5)
    await director.do("say", text="And this is still held back.")
    await expect(feed(page)).to_contain_text("The Butler did it.")
    assert "still held back" not in str(frames)


async def test_the_overlay_follows_a_round(director, gm, pages):
    await button(gm, "Invite").click()
    await open_tab(gm, "Stream")
    overlay = await pages.open(await gm.get_by_label("Overlay link").input_value())
    await assert_accessible(gm)
    wren = await director.do("add_character", template="wren", side="party")
    chief = await director.do("add_character", template="bandit-chief")
    await expect(region(overlay, "Just now")).to_be_visible()

    await director.do("begin_moment", kind="combat")
    await expect(region(overlay, "Turn order")).to_contain_text("Round 1")
    for character, name, target, face in (
        (wren, "Wren", chief, 18),
        (chief, "Bandit chief", wren, 3),
    ):
        await director.do("take_turn", character=character)
        await expect(region(overlay, "Up now")).to_contain_text(name)
        await director.do("act", character=character, action="attack", target=target, dice=[face])
        await expect(region(overlay, "Just now")).to_contain_text(f"{face} {name}’s d20")
        await director.do("end_turn", character=character)

    await expect(overlay.locator(".flourish")).to_have_count(0)
    await assert_accessible(overlay)
    picture = Image.open(io.BytesIO(await overlay.screenshot(omit_background=True)))
    assert picture.convert("RGBA").getpixel((picture.width // 2, picture.height // 2))[3] == 0

    await overlay.clock.install()
    await overlay.clock.pause_at(await overlay.evaluate("Date.now() / 1000 + 1"))
    await director.do("end_phase")
    await expect(region(overlay, "Turn order")).to_contain_text("Round 2")
    await expect(overlay.locator(".flourish")).to_contain_text("Round 2")


async def test_the_overlay_will_not_put_a_seat_on_stream(server, table, director, pages):
    await director.do("add_character", template="bandit", hidden=True)
    page = await pages.open(f"{server.link(table)}&overlay")
    await expect(page.get_by_text("would show its secrets")).to_be_visible()
    assert "Bandit" not in await page.content()


async def test_a_spectator_on_a_phone_sees_who_is_up_and_what_happened(
    server, table, director, pages
):
    page = await pages.join(server.link(table, "spectator"), phone=True)
    wren = await director.do("add_character", template="wren", side="party")
    chief = await director.do("add_character", template="bandit-chief")
    await director.do("begin_moment", kind="combat")
    await director.do("take_turn", character=wren)
    await director.do("act", character=wren, action="attack", target=chief, dice=[18, 3])

    await expect(region(page, "Up now")).to_contain_text("Wren")
    await expect(region(page, "Just now")).to_contain_text("damage")
    await expect(page.get_by_text("Live", exact=True)).to_be_visible()
    await assert_accessible(page)


async def test_the_overlay_is_clear_while_it_is_shut_out_and_comes_back(
    server, table, director, pages
):
    overlay = await pages.open(f"{server.link(table, 'spectator')}&overlay")
    await expect(overlay.locator(".overlay")).to_be_attached()
    await director.do("change_settings", settings={"spectating": False})
    await expect(overlay.locator(".overlay")).to_have_count(0)
    picture = Image.open(io.BytesIO(await overlay.screenshot(omit_background=True)))
    assert picture.convert("RGBA").getchannel("A").getbbox() is None
    await director.do("change_settings", settings={"spectating": True})
    await expect(overlay.locator(".overlay")).to_be_attached()
