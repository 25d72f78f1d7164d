"""The camera keeps what matters in sight on a small screen."""

from playwright.async_api import expect

from tests.maps.board import area, seat_of, token
from tests.support.browser import actions, assert_accessible, button


async def face_off(director, *, wren_at, bandit_at):
    field = await director.do("add_map", name="Field", columns=24, rows=18)
    wren = await director.do("add_character", template="wren", owner=await seat_of(director, "Ben"))
    bandit = await director.do("add_character", template="bandit")
    await director.do("place", character=wren, map=field, at=wren_at)
    await director.do("place", character=bandit, map=field, at=bandit_at)
    await director.do("show_map", map=field)


async def test_a_phone_draws_back_to_show_the_nearest_foe(director, phone):
    await face_off(director, wren_at=[8, 8], bandit_at=[17, 8])
    for name in ("Wren", "Bandit"):
        await expect(token(phone, name)).to_be_in_viewport(ratio=1)


async def test_a_map_that_loses_height_keeps_the_creature_whose_turn_it_is(director, gm, phone):
    await face_off(director, wren_at=[8, 2], bandit_at=[9, 13])
    await director.do("begin_moment", kind="combat")
    await button(gm, "End the Player Phase").click()
    await gm.get_by_role("button", name="Bandit goes").click()
    await expect(button(gm, "End Turn")).to_be_visible()
    await expect(token(gm, "Bandit")).to_be_in_viewport(ratio=1)
    await gm.set_viewport_size({"width": gm.viewport_size["width"], "height": 640})
    await expect(token(gm, "Bandit")).to_be_in_viewport(ratio=1)


async def test_a_phone_on_its_side_has_the_moves_beside_the_map(director, phone):
    await phone.set_viewport_size({"width": 740, "height": 360})
    await face_off(director, wren_at=[8, 8], bandit_at=[9, 8])
    await director.do("begin_moment", kind="combat")
    await actions(phone).get_by_role("button", name="go").first.tap()
    await expect(button(phone, "End Turn")).to_be_in_viewport(ratio=1)
    await assert_accessible(phone)
    await actions(phone).get_by_role("button").last.scroll_into_view_if_needed()
    await expect(token(phone, "Wren")).to_be_in_viewport(ratio=1)


async def test_choosing_an_action_draws_back_to_show_every_target(director, phone):
    await face_off(director, wren_at=[8, 8], bandit_at=[9, 8])
    far = await director.do("add_character", template="bandit", name="Archer")
    await director.do(
        "place", character=far, map=next(iter(director.view["atlas"]["maps"])), at=[17, 8]
    )
    await director.do("begin_moment", kind="combat")
    await button(phone, "I'll go").tap()
    await expect(token(phone, "Archer", "R9")).to_be_attached()
    await expect(token(phone, "Archer")).not_to_be_in_viewport()
    await actions(phone).get_by_role("button", name="Attack Bow").first.tap()
    for name in ("Wren", "Archer"):
        await expect(token(phone, name)).to_be_in_viewport(ratio=1)


async def test_aiming_on_a_phone_brings_back_the_map_and_leaves_it_uncovered(director, phone):
    await face_off(director, wren_at=[8, 8], bandit_at=[9, 10])
    await director.do("begin_moment", kind="combat")
    await button(phone, "I'll go").tap()
    await expect(button(phone, "End Turn")).to_be_visible()
    await (
        actions(phone)
        .get_by_role("button", name="Attack Bow")
        .first.evaluate("tile => tile.scrollIntoView({ block: 'start' })")
    )
    await expect(token(phone, "Bandit")).not_to_be_in_viewport()
    await actions(phone).get_by_role("button", name="Attack Bow").first.tap()
    await expect(token(phone, "Bandit")).to_be_in_viewport(ratio=1)
    board, choices = (
        await area(phone).bounding_box(),
        await phone.get_by_role("dialog").bounding_box(),
    )
    assert board["y"] + board["height"] <= choices["y"]
    await assert_accessible(phone)
    await token(phone, "Bandit").tap()
    await expect(actions(phone)).to_contain_text("2 AP left")
