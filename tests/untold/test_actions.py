"""The five action types, and Hot Swaps."""


def test_a_turn_holds_one_standard_action_and_one_move_in_either_order(duel):
    duel.toa.misses("club", duel.ghoul)
    assert duel.toa.tries_card("war-shout", duel.ghoul) == "no_action"
    duel.toa.does("move")
    assert duel.toa.tries("move") == "no_action"
    duel.toa.ends_turn()
    duel.ghoul.does("move")
    duel.ghoul.misses("ghoul", duel.toa)
    assert duel.turn == duel.ghoul


def test_a_second_move_costs_the_standard_action_where_it_is_allowed(duel):
    duel.set(second_move=True)
    duel.toa.does("move")
    duel.toa.does("move")
    assert duel.combat["actions"] == []


def test_a_full_action_takes_both(duel):
    duel.toa.hits("breaker-blow", duel.ghoul, boost=1)
    assert (duel.ghoul.up, duel.combat["actions"]) == (36 - (11 - 3), [])
    duel.end_turns(2)
    duel.toa.does("move")
    assert duel.toa.tries_card("breaker-blow", duel.ghoul) == "no_action"


def test_an_extended_action_happens_on_its_last_turn(trio):
    trio.toa.suffers(15)
    trio.toa.ends_turn()
    trio.nalu.plays("long-mending", trio.toa)
    trio.end_turns(2)
    assert trio.toa.up == 35
    trio.toa.ends_turn()
    assert (trio.toa.up, trio.turn, trio.combat["actions"]) == (47, trio.nalu, [])


def test_damage_breaks_an_extended_action_off(trio):
    trio.toa.suffers(15)
    trio.toa.ends_turn()
    trio.nalu.plays("long-mending", trio.toa)
    trio.nalu.suffers(1)
    trio.end_turns(3)
    assert (trio.toa.up, trio.combat["actions"]) == (35, ["move", "standard"])


def test_talk_needs_no_card_and_an_improvised_action_is_spent(duel):
    duel.toa.sends({"type": "say", "text": "Stand back."})
    duel.toa.does("improvise", text="kicks sand", action="standard")
    assert duel.combat["actions"] == ["move"]


def test_a_free_card_is_played_on_anyones_turn_but_not_twice(duel):
    duel.toa.ends_turn()
    assert duel.toa.tries_card("club", duel.ghoul) == "not_your_turn"
    duel.toa.plays("ride-the-swell", boost=2)
    assert duel.toa.bonus("body_def") == 2 + 3
    assert duel.toa.tries_card("ride-the-swell") == "already_in_play"


def test_a_hot_swap_holds_its_up_until_its_owners_next_turn(duel):
    duel.toa.misses("breaker-blow", duel.ghoul)
    duel.toa.ends_turn()
    assert (duel.toa.buffer, duel.toa.sheet["free_up"]) == (16, 7)
    assert duel.toa.tries_card("shrug-it-off-1") == "not_enough_up"
    assert duel.toa.tries("downgrade", card="breaker-blow") == "not_over"
    duel.ghoul.ends_turn()
    assert duel.toa.sheet["free_up"] == 16


def test_a_higher_rank_replaces_the_lower(duel):
    duel.toa.plays("shrug-it-off-1")
    duel.toa.plays("shrug-it-off-2")
    assert (duel.toa.sheet["swaps"], duel.toa.vit) == (["shrug-it-off-2"], 12)
    assert duel.toa.tries_card("shrug-it-off-1") == "already_in_play"


def test_outside_combat_cards_need_no_action_and_leave_at_once(cove):
    for _ in range(2):
        cove.toa.hits("breaker-blow", cove.ghoul, boost=3)
    assert cove.ghoul.up == 36 - 2 * 12
    cove.add("ghoul").plays("piercing-claws-2", cove.toa, dice=[20, 1])
    cove.toa.plays("shrug-it-off-2")
    assert (cove.toa.numbers, cove.waiting) == ((49, 15, 6), [])


def test_only_owned_cards_in_play_or_in_hand_can_be_played(duel):
    assert duel.toa.tries_card("kelp-poultice", duel.toa) == "not_playable"
    assert duel.toa.tries_card("mountains-blessing") == "not_playable"
    assert duel.toa.tries_card("war-shout", duel.ghoul, boost=1) == "no_boost"
    assert duel.toa.tries_card("club") == "no_target"


def test_the_gm_waives_a_refusal_and_the_feed_says_so(duel):
    duel.ghoul.plays("ghoul", duel.toa, waive=True)
    assert duel.toa.heard("Ghoul attacks Toa")["overrule"]
