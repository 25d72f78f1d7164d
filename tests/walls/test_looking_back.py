"""Replay, recap and a delayed spectator know no more of a floor plan than the party did."""

from tests.maps.board import seat_of


async def test_history_and_the_delay_keep_a_floor_plan_secret(server):
    table = await server.create("epoch")
    gm, ana = await server.join(table), await server.join(table, "player", name="Ana")
    key = await gm.do("add_map", name="Keep", columns=12, rows=8)

    async def wall(start, end, kind="wall"):
        return await gm.do("add_wall", map=key, to=end, kind=kind, **{"from": start})

    await wall([6, 0], [6, 8])
    door = await wall([6, 3], [6, 4], "door")
    await gm.do("set_vision", map=key, on=True)
    hero = await gm.do("add_character", template="wren", owner=await seat_of(gm, "Ana"))
    await gm.do("show_map", map=key, bring_party=True, at=[2, 3])

    async def looking_back():
        answers = [await ana.ask(kind) for kind in ("replay", "recap", "recap_totals")]
        steps = [await ana.ask("replay", step=n + 1) for n in range(answers[0]["steps"])]
        return answers, steps, await ana.ask("reach", character=hero, reach_ft=60)

    before = await looking_back()
    await gm.do("set_door", map=key, wall=await wall([8, 1], [9, 1], "door"), open=True)
    await wall([6, 5], [6, 6], "secret_door")
    bandit = await gm.do("add_character", template="bandit", offstage=True)
    await gm.do("place", character=bandit, map=key, at=[9, 3])
    await gm.do("act", character=bandit, action="move", to=[8, 3])
    assert await looking_back() == before

    await gm.do("change_settings", settings={"spectator_delay_s": 600})
    await gm.do("set_door", map=key, wall=door, open=True)
    await ana.until(lambda: bandit in ana.view["characters"])
    watcher = await server.join(table, "spectator")
    for view in (watcher.view, (await watcher.ask("replay"))["view"]):
        assert bandit not in view["characters"]
        assert all(chart["fog"] == ["fc0"] * 8 for chart in view["atlas"]["maps"].values())
