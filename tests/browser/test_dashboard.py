"""What a GM does at any table: the cast, time, seats, settings and undo."""

from playwright.async_api import expect

from tests.support.browser import button, card, choose, feed


def dialog(page, name):
    return page.get_by_role("dialog", name=name)


async def test_a_scene_is_prepared_off_stage_then_brought_on(director, gm, player):
    scene = director.view["pack"]["scenes"]["the-den"]
    await button(gm, "Add creatures").click()
    await gm.get_by_role("dialog").get_by_role("tab", name="Scenes").click()
    await gm.get_by_label("Off stage").check()
    await button(gm, f"Add {scene['name']}").click()
    await expect(gm.get_by_role("article")).to_have_count(len(scene["cast"]))
    await expect(player.get_by_role("article")).to_have_count(0)

    await button(gm, f"Bring on {scene['name']}").click()
    in_sight = [member for member in scene["cast"] if not member.get("hidden")]
    await expect(player.get_by_role("article")).to_have_count(len(in_sight))


async def test_a_creature_is_added_renamed_disguised_hidden_and_removed(gm, player):
    await button(gm, "Add creatures").click()
    await gm.get_by_label("Search").fill("bandit chief")
    await button(gm, "Add Bandit chief").click()
    await button(gm, "Done").click()

    await gm.get_by_role("article").get_by_role("button", name=": menu").click()
    await gm.get_by_role("menuitem", name="Rename").click()
    await gm.keyboard.type("Vex\n")
    await expect(card(player, "Vex")).to_be_visible()
    await expect(button(gm, "Vex: menu")).to_be_focused()
    await choose(gm, "Vex: menu", "Disguise")
    await gm.keyboard.type("A pedlar\n")
    await expect(card(player, "A pedlar")).to_be_visible()
    await expect(card(gm, "Vex")).to_contain_text("Seen as A pedlar")

    await choose(gm, "Vex: menu", "Hide")
    await expect(player.get_by_role("article")).to_have_count(0)
    await choose(gm, "Vex: menu", "Remove")
    await expect(gm.get_by_text("Set the stage")).to_be_visible()


async def test_a_character_is_given_lent_and_benched(director, gm, player, phone):
    await director.do("add_character", template="wren", side="party")
    await expect(card(gm, "Wren")).to_contain_text("No player yet")
    await choose(gm, "Wren: menu", "Give to a player")
    await button(dialog(gm, "Who plays Wren?"), "Ana").click()
    await expect(card(player, "Wren")).to_contain_text("You")

    await player.close()
    await expect(card(gm, "Wren")).to_contain_text("Ana · away")
    await choose(gm, "Wren: menu", "Lend")
    await button(dialog(gm, "Lend Wren"), "Ben").click()
    await expect(card(phone, "Wren")).to_contain_text("Lent to you")
    await choose(gm, "Wren: menu", "Bench")
    await expect(phone.get_by_role("heading", name="Off stage")).to_be_visible()


async def test_undo_names_its_step_strikes_it_and_can_be_asked_for(gm, player):
    await gm.keyboard.press("t")
    await button(gm, "8 hours").click()
    await expect(player.get_by_text("Day 1, 08:00")).to_be_visible()
    await expect(button(gm, "Undo: Time moves on by 8 hours.")).to_be_visible()

    await choose(player, "Table menu", "Ask for an undo")
    await button(gm, "Take it back").click()
    await expect(player.get_by_text("Day 1, 00:00")).to_be_visible()
    await expect(feed(player).get_by_role("deletion")).to_have_text("Time moves on by 8 hours.")

    await gm.keyboard.press("ControlOrMeta+Shift+Z")
    await expect(player.get_by_text("Day 1, 08:00")).to_be_visible()
    await expect(feed(player).get_by_role("deletion")).to_have_count(0)


async def test_undo_warns_when_players_have_seen_a_secret(director, gm, player):
    await director.do("add_character", template="bandit", name="Grub", hidden=True)
    await choose(gm, "Grub: menu", "Reveal")
    await expect(card(player, "Grub")).to_be_visible()
    await expect(feed(gm).get_by_text("GM’s ruling")).to_be_visible()
    await gm.get_by_role("button", name="Undo: ").click()
    warning = dialog(gm, "Take this back?")
    await expect(warning).to_contain_text("already seen a secret")
    await button(warning, "Undo").click()
    await expect(card(player, "Grub")).to_be_hidden()


