from tests.support.server import open_server


async def attack_with_a_countdown(gm, seconds):
    await gm.do("change_settings", settings={"countdown_s": seconds})
    await gm.do("add_character", template="toa", side="party")
    ghoul = await gm.do("add_character", template="ghoul")
    [attack, *_] = (
        option
        for option in gm.view["options"]
        if option.get("targets") == [ghoul] and "refusal" not in option
    )
    await gm.send(attack["command"] | {"target": ghoul})
    assert awaits_an_answer(gm)


def awaits_an_answer(client):
    return any(option["command"]["type"] == "pass" for option in client.view["options"])


async def test_a_countdown_runs_out_once_however_many_nodes_watch_it(nodes):
    table = await nodes[0].create("untold")
    gm, elsewhere = [await node.join(table) for node in nodes]
    await attack_with_a_countdown(gm, 1)
    store = nodes[0].manager.store

    await gm.until(lambda: not awaits_an_answer(gm))
    await elsewhere.do("say", text="Time!")
    authors = [b'"command_id"' in entry.data for entry in await store.read(table["table"], 2)]
    assert authors.count(False) == 1


async def test_a_countdown_outlives_the_server(tmp_path):
    async with open_server(tmp_path) as server:
        table = await server.create("untold")
        await attack_with_a_countdown(await server.join(table), 1)
    async with open_server(tmp_path) as server:
        gm = await server.join(table)
        await gm.until(lambda: not awaits_an_answer(gm))
        assert any("sums" in item for item in gm.feed)
