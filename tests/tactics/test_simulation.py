import asyncio

import psutil
import pytest

from tests.support.random_play import RandomPlay
from tests.support.server import open_server
from tests.tactics.arena import Arena
from untold_protocol import limits
from untold_protocol.client import Refused
from untold_server.live.simulation.jobs import SeededChance
from untold_server.rules.table import refusal
from untold_server.rules.tactics.simulation import fight, prepared


def fights(table, runs=3, scene=None):
    state = prepared(table.referee, table.state, scene, SeededChance("setting"))
    return [fight(table.referee.game, state, SeededChance(str(run))) for run in range(runs)]


@pytest.mark.parametrize("game", ["epoch", "untold"])
def test_a_fight_is_played_out_from_wherever_random_play_has_got_to(game):
    decided = 0
    for seed in range(4):
        play = RandomPlay(game, seed, meddles=0.1)
        for _ in range(3):
            try:
                [result] = fights(play.play(12), runs=1)
            except refusal.Refused as refused:
                assert refused.code in ("no_fight", "prompt_open")  # noqa: PT017
            else:
                decided += result.outcome != "drawn"
    assert decided >= 8


@pytest.mark.parametrize(
    ("game", "hero", "foe"), [("epoch", "hadrik", "granary-rat"), ("untold", "toa", "ghost-crab")]
)
def test_a_foe_in_fog_behind_a_door_is_found_and_one_behind_a_wall_is_not(game, hero, foe):
    for kind, outcome, longest in (("door", "won", 12), ("wall", "drawn", limits.SIMULATED_ROUNDS)):
        yard = Arena(game, mapped=True)
        yard.hero(hero, [2, 9])
        yard.wall([8, 2], [8, 12])
        yard.wall([8, 0], [8, 2], kind)
        yard.add(foe, [10, 10])
        yard.gm.do("fog", map=yard.map, on=True, **{"from": [9, 0], "to": [19, 11]})
        [result] = fights(yard.table, runs=1)
        assert (result.outcome, result.rounds <= longest) == (outcome, True)


def workers():
    children = psutil.Process().children()
    return [each for each in children if each.is_running() and "simulation" in str(each.cmdline())]


async def test_a_gm_tries_a_scene_and_the_table_is_none_the_wiser(tmp_path):
    async with open_server(tmp_path) as server:
        table = await server.create("epoch")
        gm, watcher = await server.join(table), await server.join(table, "spectator")
        with pytest.raises(Refused, match="None of the party"):
            await gm.ask("simulate", runs=1, scene="the-den")
        for hero in ("wren", "hadrik", "ismay", "corvin"):
            await gm.do("add_character", template=hero, side="party")
        await watcher.until(lambda: len(watcher.view["characters"]) == 4)
        for asker, fields, code in (
            (gm, {"runs": 1}, "no_fight"),
            (gm, {"runs": 1, "scene": "nowhere"}, "not_found"),
            (gm, {"runs": limits.SIMULATED_RUNS + 1}, "bad_message"),
            (watcher, {"runs": 1, "scene": "the-den"}, "forbidden"),
        ):
            with pytest.raises(Refused, match=code):
                await asker.ask("simulate", **fields)
        with pytest.raises(Refused, match="forbidden"):
            await watcher.ask("propose_turns")

        log, heard = server.manager.table(table["table"]).log, []
        head, watcher.on_frame = log.head, heard.append
        first, again = [await gm.ask("simulate", runs=12, seed=7, scene="the-den") for _ in "12"]
        assert first == again
        assert 0 < first["party_wins"] < first["runs"] == 12
        assert sum(each["rounds"] * each["runs"] for each in first["lengths"]) == pytest.approx(
            12 * first["rounds"]
        )
        [chief] = (each for each in first["fallers"] if each["name"] == "Bandit chief")
        assert chief["falls"] >= first["party_wins"]
        assert log.head == head
        assert {frame["type"] for frame in heard} <= {"heartbeat", "presence"}

        del gm.latest["simulated"]
        long = asyncio.create_task(gm.ask("simulate", runs=limits.SIMULATED_RUNS, scene="the-den"))
        await gm.until(lambda: "simulated" in gm.latest)
        assert len(workers()) == 1
        await gm.do("say", text="Play goes on meanwhile.")
        await gm.ask("stop_simulating")
        assert 0 < (await long)["runs"] < limits.SIMULATED_RUNS
        assert workers() == []
