import asyncio
import re
import sys
from pathlib import Path

import pytest
from msgspec import json

from tests.support.server import ServerProcess
from untold_protocol.client import join
from untold_protocol.tactics import AutoTurn
from untold_server.demo import bot
from untold_server.demo.tables import OPENINGS, rematch, set_table
from untold_server.live.simulation.jobs import SeededChance
from untold_server.rules.table.state import HOST, PUBLIC
from untold_server.rules.table.telling import feed_for
from untold_server.rules.tactics.simulation import fight, outcome_of, prepared

STEPS = ("end_turn", "pass", "downgrade")


@pytest.fixture
async def demo(server):
    """Sets a game's demo table, and gives a client for one of its parts."""
    tasks = []

    async def take_part(game, part):
        table = await set_table(server.url, server.manager, game)
        created = {"table": table.id, "keys": {}}
        client = await server.join(created, table.bot_key)
        tasks.append(asyncio.create_task(bot.play(client, OPENINGS[game].fight, rematch, 0)))
        [key] = (key for name, key in table.keys.items() if name.startswith(part))
        return await server.join(created, key)

    yield take_part
    for task in tasks:
        assert task.cancel(), task.exception()


def legal(client):
    return [option for option in client.view["options"] if "refusal" not in option]


def encounter(client):
    return client.view.get("moment") or client.view.get("combat")


@pytest.mark.parametrize("game", OPENINGS)
async def test_the_bot_plays_both_sides_for_a_spectator_and_follows_a_result_with_a_rematch(
    server, demo, game
):
    watcher = await demo(game, "Watch")
    opening = len(watcher.feed)
    await watcher.until(lambda: not encounter(watcher) or encounter(watcher)["round"] > 1)
    assert any("sums" in item for item in watcher.feed[opening:])

    table = server.manager.table(watcher.table)
    cast = table.state.play.characters
    for who, character in cast.items():
        if character.side == "party":
            blow = {"type": "deal_damage", "character": who, "amount": 999}
            await table.run(HOST, table.referee.parse(json.encode(blow)), who)
    await watcher.until(lambda: any(item.get("mark", {}).get("outcome") for item in watcher.feed))
    await watcher.until(
        lambda: encounter(watcher) and cast.keys().isdisjoint(watcher.view["characters"])
    )
    assert len(table.state.play.characters) == len(cast)


@pytest.mark.parametrize("game", OPENINGS)
async def test_a_player_can_attack_at_once_and_the_bot_brings_the_round_back_to_them(demo, game):
    player = await demo(game, "Play")
    cast = player.view["characters"]
    assert any(cast[o["targets"][0]]["side"] == "foe" for o in legal(player) if o.get("targets"))

    def steps():
        return [o for o in legal(player) if o["command"]["type"] in STEPS]

    def over():
        return not encounter(player) or encounter(player)["round"] > 1

    while not over():
        await player.until(lambda: steps() or over())
        if not over():
            await player.send(steps()[0]["command"])


@pytest.mark.parametrize("game", OPENINGS)
async def test_with_a_gm_there_the_bot_plays_only_the_party(demo, game):
    gm = await demo(game, "Be the GM")
    foes = {who for who, character in gm.view["characters"].items() if character["side"] == "foe"}
    await gm.until(
        lambda: any(o.get("primary") and o["command"].get("character") in foes for o in legal(gm))
    )
    assert encounter(gm)["round"] == 1

    await gm.do(OPENINGS[game].fight.ends_with)
    await gm.until(lambda: "rematch" in gm.feed[-1]["text"])
    await gm.do("say", text="Rematch!")
    await gm.until(lambda: encounter(gm) and foes.isdisjoint(gm.view["characters"]))
    assert [
        gm.view["seats"][c["owner"]]["name"]
        for c in gm.view["characters"].values()
        if c.get("owner")
    ] == ["Guest"]


async def test_every_link_that_the_demo_prints_leads_to_a_table(tmp_path):
    with ServerProcess(tmp_path, command="demo") as server:
        server.wait_for("#host=")
        links = re.findall(r"#table=(\w+)&key=(\w+)", server.output)
        parts = []
        for table, key in links:
            async with join(server.url, table, key) as client:
                parts.append((client.view["game"], client.role))
        assert parts == [
            (game, role) for game in OPENINGS for role in ("player", "gm", "spectator")
        ]
        assert await asyncio.to_thread(server.stop) == 0


async def test_the_bot_in_the_manual_attacks(server, table):
    manual = (Path(__file__).parents[2] / "docs/bots.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    gm = await server.join(table)
    await gm.do("add_character", template="bandit")
    robin = await asyncio.create_subprocess_exec(
        sys.executable, "-c", example, server.link(table, "player")
    )
    try:
        await gm.until(lambda: len(gm.view["characters"]) == 2)
        await gm.do("begin_moment", kind="combat")
        await gm.until(lambda: gm.view["moment"]["phase"] == "gm")
        assert any("sums" in item for item in gm.feed)
    finally:
        robin.kill()
        await robin.wait()


@pytest.mark.parametrize("game", OPENINGS)
async def test_the_demos_fights_are_close(server, game):
    table = await set_table(server.url, server.manager, game)
    live = server.manager.table(table.id)
    state = prepared(live.referee, live.state, None, SeededChance(""))
    won = [
        fight(live.referee.game, state, SeededChance(str(n))).outcome == "won" for n in range(30)
    ]
    assert 10 <= sum(won) <= 27


async def test_the_demos_ghoul_shows_a_bane_an_answer_and_a_downgrade(server):
    table = await set_table(server.url, server.manager, "untold")
    live = server.manager.table(table.id)
    everyone = AutoTurn(tuple(live.state.play.characters))

    def told(seed):
        state, chance, lines = live.state, SeededChance(str(seed)), []
        while not outcome_of(live.referee.game.tactician, state):
            entry, state = live.referee.rule(state, HOST, everyone, chance, 0)
            lines += [item.text for item in feed_for(entry, PUBLIC)]
        return " ".join(lines)

    fights = [told(seed) for seed in range(10)]
    # The Bane lands in about half of all fights, and the rest come in nearly every one.
    least = {"Toa takes the Bane": 2, "Toa plays": 8, "Toa Downgrades": 8, "Boost": 8}
    for words, times in least.items():
        assert sum(words in each for each in fights) >= times, words
