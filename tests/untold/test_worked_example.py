"""Toa meets the ghoul, with the dice of the game's own example."""

import pytest


@pytest.fixture
def struck(cove):
    cove.fight(toa=("soul", 8), ghoul=("mind", 9))
    cove.ghoul.plays("piercing-claws-2", cove.toa, boost=3, dice=[11, 10])
    cove.toa.plays("shrug-it-off-2")
    return cove


def test_the_ghouls_initiative_is_13_and_it_goes_first(struck):
    assert [place["initiative"] for place in struck.combat["order"]] == [13, 9]
    assert struck.turn == struck.ghoul


def test_14_beats_12_and_half_vit_leaves_7_damage(struck):
    assert struck.toa.heard("with Piercing Claws 2 and 3 Boost: 14 against 12")
    assert struck.toa.heard("(13 − 12/2 = 7): 50 to 43 UP")
    assert struck.toa.sheet["over_up"] == 7
    assert struck.waiting == [("downgrade", struck.toa)]


@pytest.mark.parametrize(
    ("card", "lower", "buffer", "vit", "heals"),
    [
        ("shrug-it-off-2", False, 9, 6, 5),
        ("mountains-blessing", False, 16, 9, 5),
        ("body-3", True, 16, 11, 4),
    ],
)
def test_each_downgrade_is_enough_alone(struck, card, lower, buffer, vit, heals):
    struck.toa.downgrades(card, lower=lower)
    assert struck.toa.numbers == (43, buffer, vit)
    assert not struck.waiting
    struck.gm("end_combat")
    struck.gm("advance_time", hours=24)
    assert struck.toa.up == 43 + heals


def test_a_buffer_of_9_holds_only_the_lower_rank(struck):
    struck.toa.downgrades("shrug-it-off-2")
    assert struck.toa.tries_card("shrug-it-off-2") == "not_enough_up"
    struck.toa.plays("shrug-it-off-1")
    assert struck.toa.vit == 9


def test_the_club_alone_leaves_the_prompt_open_and_play_waiting(struck):
    struck.toa.downgrades("club")
    assert struck.toa.sheet["over_up"] == 3
    assert struck.ghoul.tries("end_turn") == "prompt_open"


def test_a_hot_swap_can_be_lowered_too(struck):
    struck.toa.downgrades("shrug-it-off-2", lower=True)
    assert struck.toa.numbers == (43, 9, 9)


def test_the_smallest_ways_out_each_settle_it_in_one_command(struck):
    ways = struck.toa.view["ways_out"]
    assert [way["frees"] for way in ways] == [7, 7, 7]
    assert "Daily healing 5 to 4" in ways[0]["changes"]
    struck.toa.sends(ways[-1]["command"])
    assert not struck.waiting


def test_one_undo_takes_back_attack_hot_swap_damage_and_downgrade(struck):
    struck.toa.downgrades("body-3", lower=True)
    struck.gm("undo")
    assert struck.toa.numbers == (50, 16, 6)
    assert struck.turn == struck.ghoul
    assert (struck.ghoul.sheet["swaps"], struck.ghoul.boost("body")) == ([], 3)
    struck.gm("redo")
    assert struck.toa.numbers == (43, 16, 11)
