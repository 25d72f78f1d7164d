"""Initiative, the order of turns, and what may disturb it."""


def test_no_turn_opens_until_everyone_has_rolled(cove):
    assert cove.combat is None
    cove.gm("begin_combat")
    cove.toa.rolls("mind", 20)
    assert (cove.combat["round"], cove.turn) == (1, None)
    assert cove.toa.tries_card("club", cove.ghoul) == "not_your_turn"
    cove.ghoul.rolls("mind", 1)
    assert cove.turn == cove.toa


def test_initiative_is_fixed_and_a_round_takes_12_seconds(duel):
    assert duel.toa.tries("roll_initiative", aspect="body") == "already_rolled"
    assert duel.end_turns(10) == [duel.toa, duel.ghoul] * 5
    assert (duel.combat["round"], duel.view["clock_s"]) == (6, 60)


def test_initiative_spends_one_aspects_boost_until_the_round_ends(cove):
    cove.fight(toa=("body", 15), ghoul=("mind", 1))
    assert cove.toa.heard("Toa rolls 18 for Initiative")
    assert (cove.toa.boost("body"), cove.toa.boost("soul")) == (0, 1)
    assert cove.toa.tries_card("club", cove.ghoul, boost=1) == "not_enough_boost"
    cove.end_turns(2)
    assert cove.toa.boost("body") == 3


def test_a_table_may_refill_boost_only_after_the_combat(cove):
    cove.set(boost_each_round=False)
    cove.fight(toa=("body", 15), ghoul=("mind", 1))
    cove.end_turns(2)
    assert cove.toa.boost("body") == 0
    cove.gm("end_combat")
    assert cove.toa.boost("body") == 3


def test_a_tie_goes_to_the_higher_bonus(cove):
    cove.fight(toa=("soul", 12), ghoul=("mind", 9))
    assert cove.order == [cove.ghoul, cove.toa]


def test_an_even_tie_is_rolled_off_and_survives_a_fall(cove):
    cove.gm("begin_combat")
    second = cove.add("ghoul")
    cove.ghoul.rolls("mind", 9)
    second.rolls("mind", 9, 17, 3)
    cove.toa.rolls("mind", 2)
    assert cove.order == [second, cove.ghoul, cove.toa]
    second.suffers(99)
    assert cove.end_turns(2) == [cove.ghoul, cove.toa]
    assert cove.combat["round"] == 2


def test_late_arrivals_slot_in_without_moving_the_turn(duel):
    duel.toa.plays("shrug-it-off-1")
    duel.toa.misses("club", duel.ghoul)
    fast, slow = duel.add("ghoul"), duel.add("ghoul")
    fast.rolls("body", 20)
    slow.rolls("mind", 2)
    assert duel.combat["actions"] == ["move"]
    assert duel.toa.sheet["swaps"] == ["shrug-it-off-1"]
    assert duel.end_turns(4) == [duel.toa, slow, duel.ghoul, fast]


def test_a_hidden_creature_is_outside_the_order_until_revealed(cove):
    lurker = cove.add("ghoul", hidden=True)
    cove.fight(toa=("mind", 20), ghoul=("mind", 1))
    assert cove.turn == cove.toa
    assert lurker.tries("roll_initiative", aspect="mind") == "not_in_order"
    lurker.gm("hide_character", hidden=False)
    assert cove.waiting == [("initiative", lurker)]


def test_the_gm_rolls_for_all_creatures_and_keeps_their_useful_boost(cove):
    second = cove.add("ghoul")
    cove.gm("begin_combat")
    cove.gm("roll_for_creatures", dice=[3, 7])
    assert cove.order == [second, cove.ghoul]
    assert cove.ghoul.boost("body") == 3
    assert cove.waiting == [("initiative", cove.toa)]


def test_editing_initiative_gives_nobody_a_second_turn(trio):
    trio.toa.ends_turn()
    trio.toa.gm("set_initiative", total=-5)
    trio.ghoul.gm("reorder", before=trio.nalu.id)
    assert trio.end_turns(5) == [trio.nalu, trio.ghoul, trio.ghoul, trio.nalu, trio.toa]


def test_a_reopened_turn_is_taken_up_where_it_was_left(duel):
    duel.toa.plays("shrug-it-off-1")
    duel.toa.misses("club", duel.ghoul)
    duel.toa.ends_turn()
    duel.toa.gm("reopen_turn")
    assert duel.combat["actions"] == ["move"]
    assert duel.toa.sheet["swaps"] == ["shrug-it-off-1"]
    assert duel.end_turns(2) == [duel.toa, duel.ghoul]


def test_the_gm_skips_a_turn_now_or_ahead(trio):
    trio.nalu.gm("skip_turn")
    trio.toa.gm("skip_turn")
    assert trio.turn == trio.ghoul


def test_removing_whoever_is_up_ends_the_turn_and_closes_its_prompt(trio):
    trio.toa.plays("club", trio.ghoul)
    trio.toa.gm("remove_character")
    assert (trio.turn, trio.waiting, trio.ghoul.up) == (trio.nalu, [], 36)


def test_removing_an_attacker_who_has_no_turn_calls_the_attack_off(cove):
    cove.ghoul.plays("ghoul", cove.toa)
    cove.ghoul.gm("remove_character")
    assert cove.toa.heard("The attack comes to nothing.")


def test_benching_or_removing_a_target_closes_its_prompt(trio):
    trio.toa.plays("club", trio.ghoul)
    trio.ghoul.gm("stage_character", on=False)
    assert not trio.waiting
    trio.toa.ends_turn()
    trio.nalu.plays("spirit-lash", trio.toa)
    trio.toa.gm("remove_character")
    assert (trio.turn, trio.waiting) == (trio.nalu, [])


def test_a_double_click_ends_one_turn_even_for_a_lone_combatant(duel):
    duel.ghoul.gm("remove_character")
    click = duel.toa.option("End turn")["command"]
    duel.toa.sends(click)
    assert duel.toa.refusal(click) == "stale"
    assert duel.combat["round"] == 2


def test_an_undone_round_ticks_once_when_it_is_played_again(trio):
    trio.toa.ends_turn()
    trio.nalu.plays("paddlers-chant", trio.toa)
    trio.end_turns(6)
    for _ in range(3):
        trio.gm("undo")
    trio.end_turns(5)
    assert trio.toa.marks == ["heartened"]
    trio.end_turns(1)
    assert trio.toa.marks == []


def test_ending_combat_clears_hot_swaps_and_keeps_the_wounds(duel):
    duel.toa.plays("ride-the-swell", boost=2)
    duel.toa.suffers(3)
    duel.toa.gm("set_mark", card="rattled", on=True)
    duel.toa.ends_turn(1)
    duel.ghoul.hits("marrow-sip", duel.toa)
    duel.gm("end_combat")
    assert (duel.toa.sheet["swaps"], duel.toa.boost("body")) == ([], 3)
    assert (duel.toa.up, duel.toa.marks) == (47, ["rattled"])
    assert duel.toa.sheet["drained"] == {"body_atk": 2}


def test_a_player_does_not_enter_a_rivals_roll_off(cove):
    nalu = cove.add("nalu", "Ben")
    cove.gm("begin_combat")
    nalu.rolls("mind", 10)
    cove.toa.rolls("soul", 10, 20, 99)
    assert cove.toa.heard("Toa rolls 20 to break the tie.")


def test_combat_ends_with_its_outcome(duel):
    duel.ghoul.suffers(99)
    duel.gm("end_combat")
    assert duel.toa.heard("Combat ends. The party prevails.")["mark"]["outcome"] == "won"
