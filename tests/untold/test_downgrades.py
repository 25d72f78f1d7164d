"""Downgrading, restoring, falling, and a creature's silent Downgrade."""


def test_damage_that_fits_the_buffer_only_shrinks_it(cove):
    cove.toa.suffers(16)
    assert (cove.toa.numbers, cove.waiting) == ((34, 0, 6), [])


def test_a_downgrade_stops_when_the_cards_fit_and_overshoot_becomes_buffer(cove):
    cove.toa.suffers(17)
    assert cove.toa.tries("downgrade", card="islander") == "race_goes_last"
    assert cove.toa.tries("downgrade", card="club", lower=True) == "no_lower_rank"
    assert cove.toa.tries("downgrade", card="war-shout") == "not_in_play"
    cove.toa.gm("downgrade", card="club")
    assert cove.toa.buffer == 3
    assert cove.toa.tries("downgrade", card="soul-1") == "not_over"
    assert cove.toa.tries_card("club", cove.ghoul) == "not_playable"


def test_further_steps_are_taken_only_until_the_cards_fit(cove):
    cove.toa.suffers(21)
    cove.toa.does("downgrade", card="club", further=[{"card": "soul-1"}, {"card": "body-3"}])
    assert cove.toa.sheet["downgraded"] == ["soul-1", "club"]


def test_a_double_click_lowers_one_rank(cove):
    cove.toa.suffers(40)
    click = cove.toa.option("Lower Body 3 to Body 2")["command"]
    cove.toa.sends(click)
    assert cove.toa.refusal(click) == "stale"


def test_spent_boost_counts_against_a_lowered_pool(duel):
    duel.toa.misses("club", duel.ghoul, boost=3)
    duel.toa.suffers(20)
    duel.toa.downgrades("body-3", lower=True)
    assert duel.toa.boost("body") == 0


def test_cards_are_restored_on_the_owners_turn_for_no_action(duel):
    duel.toa.suffers(24)
    duel.toa.downgrades("body-3")
    assert duel.toa.tries("restore", card="body-2") == "not_enough_up"
    duel.toa.does("restore", card="body-1")
    duel.toa.gm("give_healing", amount=24)
    duel.toa.ends_turn()
    assert duel.toa.tries("restore", card="body-3") == "not_your_turn"
    duel.ghoul.ends_turn()
    duel.toa.sends(duel.toa.option("Restore Body 3")["command"])
    assert (duel.toa.numbers, duel.combat["actions"]) == ((50, 16, 6), ["move", "standard"])


def test_a_character_dies_below_the_cost_of_its_race_card(cove):
    cove.toa.suffers(47)
    assert cove.toa.fate is None
    cove.toa.suffers(1)
    assert (cove.toa.fate, cove.waiting) == ("dead", [])
    cove.toa.suffers(9)
    cove.gm("advance_time", hours=240)
    assert cove.toa.up == 0
    assert cove.add("nalu", "Ben").tries_card("kelp-poultice", cove.toa) == "bad_target"
    cove.toa.gm("set_number", number="up", value=10)
    assert cove.toa.fate is None


def test_where_the_table_knocks_out_healing_brings_them_back(cove):
    cove.set(knock_out=True)
    cove.toa.suffers(99)
    assert cove.toa.fate == "knocked_out"
    cove.add("nalu", "Ben").plays("kelp-poultice", cove.toa)
    assert (cove.toa.fate, cove.toa.up, cove.toa.sheet["deck"]) == (None, 6, ["islander"])


def test_a_creature_sheds_the_least_up_first_without_a_pause(cove):
    cove.ghoul.suffers(15)
    assert cove.ghoul.sheet["deck"] == ["ghoul", "body-3"]
    cove.ghoul.suffers(4)
    assert (cove.ghoul.sheet["deck"], cove.waiting) == (["ghoul", "body-2"], [])


def test_the_gm_rearranges_a_creatures_downgrade(duel):
    duel.toa.ends_turn()
    duel.ghoul.misses("piercing-claws-1", duel.toa)
    duel.ghoul.suffers(11)
    assert duel.ghoul.sheet["dropped"] == ["piercing-claws-1"]
    cards = ["ghoul", "body-3", "grave-hunger", "piercing-claws-1"]
    assert duel.ghoul.tries("rearrange", cards=cards) == "illegal_deck"
    duel.ghoul.gm("rearrange", cards=["ghoul", "body-2", "grave-hunger", "piercing-claws-1"])
    assert (duel.ghoul.vit, duel.ghoul.sheet["swaps"]) == (2, ["piercing-claws-1"])
