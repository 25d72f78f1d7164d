import pytest
from playwright.async_api import expect

from tests.support.browser import actions, button, card, feed
from untold_protocol.limits import LISTED_CAST


@pytest.mark.parametrize(
    ("game", "template", "move", "told"),
    [("epoch", "wren", "Look around", "Last looks"), ("untold", "toa", "Club", "Last attacks")],
)
async def test_the_gm_plays_any_of_a_large_cast(director, gm, game, template, move, told):
    for number in range(LISTED_CAST):
        await director.do("add_character", template=template, name=f"No. {number}", side="foe")
    await director.do("add_character", template=template, name="Last", side="party")
    await button(card(gm, "Last"), "Last").click()
    await actions(gm).get_by_role("button", name=move).first.click()
    if game == "untold":
        await gm.locator(".menu-item", has_text="No. 0").click()
    await expect(feed(gm)).to_contain_text(told)
