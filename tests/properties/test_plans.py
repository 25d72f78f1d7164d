"""Plans give away no secret number, and a plan that is priced as legal begins as priced."""

from contextlib import suppress

from msgspec import json

from tests.support.random_plans import random_plan
from tests.support.random_play import RandomPlay
from untold_server.rules.epoch import EPOCH
from untold_server.rules.epoch.action_events import ActionTaken
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.sight import sight_of


def in_combat(seed):
    play = RandomPlay("epoch", seed)
    for key, each in play.gm.view["characters"].items():
        if each.get("hidden") and play.random.random() < 0.7:
            play.gm.do("hide_character", character=key, hidden=False)
    play.gm.do("begin_moment", kind="combat", surprised=[])
    return play


def foreseen(play, sitter):
    """The answers to its questions about plans."""
    referee, state, viewer = play.table.referee, play.table.state, sitter.viewer
    sight = sight_of(state, viewer)
    tables = [(who, EPOCH.as_planned(state, sight, who)) for who in sorted(sight.controlled)]
    options = [referee.options_of(then, viewer, who) for who, then in tables]
    return json.encode([EPOCH.plan_odds(state, sight), options])


def test_a_secret_number_changes_no_byte_of_the_plans(seed):
    plain, other = in_combat(seed), in_combat(seed)
    random, priced = plain.random, 0
    foes = [key for key, each in plain.gm.view["characters"].items() if each["side"] == "foe"]
    for play in (plain, other):
        play.gm.do("change_settings", settings={"foes_look_hurt": False})
    for _ in range(30):
        numbers = {name: random.randint(1, 8) for name in ("ward", "vigor", "ap", "aid")}
        other.gm.do("edit_sheet", character=random.choice(foes), **numbers)
        with suppress(Refused):
            other.gm.send(
                random_plan(
                    other.gm.view
                    | {
                        "plans": {},
                        "characters": {c: other.gm.view["characters"][c] for c in foes},
                    },
                    random,
                )
            )
        planner = random.randrange(len(plain.players))
        command = random_plan(plain.players[planner].view, random)
        codes = [play.players[planner].tries(command["type"], **command) for play in (plain, other)]
        assert codes[0] == codes[1]
        for ours, theirs in zip(plain.table.sitters[1:], other.table.sitters[1:], strict=True):
            assert ours.frames == theirs.frames
            assert foreseen(plain, ours) == foreseen(other, theirs)
        priced += len(plain.table.spectator.view["plans"])
    assert priced > 20


def test_the_first_plan_begins_as_it_is_priced(seed):
    """With no random pack, because no price foresees a trigger."""
    play, checked = in_combat(4 * seed + seed % 2), 0
    for _ in range(40):
        player = play.random.choice(play.players)
        command = random_plan(player.view, play.random)
        player.tries(command["type"], **command)
        for who, plan in player.view["plans"].items():
            if plan["place"] == 1 and player.view["characters"][who].get("mine"):
                entry = play.table.decide(player.viewer, {"type": "run_plan", "character": who})
                first, events = plan["steps"][0], entry.events
                paid = [e.cost for e in events if isinstance(e, ActionTaken) and e.counted]
                assert paid[:1] == ([] if "refusal" in first else [first["ap"]])
                checked += 1
    assert checked > 8
