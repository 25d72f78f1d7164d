"""Prompts on a real server."""

from tests.support.server import ServerProcess, open_server


async def attack_toa(gm):
    toa = await gm.do("add_character", template="toa", side="party")
    ghoul = await gm.do("add_character", template="ghoul")
    claws = {"card": "piercing-claws-2", "boost": 3, "dice": [11, 10]}
    await gm.do("play_card", character=ghoul, target=toa, **claws)
    return toa


async def test_a_killed_server_comes_back_with_the_same_prompt(tmp_path):
    with ServerProcess(tmp_path) as server:
        table = await server.create("untold")
        gm = await server.client(table).open()
        toa, before = await attack_toa(gm), gm.view
        await gm.close()
        server.kill()
        server.start()
        gm = await server.client(table).open()
        assert gm.view == before
        await gm.do("play_card", character=toa, card="shrug-it-off-2")
        assert gm.view["characters"][toa]["up"] == 43
        await gm.close()


async def test_the_countdown_passes_for_an_absent_player(tmp_path):
    async with open_server(tmp_path) as server:
        gm = await server.join(await server.create("untold"))
        await gm.do("change_settings", settings={"countdown_s": 1})
        toa = await attack_toa(gm)
        await gm.until(lambda: not gm.view["waiting"])
        assert gm.view["characters"][toa]["up"] == 40


async def test_a_rehearsed_command_is_judged_and_changes_nothing(tmp_path):
    async with open_server(tmp_path) as server:
        table = await server.create("untold")
        ana, watcher = (
            await server.join(table, "player", "Ana"),
            await server.join(table, "spectator"),
        )
        build = {"type": "build_character", "name": "Kai", "cards": ["islander"]}
        assert "refusal" not in await ana.ask("rehearse", command=build)
        for asker, command, code in (
            (ana, build | {"cards": []}, "illegal_deck"),
            (ana, {"type": "nonsense"}, "bad_message"),
            (watcher, build, "forbidden"),
        ):
            assert (await asker.ask("rehearse", command=command))["refusal"]["code"] == code
        assert not (await server.join(table)).view["characters"]
