"""The questions that a page asks while a Turn is drafted."""

import pytest

from untold_protocol.client import Refused


async def test_questions_about_the_next_step_go_by_the_plans(server, table):
    gm, ana = await server.join(table), await server.join(table, "player", "Ana")
    wren = await ana.do("add_character", template="wren")
    bandit = await gm.do("add_character", template="bandit")
    lurker = await gm.do("add_character", template="bandit", hidden=True)
    field = await gm.do("add_map", name="Field", columns=20, rows=5)
    await gm.do("add_wall", map=field, to=[3, 1], **{"from": [3, 0]})
    await gm.do("set_vision", map=field, on=True)
    await gm.do("show_map", map=field)
    for character, at in ((wren, [0, 2]), (bandit, [5, 2]), (lurker, [4, 3])):
        await gm.do("place", character=character, map=field, at=at)

    async def planned(kind, by=ana, who=wren, **fields):
        return await by.ask("as_planned", character=who, query={"type": kind, **fields})

    async def refusal(*args, **fields):
        with pytest.raises(Refused) as caught:
            await planned(*args, **fields)
        return caught.value.code

    assert await refusal("options", character=wren) == "no_moment"
    await gm.do("begin_moment", kind="combat", surprised=[])
    move = {"type": "act", "character": wren, "action": "move", "to": [4, 2]}
    shove = {"type": "act", "character": wren, "action": "shove", "target": bandit}
    assert (await planned("rehearse", command=shove))["refusal"]["code"] == "out_of_range"
    await ana.do("plan", character=wren, steps=[move])

    assert await planned("rehearse", command=shove) == {}
    assert await planned("rehearse", command=move | {"to": [8, 2]}) == {}
    options = (await planned("options", character=wren))["options"]
    by_action = {each["command"].get("action"): each for each in options}
    assert (by_action["move"]["ap"], by_action["shove"]["targets"]) == (2, [bandit])
    assert (await planned("route", character=wren, to=[8, 2], reach_ft=20))["path"][0] == [4, 2]
    assert (await planned("odds", gm, command=shove))["odds"] == {bandit: 0.5}
    assert (await planned("odds", command=shove))["odds"] == {}
    assert list((await ana.ask("plan_odds"))["plans"]) == [wren]

    assert await refusal("options", who=bandit, character=bandit) == "forbidden"
    assert await refusal("options", who=lurker, character=lurker) == "not_found"
    assert await refusal("view_as", gm) == "bad_message"
    assert ana.view["characters"][wren]["at"] == [0, 2]
