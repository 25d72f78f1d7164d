"""At 360 by 740: play never waits out of sight, and a slip of the thumb costs nothing."""

import re

from playwright.async_api import expect

from tests.support.browser import actions, assert_accessible, button, choose, open_tab


async def play_as(phone, director, name):
    await button(phone, f"Play {name}").click()
    await director.until(lambda: director.view["characters"])
    return next(iter(director.view["characters"]))


async def test_a_prompt_calls_from_every_tab_dialog_and_replay(server, pages):
    table = await server.create("untold")
    director = await server.join(table)
    phone = await pages.join(server.link(table, "player"), "Ben", phone=True)
    toa = await play_as(phone, director, "Toa")
    ghouls = [await director.do("add_character", template="ghoul") for _ in range(8)]
    await director.do("play_card", character=ghouls[0], card="piercing-claws-2", target=toa)
    call, answer = (
        button(phone, "Play or pass Go there"),
        actions(phone).get_by_role("heading").first,
    )

    async def replay():
        await choose(phone, "Table menu", "History")
        await button(phone, "Replay this evening").click()
        await expect(phone.get_by_role("dialog")).to_have_count(0)

    for look_away in (
        phone.get_by_role("article").last.scroll_into_view_if_needed,
        lambda: open_tab(phone, "Feed"),
        lambda: open_tab(phone, "Notes"),
        lambda: choose(phone, "Table menu", "People"),
        replay,
    ):
        await expect(answer).to_be_in_viewport()
        await expect(call).to_have_count(0)
        await look_away()
        await expect(call).to_be_in_viewport(ratio=1)
        await call.click()
    await expect(answer).to_contain_text("attacks Toa")
    await open_tab(phone, "Feed")
    await assert_accessible(phone)


async def test_a_second_tap_is_spent_and_a_greyed_move_can_be_asked_for(director, gm, phone):
    wren = await play_as(phone, director, "Wren")
    chief = await director.do("add_character", template="bandit-chief", name="Grub")
    await director.do("begin_moment", kind="combat")
    go = button(phone, "I'll go")
    spot = await go.bounding_box()
    x, y = spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2
    await phone.clock.install()
    await phone.clock.pause_at(await phone.evaluate("Date.now() / 1000 + 1"))
    await phone.touchscreen.tap(x, y)
    await expect(go).to_have_count(0)
    await phone.clock.run_for(450)
    assert await phone.evaluate(f"document.elementFromPoint({x}, {y}).className") == "tap-shield"
    await phone.touchscreen.tap(x, y)
    await phone.clock.resume()
    await open_tab(phone, "Notes")
    await expect(button(phone, "Your Turn Go there")).to_be_in_viewport(ratio=1)
    await button(phone, "Your Turn Go there").click()

    await director.do("act", character=wren, action="attack", target=chief)
    await director.do("edit_sheet", character=wren, ap=1)
    attack = actions(phone).get_by_role("button", name=re.compile("^Attack")).first
    await expect(attack).to_be_disabled()
    await expect(phone.locator(".tap-shield")).to_have_count(0)
    await attack.click(force=True)
    await button(phone, "Ask the GM to allow it").click()
    await button(actions(phone), "Grub").click()
    await expect(gm.get_by_role("region", name="Notices")).to_contain_text("Wren, Attack")
    await button(gm, "Allow it").click()
    await expect(phone.get_by_role("list", name="Latest")).to_contain_text("GM’s ruling")

    await director.do("undo")
    await director.do("undo")
    await button(gm, f"Redo: {director.view['redo']['label']}").dblclick(delay=100)
    await director.do("say", text="Once?")
    assert "redo" in director.view
