from playwright.async_api import expect

from tests.maps.board import seat_of
from tests.support.browser import assert_accessible, button, choose, feed, open_tab

RIDDLE = "<b>Ünder</b> the third stone 🗝"


def notes(page):
    return page.get_by_role("tabpanel", name="Notes")


async def test_a_note_is_private_until_shown_and_then_kept_in_a_list(gm, player, phone):
    for page in (gm, player, phone):
        await open_tab(page, "Notes")
    await button(gm, "New note").click()
    await gm.get_by_label("Title").fill("The key")
    await gm.get_by_label("Text", exact=True).fill(RIDDLE)
    await gm.keyboard.press("Escape")
    await button(gm, "New note").click()
    await expect(gm.get_by_label("Text", exact=True)).to_have_value(RIDDLE)
    await assert_accessible(gm)
    await button(gm, "Save note").click()
    await expect(notes(gm)).to_contain_text("Private")
    await expect(notes(phone)).to_contain_text("No notes yet")

    await button(gm, "Show The key").click()
    await gm.get_by_role("checkbox", name="Ben").check()
    await assert_accessible(gm)
    await button(gm, "Show note").click()
    await expect(notes(gm)).to_contain_text("Shown to Ben")
    await expect(notes(phone)).to_contain_text(RIDDLE)
    await expect(notes(player)).to_contain_text("No notes yet")
    await assert_accessible(phone)

    await choose(gm, "More for The key", "Delete")
    await button(gm, "Delete note").click()
    await expect(notes(phone)).to_contain_text("No notes yet")


async def test_the_feed_stays_at_its_end_when_a_handout_is_drawn_late(director, player):
    text = "\n\n".join(f"Verse {number}" for number in range(40))
    song = await director.do("save_note", title="A song", text=text)
    await director.do("show_note", note=song, seats=[await seat_of(director, "Ana")])
    await expect(feed(player).get_by_text("Verse 39")).to_be_in_viewport()


async def test_a_search_offers_the_gm_the_scenes_clues(director, gm, player):
    scene = {"name": "Cellar", "clues": [RIDDLE]}
    await director.do("save_content", content={"scenes": {"cellar": scene}})
    await director.do("add_scene", scene="cellar")
    ana = next(seat for seat, held in director.view["seats"].items() if held["name"] == "Ana")
    wren = await director.do("add_character", template="wren", owner=ana)
    await director.do("begin_moment", kind="exploration")
    await director.do("take_turn", character=wren)
    await director.do("act", character=wren, action="search", dice=[20])

    offer = gm.get_by_role("region", name="Clues to reveal")
    await expect(offer).to_contain_text("Wren has earned a clue")
    await assert_accessible(gm)
    await offer.get_by_role("button", name=f"Reveal A clue: {RIDDLE.split()[0]}").click()
    await button(gm, "Show note").click()
    await expect(offer).to_be_hidden()
    await open_tab(player, "Notes")
    await expect(notes(player)).to_contain_text(RIDDLE)
