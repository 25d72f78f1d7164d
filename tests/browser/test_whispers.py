"""A whisper reaches the one seat that it is meant for, and View as shows no more than they see."""

from playwright.async_api import expect

from tests.support.browser import button, choose, feed, say, seated


async def test_a_whisper_goes_where_it_is_meant_however_it_is_typed(
    server, table, director, player
):
    chris, chris_a, zoe, avi = [
        await server.join(table, "player", name)
        for name in ("Chris", "Chris A", "Zoe\u0308", "אבי")
    ]
    box = player.get_by_role("textbox", name="Message")
    await choose(player, "Table menu", "People")
    await choose(player, "Chris: seat menu", "Whisper")
    await say(player, "a voice tells you")

    await box.fill("/w Chris a second voice")
    await box.press("Enter")
    await button(player, "Chris A").click()
    await expect(box).to_have_value("")
    await say(player, "\uff0f\uff57\u3000Chris\u3000wide")
    await say(player, "/ w Zo\u00eb spaced")

    await box.fill("half a line")
    await box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    await say(player, "The end")
    for seat, heard in [
        (chris, ["a voice tells you", "wide"]),
        (chris_a, ["second voice"]),
        (zoe, ["spaced"]),
        (avi, []),
    ]:
        await seat.until(lambda seat=seat: seat.feed[-1].get("said") == "The end")
        assert [item["said"] for item in seat.feed if "said" in item] == [*heard, "The end"]

    await avi.do("roll", expression="1d8[אש]+2")
    await expect(feed(player).get_by_role("listitem").last.locator("p bdi")).to_have_text(
        ["אבי", "אש"]
    )


async def test_view_as_covers_history_and_older_pages(server, table, director, pages):
    bo = await server.join(table, "player", "Bo")
    await director.do("say", text="A plot", to=director.seat)
    for line in range(110):
        await director.do("say", text=f"Line {line}.", to=bo.seat)
    gm = await pages.join(server.link(table))
    await choose(gm, "Table menu", "People")
    await choose(gm, "Bo: seat menu", "View as")
    await expect(gm.get_by_text("This is all that they see")).to_be_visible()
    await button(gm, "Show earlier").click()
    await expect(feed(gm)).to_contain_text("Bo joins the table")
    await expect(feed(gm)).not_to_contain_text("A plot")

    await choose(gm, "Table menu", "History")
    await expect(gm.get_by_role("dialog")).to_contain_text("Line 109.")
    await expect(gm.get_by_role("dialog")).not_to_contain_text("A plot")
    await button(gm, "Replay this evening").click()
    await expect(gm.get_by_role("dialog")).to_have_count(0)
    await expect(gm.get_by_label("Seen by")).to_have_value(bo.seat)
    await button(gm, "Step forward").focus()
    await gm.keyboard.press("Escape")
    await seated(gm)

    await button(gm, "Show earlier").click()
    await say(gm, "Back to now")
    await expect(feed(gm).get_by_text("Back to now")).to_be_in_viewport()
