"""The chat box and the feed."""

from playwright.async_api import expect

from tests.support.browser import button, feed, open_tab, say


async def test_each_slash_command_reaches_only_those_it_is_for(gm, player, phone):
    await open_tab(phone, "Feed")
    await player.get_by_label("Message").fill("/w ben <i>psst</i>")
    await expect(player.get_by_text("Whisper to Ben. GMs can read every whisper.")).to_be_visible()
    await say(player, "/w ben <i>psst</i>")
    await say(player, "/w GM aside")
    await say(player, "/GMroll 1d1+10")
    await say(player, "/blindroll 1d1+20")
    await say(player, "/r 1d1+30")

    for page in (gm, player, phone):
        await expect(feed(page)).to_contain_text("Ana rolls 1d1+30: 31")
    told = ("Ana to Ben: <i>psst</i>", "aside", "for the GM: 11", "blind: 21")
    for page, expected in ((gm, told), (player, told[:3]), (phone, told[:1])):
        shown = await feed(page).inner_text()
        assert tuple(words for words in told if words in shown) == expected


async def test_refused_text_stays_and_the_fault_is_pointed_at(player):
    box = player.get_by_label("Message")
    await box.fill("/roll  2d6 + $")
    await box.press("Enter")
    await expect(player.get_by_role("alert").locator("mark")).to_have_text("$")
    await expect(box).to_have_value("/roll  2d6 + $")
    assert await box.evaluate("box => box.selectionStart") == len("/roll  2d6 + ")

    for line, words in (("/dance", "There is no /dance"), ("/w Zed hi", "who it is for")):
        await box.fill(line)
        await box.press("Enter")
        await expect(player.get_by_role("alert")).to_contain_text(words)
        await expect(box).to_have_value(line)


async def test_a_whisper_is_never_sent_to_a_guess(director, player):
    await director.do("add_seat", name="Sam Reed")
    await director.do("add_seat", name="Sam Vale")
    await expect(feed(player)).to_contain_text("Sam Vale joins")
    await player.get_by_label("Message").fill("/w Sam hello")
    await player.get_by_label("Message").press("Enter")
    await expect(player.get_by_role("alert")).to_contain_text("That fits more than one seat")
    await say(player, "/w sam vale hello")
    await expect(feed(player)).to_contain_text("Ana to Sam Vale: hello")


async def test_a_roll_shows_every_die_and_opens_to_its_sum(director, player):
    await director.do("roll", expression="4d6kh3+2", dice=[6, 1, 4, 3])
    roll = feed(player).get_by_role("listitem").last
    await expect(roll.get_by_role("img")).to_have_text(["6", "1", "4", "3"])
    dropped = roll.get_by_role("img", name="d6: 1, dropped")
    await expect(dropped).to_have_css("text-decoration-line", "line-through")
    await expect(roll).to_contain_text("Real dice")
    await roll.locator("summary").click()
    await expect(roll.get_by_role("definition")).to_have_text(["13", "+2"])


async def test_the_feed_pages_back_to_the_first_day_and_stays_small(server, table, director, pages):
    for number in range(400):
        await director.do("say", text=f"Line {number}.")
    page = await pages.join(server.link(table))
    items, earlier = feed(page).get_by_role("listitem"), button(page, "Show earlier")
    await expect(items.last).to_be_in_viewport()

    while await earlier.count():
        top = await items.first.inner_text()
        await earlier.click()
        await expect(items.first).not_to_have_text(top)
        await expect(feed(page).get_by_text(top.split(": ")[1], exact=True)).to_be_in_viewport()
        assert await items.count() <= 180
    await expect(items.first).to_contain_text("opens the table")

    await button(page, "Latest").click()
    await expect(feed(page).get_by_text("Line 399.")).to_be_in_viewport()


async def test_drafts_focus_and_scroll_stay_while_others_act(director, player):
    for number in range(50):
        await director.do("say", text=f"Line {number}.")
    await expect(feed(player).get_by_text("Line 49.")).to_be_in_viewport()
    await feed(player).get_by_text("Line 3.").scroll_into_view_if_needed()
    await expect(button(player, "Latest")).to_be_visible()
    box = player.get_by_label("Message")
    await box.fill("I was about to")

    await director.do("add_character", template="bandit", name="Grub")
    await expect(feed(player)).to_contain_text("Grub enters")
    await expect(box).to_be_focused()
    await expect(box).to_have_value("I was about to")
    await expect(feed(player).get_by_text("Line 3.")).to_be_in_viewport()


async def test_a_phone_counts_the_talk_that_it_has_not_shown(director, phone):
    await director.do("say", text="Anyone there?")
    await expect(phone.get_by_role("tab", name="Feed 1 unread")).to_be_visible()
    await open_tab(phone, "Feed")
    await expect(phone.get_by_role("tab", name="Feed", exact=True)).to_be_visible()
