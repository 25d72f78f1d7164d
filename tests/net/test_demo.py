import asyncio
import re
import sys
from pathlib import Path

import pytest

from tests.support.server import ServerProcess
from tests.support.table import MemoryTable
from untold_protocol.client import join
from untold_protocol.commands import RemoveCharacter
from untold_server.demo import bot
from untold_server.demo.tables import OPENINGS, set_table
from untold_server.rules.table.state import HOST

STEPS = ("end_turn", "pass", "downgrade")


@pytest.fixture
async def demo(server):
    """Sets a game's demo table, and gives a client for one of its parts."""
    tasks = []

    async def take_part(game, part):
        table = await set_table(server.url, server.manager, game)
        created = {"table": table.id, "keys": {}}
        client = await server.join(created, table.bot_key)
        tasks.append(asyncio.create_task(bot.play(client, OPENINGS[game].fight, pause_s=0)))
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
async def test_the_bot_plays_both_sides_for_a_spectator_and_ends_a_won_fight(server, demo, game):
    watcher = await demo(game, "Watch")
    opening = len(watcher.feed)
    await watcher.until(lambda: not encounter(watcher) or encounter(watcher)["round"] > 1)
    assert any("sums" in item for item in watcher.feed[opening:])

    table = server.manager.table(watcher.table)
    for who, character in table.state.play.characters.items():
        if character.side == "foe":
            await table.run(HOST, RemoveCharacter(who), who)
    await watcher.until(lambda: not encounter(watcher))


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


def test_the_bot_attacks_whoever_is_still_standing():
    attack = {"type": "act", "character": "wren"}
    view = {
        "seats": {},
        "characters": {
            "wren": {"side": "party", "vigor": 9},
            "fallen": {"side": "foe", "vigor": 0},
            "chief": {"side": "foe", "vigor": 9},
        },
        "options": [
            {"command": attack, "targets": ["fallen", "chief"]},
            {"command": {"type": "end_moment"}},
        ],
    }
    assert list(bot.Mind(view, {""}, OPENINGS["epoch"].fight).moves()) == [
        attack | {"target": "chief"}
    ]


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


def test_the_demos_ghoul_shows_a_bane_an_answer_and_a_downgrade():
    def fight(seed):
        table = MemoryTable("untold", seed)
        table.gm.do("add_character", template="toa", side="party")
        table.gm.do("add_character", template="ghoul")
        table.gm.do("begin_combat")
        while table.gm.view["combat"] and len(table.log) < 150:
            table.gm.send(next(bot.Mind(table.gm.view, {""}, OPENINGS["untold"].fight).moves()))
        return " ".join(item["text"] for item in table.spectator.feed)

    told = [fight(seed) for seed in range(6)]
    for words in ("Toa takes the Bane", "Toa passes", "Toa Downgrades"):
        assert sum(words in each for each in told) >= 3, words
