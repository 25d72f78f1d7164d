from playwright.async_api import expect

from tests.support.browser import assert_accessible, button, feed, open_tab, say


async def open_tray(page):
    await button(page, "Dice tray").click()
    return page.get_by_role("dialog", name="Dice tray")


async def test_the_gm_builds_a_roll_and_enters_real_dice(gm, player):
    tray = await open_tray(gm)
    for name in ["Add a d20", "Add 1", "Add 1", "Add a d6", "Add a d6", "Best of 2"]:
        await button(tray, name).click()
    await expect(tray.get_by_label("Roll", exact=True)).to_have_value("2d20kh1 + 2d6 + 2")
    await tray.get_by_label("What for").fill("Leap")
    await tray.get_by_label("Real dice").fill("4 17 7 1")
    await button(tray, "Enter the roll").click()
    await expect(tray.get_by_role("alert")).to_contain_text("cannot show 7")
    await assert_accessible(gm)
    await tray.get_by_label("Real dice").fill("4, 17, 6, 1")
    await button(tray, "Enter the roll").click()
    await expect(feed(player)).to_contain_text("(Leap): 26")

    tray = await open_tray(gm)
    await tray.get_by_label("Roll", exact=True).fill("4dF")
    await tray.get_by_label("Real dice").fill("- -1 0 +")
    await button(tray, "Enter the roll").click()
    await expect(feed(player)).to_contain_text("4dF: -1")


async def test_a_refusal_points_at_the_spot_and_a_blind_roll_is_the_gms_alone(gm, phone, spectator):
    await open_tab(phone, "Feed")
    tray = await open_tray(phone)
    box = tray.get_by_label("Roll", exact=True)
    await box.fill("1d20r1")
    await box.press("Enter")
    await expect(tray.get_by_role("alert")).to_contain_text("ro1")
    assert await box.evaluate("box => [box.value, box.selectionStart]") == ["1d20r1", 4]
    await assert_accessible(phone)

    await box.fill("1d1+4320")
    await tray.get_by_label("Who sees it").select_option("blind")
    await box.press("Enter")
    await expect(feed(gm)).to_contain_text("4321")
    await say(gm, "Noted.")
    for page in (phone, spectator):
        await expect(feed(page)).to_contain_text("Noted.")
        await expect(feed(page)).not_to_contain_text("4321")