async def test_view_as_shows_what_a_seat_sees_and_keeps_up(director, gm, player):
    await director.do("add_character", template="bandit", name="Lurker", hidden=True)
    await expect(card(gm, "Lurker")).to_be_visible()
    await choose(gm, "Table menu", "People")
    await choose(gm, "Ana: seat menu", "View as")
    await expect(gm.get_by_text("Viewing as Ana")).to_be_visible()
    await expect(button(gm, "Play Wren")).to_be_disabled()

    await director.do("add_character", template="bandit", name="Grub")
    for page in (gm, player):
        await expect(page.get_by_role("article")).to_contain_text(["Grub"])
    assert await feed(gm).inner_text() == await feed(player).inner_text()
    await expect(card(gm, "Lurker")).to_be_hidden()
    await button(gm, "Back to your seat").click()
    await expect(card(gm, "Lurker")).to_be_visible()


async def test_a_seat_is_promoted_reissued_and_removed(pages, gm, player):
    await gm.get_by_role("button", name="People: 2 here").click()
    await choose(gm, "Ana: seat menu", "Make co-GM")
    await button(gm, "Make co-GM").click()
    await expect(button(player, "Invite")).to_be_visible()
    await choose(gm, "Ana: seat menu", "Make a player")
    await expect(dialog(gm, "Make Ana a player?")).to_contain_text("other players\u2019 links")
    await button(gm, "Make a player").click()
    await expect(button(player, "Invite")).to_be_hidden()

    await choose(gm, "Ana: seat menu", "Link to this seat")
    old_link = await gm.get_by_label("Seat link").input_value()
    await gm.keyboard.press("Escape")
    await choose(gm, "Ana: seat menu", "Replace their link")
    await button(gm, "Replace link").click()
    await expect(player.get_by_text("This door is closed")).to_be_visible()
    await expect(gm.get_by_label("Seat link")).not_to_have_value(old_link)
    returned = await pages.join(await gm.get_by_label("Seat link").input_value())
    await gm.keyboard.press("Escape")

    await choose(gm, "Ana: seat menu", "Remove from the table")
    await button(gm, "Remove").click()
    await expect(returned.get_by_text("This door is closed")).to_be_visible()


async def test_the_invitation_has_a_code_a_warning_and_can_be_renewed(pages, gm):
    await button(gm, "Invite players").click()
    code = gm.get_by_role("img", name="QR code")
    assert await code.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    await expect(gm.get_by_text("works only on this computer")).to_be_visible()

    old_link = await gm.get_by_label("Player invitation").input_value()
    await button(gm, "Renew link").click()
    await button(gm, "Renew").click()
    await expect(gm.get_by_label("Player invitation")).not_to_have_value(old_link)
    late = await pages.open(old_link)
    await expect(late.get_by_text("This door is closed")).to_be_visible()


async def test_a_setting_applies_at_once(director, gm, player):
    await choose(gm, "Table menu", "Table settings")
    await gm.get_by_label("Players add their own characters").uncheck()
    await expect(player.get_by_text("The GM will give you a character.")).to_be_visible()
    await gm.get_by_label("Spectator delay").fill("90")
    await gm.keyboard.press("Enter")
    await expect(feed(player)).to_contain_text("Spectator delay, in seconds: 90")


async def test_shortcuts_are_listed_spare_typing_and_can_be_turned_off(gm):
    await gm.keyboard.press("c")
    await expect(gm.get_by_label("Message")).to_be_focused()
    await gm.keyboard.type("a tip?")
    await expect(gm.get_by_label("Message")).to_have_value("a tip?")

    await gm.get_by_label("Message").blur()
    await gm.keyboard.press("Shift+?")
    await expect(dialog(gm, "Keyboard shortcuts")).to_contain_text("Advance time")
    await gm.get_by_label("Use these shortcuts").uncheck()
    await gm.keyboard.press("Escape")
    await gm.keyboard.press("t")
    await choose(gm, "Table menu", "Light theme")
    await expect(gm.get_by_role("dialog")).to_have_count(0)
    await gm.reload()
    await expect(gm.locator("html")).to_have_css("color-scheme", "light")


async def test_a_shortcut_works_in_the_instant_that_the_table_appears(server, table, pages):
    gm = await pages.blank()
    await gm.add_init_script(
        """new MutationObserver((_, watcher) => {
            if (!document.getElementById("chat-box")) return;
            watcher.disconnect();
            document.body.dispatchEvent(
                new KeyboardEvent("keydown", { key: "c", code: "KeyC", bubbles: true }));
        }).observe(document, { childList: true, subtree: true })"""
    )
    await gm.goto(server.link(table))
    await expect(gm.get_by_label("Message")).to_be_focused()
