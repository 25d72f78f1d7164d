from random import Random

import pytest

from tests.support.random_play import RandomPlay
from tests.support.table import as_json
from tests.tactics.arena import Arena
from untold_protocol.tactics import ProposeTurns
from untold_server.rules.tactics.proposals import propose


@pytest.fixture
def den():
    den = Arena("epoch")
    den.wren, den.hadrik = den.hero("wren"), den.hero("hadrik")
    den.bandits = [den.add("bandit") for _ in range(3)]
    den.gm_phase()
    yield den
    den.table.check_replay()


def test_a_group_attacks_whom_it_is_told_in_one_step_of_undo(den):
    before = den.table.state.play
    told = den.auto(*den.bandits, target=den.hadrik, dice=[1] * 6)
    assert (told.count("Attack ("), "Wren" in told) == (6, False)
    assert den.gm.view["moment"]["waiting"] == []
    assert den.gm.view["undo"]["label"] == "The tactician plays 3 turns."
    den.gm.do("undo")
    assert den.table.state.play == before
    assert not den.ana.knows("tactician")


def test_the_proposal_can_be_changed_for_each_and_is_played_as_shown(den):
    first, second, third = den.bandits
    orders = {first: {"target": den.hadrik, "use": "shove"}, second: {"passes": True}}
    proposal = den.proposal(characters=[first, second], orders=orders)
    assert proposal["idle"] == [third]
    assert proposal["turns"][0]["powers"]["shove"] == "Shove"
    den.gm.send(proposal["command"])
    told = " ".join(item["text"] for item in den.gm.feed)
    assert ("uses Shove on Hadrik" in told, "uses Attack" in told) == (True, False)
    assert den.gm.view["moment"]["waiting"] == [third]
    assert den.gm.refusal("auto_turn", **without_type(proposal["command"])).code == "stale"


def without_type(command):
    return {key: value for key, value in command.items() if key != "type"}


def test_each_refusal_says_why_and_the_gm_can_waive_the_order(den):
    first, second, _ = den.bandits
    assert den.ana.tries("auto_turn", characters=[den.wren]) == "forbidden"
    assert den.gm.tries("auto_turn", characters=["nobody"]) == "not_found"
    assert den.gm.tries("auto_turn", characters=[first], target="nobody") == "not_found"
    assert den.gm.tries("auto_turn", characters=[first], dice=[21]) == "bad_dice"
    den.gm.do("take_turn", character=second)
    assert "is up, and is not among them" in den.gm.refusal("auto_turn", characters=[first]).message
    den.auto(second, dice=[1, 1])
    assert den.gm.tries("auto_turn", characters=[second]) == "not_your_turn"
    assert "uses Attack" in den.auto(second, waive=True)


def test_it_stops_at_a_players_reaction_and_takes_a_creatures_own(den):
    den.gm.do("award", character=den.hadrik, kind="features", id="shield-sworn")
    den.auto(*den.bandits, target=den.wren)
    [react] = (o["command"] for o in den.ana.view["options"] if o["command"]["type"] == "react")
    assert den.gm.view["moment"]["turn"] == den.bandits[0]
    assert den.gm.tries("auto_turn", characters=den.bandits) == "prompt_open"
    den.ana.send(react)
    den.auto(*den.bandits, target=den.hadrik, dice=[1] * 5)
    assert den.gm.view["moment"]["waiting"] == []

    den.add("barrow-duellist")
    den.gm.do("end_phase")
    duellist = list(den.gm.view["characters"])[-1]
    assert "reacts with Answering Blade" in den.auto(den.hadrik, target=duellist, dice=[1] * 3)


def test_creatures_in_another_room_are_left_out_unless_named():
    yard = Arena("epoch", mapped=True)
    yard.hero("wren", [2, 5])
    yard.wall([8, 0], [8, 11])
    near, far = yard.add("bandit", [5, 5]), yard.add("bandit", [15, 2], offstage=True)
    yard.gm.do("stage_character", character=far, on=True)
    yard.gm_phase()
    proposal = yard.proposal()
    assert (proposal["command"]["characters"], proposal["idle"]) == ([near], [far])
    assert yard.says(far)[0].startswith("Headlong")


SECRETS = {
    "epoch": lambda who, n: {"type": "edit_sheet", "character": who, "ward": n},
    "untold": lambda who, n: {
        "type": "set_number",
        "character": who,
        "number": ("vit", "body_def", "total_up")[n % 3],
        "value": 30 + n,
    },
}


@pytest.mark.parametrize("game", SECRETS)
def test_a_choice_never_follows_an_enemys_secret_numbers_or_one_who_is_hidden(game):
    """At each point of random play where one of the party has a choice, with the foes redrawn."""
    compared = 0
    for seed in range(4):
        play, random = RandomPlay(game, seed, meddles=0.05), Random(seed)
        table, gm = play.table, play.gm
        referee = table.referee

        def first_step(state, who, referee=referee):
            turns = propose(referee.game, state, ProposeTurns((who,))).turns
            return turns and turns[0].steps[0].command

        for _ in range(60):
            play.step()
            state, cast = table.state, gm.view["characters"]
            who = referee.game.tactician.up(state)
            if who is None or cast[who]["side"] != "party":
                continue
            foes = [key for key, c in cast.items() if c["side"] == "foe" and "owner" not in c]
            lurker = {"type": "add_character", "template": cast[who]["template"], "hidden": True}
            secrets = [SECRETS[game](foe, random.randrange(30)) for foe in foes]
            for command in (*secrets, lurker):
                table.state = referee.apply(table.state, table.decide(gm.viewer, command))
            changed, table.state = table.state, state
            tactician = referee.game.tactician
            if tactician.fallen(changed) == tactician.fallen(state):
                assert as_json(first_step(changed, who)) == as_json(first_step(state, who))
                compared += 1
    assert compared > 20
