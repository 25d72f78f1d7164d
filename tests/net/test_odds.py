import pytest

from untold_protocol.client import Refused


async def test_without_the_ward_a_player_gets_the_range_and_what_they_have_seen(server, table):
    gm, ana = await server.join(table), await server.join(table, "player")
    wren = await ana.do("add_character", template="wren")
    chief = await gm.do("add_character", template="bandit-chief")
    await gm.do("edit_sheet", character=chief, ward=15)
    await gm.do("begin_moment", kind="combat")
    attack = {"type": "act", "character": wren, "action": "attack"}
    bonus = (await gm.ask("odds", command=attack))["roll"]["low"] - 1
    await ana.do("take_turn", character=wren)
    for face in (2, 19):
        await gm.do("act", character=wren, action="attack", target=chief, dice=[face, 1], free=True)
    await ana.do("say", text="What are my chances?")

    known, guessed = [await each.ask("odds", command=attack) for each in (gm, ana)]
    assert known["odds"] == {chief: pytest.approx((6 + bonus) / 20)}
    assert guessed["odds"] == {}
    assert guessed["roll"] == {"low": 1 + bonus, "high": 20 + bonus}
    assert guessed["unknown"] == {chief: {"hit": [19 + bonus], "missed": [2 + bonus]}}

    await gm.do("change_settings", settings={"open_numbers": True})
    await ana.do("say", text="And now?")
    assert await ana.ask("odds", command=attack) == known


async def test_odds_are_asked_only_of_ones_own_and_only_on_the_seen(server, table):
    gm, ana = await server.join(table), await server.join(table, "player")
    bandit = await gm.do("add_character", template="bandit")
    lurker = await gm.do("add_character", template="bandit", hidden=True)
    wren = await ana.do("add_character", template="wren")
    attack = {"type": "act", "character": wren, "action": "attack"}
    for command, code in (
        (attack | {"character": bandit}, "forbidden"),
        (attack | {"character": lurker}, "not_found"),
        (attack | {"target": lurker}, "not_found"),
        (attack | {"action": "no-such"}, "not_found"),
        ({"type": "act"}, "bad_message"),
    ):
        with pytest.raises(Refused) as refused:
            await ana.ask("odds", command=command)
        assert refused.value.code == code
    assert list((await ana.ask("odds", command=attack))["unknown"]) == [bandit]
