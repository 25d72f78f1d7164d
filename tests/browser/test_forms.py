"""Forms say their faults in place, and what is typed in them is not lost."""

from playwright.async_api import expect

from tests.maps.board import upload_map
from tests.maps.files import plain, saved
from tests.support.browser import assert_accessible, button, choose, open_tab, seated


async def test_a_field_says_its_own_fault_and_the_servers(server, pages):
    table = await server.create("untold")
    director, gm = await server.join(table), await pages.join(server.link(table))
    await director.do("add_character", template="ghoul")
    await open_tab(gm, "GM tools")
    amount = gm.get_by_label("Amount")
    for typed, fault in [
        ("-3", "Enter a whole number, 0 or more."),
        ("9999999", "Amount must be at most 1,000,000."),
        ("2.5", "Enter a whole number, 0 or more."),
        ("", "Enter a whole number, 0 or more."),
    ]:
        await amount.fill(typed)
        await button(gm, "Deal damage").click()
        await expect(gm.get_by_role("alert")).to_have_text(fault)
        await expect(amount).to_be_focused()
    await assert_accessible(gm)
    await amount.fill("2")
    await expect(gm.get_by_role("alert")).to_have_count(0)

    await button(gm, "Build a new deck").click()
    await gm.get_by_label("Name", exact=True).fill("Kai")
    await gm.get_by_label("Take Islander").check()
    await gm.go_back()
    await expect(gm.get_by_role("dialog")).to_have_count(0)
    await gm.reload()
    await open_tab(gm, "GM tools")
    await button(gm, "Build a new deck").click()
    await expect(gm.get_by_label("Name", exact=True)).to_have_value("Kai")
    await expect(gm.get_by_label("Take Islander")).to_be_checked()


async def test_a_co_gms_note_outlasts_a_reload_and_a_clash_but_not_their_role(
    server, table, director, pages
):
    page = await pages.join(server.link(table, "player"), "Cy")
    await director.until(lambda: len(director.view["seats"]) == 2)
    cy = list(director.view["seats"])[-1]
    await director.do("set_role", seat=cy, role="gm")
    note = await director.do("save_note", title="Idol", text="Gold.")

    async def edit():
        await open_tab(page, "Notes")
        await choose(page, "More for Idol", "Edit")

    await edit()
    await page.get_by_label("Text").fill("Cursed.")
    await director.do("save_note", note=note, title="Idol", text="Lead.")
    await page.reload()
    await seated(page)
    await edit()
    await expect(page.get_by_label("Text")).to_have_value("Cursed.")
    await expect(page.get_by_role("dialog")).to_contain_text("Lead.")
    await button(page, "Keep both").click()
    await director.until(lambda: len(director.view["notes"]) == 2)
    assert [each["text"] for each in director.view["notes"].values()] == ["Lead.", "Cursed."]

    await button(page, "More for Idol").first.click()
    await page.get_by_role("menuitem", name="Edit").click()
    await expect(page.get_by_label("Text")).to_have_value("Lead.")
    await director.do("set_role", seat=cy, role="player")
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_a_draft_is_kept_before_the_next_frame_which_a_reload_may_forestall(director, gm):
    await director.do("save_note", title="Idol", text="Gold.")
    await open_tab(gm, "Notes")
    await choose(gm, "More for Idol", "Edit")
    kept = await gm.get_by_label("Text").evaluate(
        """box => {
            box.value = "Cursed.";
            box.dispatchEvent(new Event("input", { bubbles: true }));
            return Object.values(sessionStorage).join();
        }"""
    )
    assert "Cursed." in kept


async def test_the_gm_is_warned_of_a_twin_and_of_a_blank_number(director, gm):
    await director.do("add_character", template="bandit-chief")
    await gm.keyboard.press("a")
    await button(gm, "Add Bandit chief").click()
    await expect(gm.get_by_role("dialog", name="Add Bandit chief again?")).to_be_visible()
    for left in (1, 0):
        await gm.go_back()
        await expect(gm.locator("dialog")).to_have_count(left)

    await choose(gm, "Table menu", "Homebrew")
    await open_tab(gm, "Creatures")
    await button(gm, "New creature").click()
    await gm.get_by_label("Name", exact=True).fill("bandit")
    await expect(gm.get_by_text("Another creature is called bandit")).to_be_visible()
    await gm.get_by_label("Vigor", exact=True).fill("")
    await button(gm, "Save creature").click()
    await expect(gm.get_by_role("alert")).to_contain_text("Enter a whole number")


async def test_on_a_phone_the_grid_a_clash_and_a_removal_say_what_they_do(
    server, table, director, pages
):
    ana = await server.join(table, "player", "Ana")
    await ana.do("add_character", template="wren")
    gm = await pages.join(server.link(table), phone=True)
    await choose(gm, "Table menu", "People")
    await choose(gm, "Ana: seat menu", "Remove from the table")
    await gm.get_by_label("Also remove Wren").check()
    await button(gm, "Remove").click()
    await director.until(lambda: len(director.view["seats"]) == 1)
    assert not director.view["characters"]
    await expect(gm.locator("dialog")).to_have_count(1)
    await gm.keyboard.press("Escape")

    await upload_map(gm, "Cave 12x8.png", saved(plain(600, 400)))
    across = gm.get_by_label("Squares across")
    for typed in ("999", ""):
        await across.fill(typed)
        await across.press("Enter")
        await expect(gm.get_by_role("alert")).to_contain_text("Enter a number from 1 to")
        await expect(gm.get_by_role("alert")).to_be_in_viewport(ratio=1)
        await expect(across).to_have_value(typed)
    await across.fill("6")
    await across.press("Enter")
    await director.until(
        lambda: [m["columns"] for m in director.view["atlas"]["maps"].values()] == [6]
    )

    await choose(gm, "Table menu", "Homebrew")
    await button(gm.get_by_role("list", name="Actions"), "Rally").click()
    await button(gm, "Edit").click()
    await gm.get_by_label("Name", exact=True).first.fill("Cheer")
    await director.do("save_content", content={"actions": {"rally": {"name": "Shout"}}})
    await button(gm, "Save action").click()
    await button(gm, "Keep both").click()
    await expect(gm.get_by_text("Cheer is saved.")).to_be_in_viewport(ratio=1)
    names = {each["name"] for each in (await server.join(table)).view["pack"]["actions"].values()}
    assert {"Cheer", "Shout"} <= names
