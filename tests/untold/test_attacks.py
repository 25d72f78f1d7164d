"""The play-or-pass prompt, the To Hit Roll, and damage."""

import pytest

SWEEP = {
    "name": "Sweep",
    "up": 1,
    "hot": True,
    "action": "standard",
    "range": "near",
    "target": "every_foe",
    "roll": {"attack": "body", "defence": "body"},
    "effects": [{"type": "damage", "mag": 8}],
}


def test_every_attack_prompts_its_target_whatever_the_hand(trio):
    trio.toa.plays("club", trio.ghoul)
    assert trio.waiting == [("answer", trio.ghoul)]
    assert trio.toa.tries_card("shrug-it-off-1") == "prompt_open"
    assert trio.nalu.tries("pass") == "not_your_turn"


def test_a_prompt_is_answered_once_and_the_gm_may_answer_for_anyone(duel):
    duel.toa.ends_turn()
    duel.ghoul.plays("ghoul", duel.toa)
    click = duel.toa.option("Pass")["command"]
    duel.toa.gm("pass")
    assert duel.toa.refusal(click) == "stale"


def test_a_target_knocked_out_before_it_answers_holds_nothing_up(duel):
    duel.set(knock_out=True)
    duel.toa.plays("club", duel.ghoul)
    duel.ghoul.suffers(99)
    assert not duel.waiting


def test_a_face_on_the_answer_is_the_defenders(duel):
    duel.toa.plays("club", duel.ghoul, dice=[10, 20])
    assert duel.ghoul.tries("pass", dice=[21]) == "bad_dice"
    duel.ghoul.does("pass", dice=[4])
    assert duel.toa.heard("13 against 6. (dice entered)")


def test_always_pass_rolls_at_once_and_outlasts_an_undo(cove):
    cove.toa.does("always_pass", on=True)
    cove.ghoul.plays("piercing-claws-1", cove.toa, dice=[20, 1])
    assert (cove.toa.up, cove.waiting) == (49, [])
    cove.gm("undo")
    assert cove.toa.sheet["always_pass"]


@pytest.mark.parametrize(("attacker_wins", "up"), [(False, 36), (True, 34)])
def test_a_tie_goes_to_the_defender_unless_the_table_says_otherwise(duel, attacker_wins, up):
    duel.set(attacker_wins_ties=attacker_wins)
    duel.toa.attacks("club", duel.ghoul, [10, 11])
    assert duel.ghoul.up == up


@pytest.mark.parametrize(("naturals", "ups"), [(False, [36, 34]), (True, [34, 34])])
def test_natural_20_and_1_matter_only_where_the_table_wants(cove, naturals, ups):
    cove.set(naturals=naturals)
    for (face, defence), up in zip([(20, 50), (1, -50)], ups, strict=True):
        cove.ghoul.gm("set_number", number="body_def", value=defence)
        cove.toa.attacks("club", cove.ghoul, [face, 10])
        assert cove.ghoul.up == up


def test_boost_is_lost_on_a_miss(duel):
    duel.toa.misses("club", duel.ghoul, boost=2)
    assert (duel.toa.boost("body"), duel.ghoul.up) == (1, 36)


def test_all_of_vit_counts_and_a_hit_never_heals(cove):
    cove.toa.suffers(1)
    cove.ghoul.hits("ghoul", cove.toa)
    assert cove.toa.heard("Ghoul hits Toa with Bite")
    assert cove.toa.up == 49
    cove.toa.hits("islander", cove.ghoul, boost=2)
    assert cove.ghoul.up == 36 - (6 - 3)


def test_vit_is_summed_and_then_halved_downwards(cove):
    cove.toa.gm("set_number", number="vit", value=11)
    cove.ghoul.hits("piercing-claws-2", cove.toa)
    assert cove.toa.up == 50 - (7 - 5)


def test_each_card_names_its_own_aspects(trio):
    trio.toa.ends_turn()
    trio.nalu.attacks("spirit-lash", trio.ghoul, [5, 7], boost=3)
    assert trio.nalu.heard("8 against 7")
    assert trio.ghoul.up == 36 - (9 - 3)


@pytest.mark.parametrize("flip", [1, -1])
def test_one_attack_on_several_prompts_each_in_any_order(trio, flip):
    trio.gives(trio.ghoul, "sweep", SWEEP)
    trio.end_turns(2)
    trio.ghoul.plays("sweep", dice=[20, 1, 20, 1])
    first, second = [trio.toa, trio.nalu][::flip]
    click = second.option("Pass")["command"]
    first.does("pass")
    assert trio.waiting == [("answer", second)]
    assert not second.knows("Sweep")
    second.sends(click)
    assert (trio.toa.up, trio.nalu.up) == (48, 46)


def test_every_effect_of_a_card_applies_damage_first(cove):
    effects = [
        {"type": "drain", "bonus": "vit", "mag": 9},
        {"type": "bestow", "card": "rattled", "overcome_at_once": True},
        {"type": "damage", "mag": 8},
    ]
    cove.gives(cove.ghoul, "sweep", SWEEP | {"effects": effects, "roll": None})
    cove.ghoul.plays("sweep")
    cove.toa.does("pass")
    assert (cove.toa.up, cove.toa.vit) == (48, 0)
    assert cove.toa.heard("Rattled: ")


def test_a_player_enters_only_their_own_die(duel):
    duel.toa.plays("club", duel.ghoul, dice=[10, 1])
    duel.ghoul.does("pass")
    attack, defence = duel.ghoul.heard("with Club")["sums"]
    assert (attack["total"], attack["entered"], defence.get("entered")) == (13, True, None)


def test_the_sum_of_damage_shows_what_boost_added(cove):
    cove.ghoul.hits("piercing-claws-2", cove.toa, boost=3)
    (damage,) = cove.toa.heard("Toa takes")["sums"]
    assert [part["label"] for part in damage["parts"]] == ["MAG", "Boost", "Half VIT"]
    assert sum(part["value"] for part in damage["parts"]) == damage["total"]
