"""Every option without a refusal is accepted, and the GM's alone always reach the next Round."""

from copy import copy

import pytest

from tests.support.random_play import RandomPlay, completed, open_options
from untold_server.rules.table.refusal import Refused

ONWARD = (
    *("decline", "downgrade", "pass", "roll_trial", "roll_initiative", "end_turn", "end_phase"),
    *("begin_moment", "begin_combat"),
)


def test_a_button_and_the_referee_agree(game, seed):
    play, accepted = RandomPlay(game, seed), 0
    for _ in range(80):
        play.step()
        for sitter in (play.gm, *play.players):
            for option in sitter.view["options"]:
                command = completed(option, sitter.view, play.random)
                if "refusal" in option:
                    assert option["refusal"]["message"]
                    with pytest.raises(Refused):
                        play.table.decide(sitter.viewer, command)
                else:
                    play.table.decide(sitter.viewer, command)
                    accepted += 1
    assert accepted > 300


def round_of(view):
    return (view.get("moment") or view.get("combat") or {}).get("round", 0)


def gm_alone(table):
    """A copy of the table to try things on."""
    trial = copy(table)
    trial.log, trial.entries, trial.sitters, trial._sent = [], [], [], table._sent.copy()
    return trial.sit(table.gm.seat)


def test_the_gm_alone_can_always_reach_the_next_round(game, seed):
    play = RandomPlay(game, seed)
    for _ in range(15):
        gm = gm_alone(play.play(12))
        began = round_of(gm.view)
        for _ in range(80):
            if round_of(gm.view) > began:
                break
            offered = {each["command"]["type"]: each for each in open_options(gm)}
            onward = [offered[kind] for kind in ONWARD if kind in offered]
            if not onward:
                # With nobody left to fight there is no next Round, and the way on is out.
                assert not gm.view["combat"]["order"]
                assert "end_combat" in offered
                break
            gm.send(completed(onward[0], gm.view, play.random))
        else:
            pytest.fail(f"stuck in Round {began}")
