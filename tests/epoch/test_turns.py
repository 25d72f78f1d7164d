from tests.epoch.scene import MISS, told


def test_the_party_acts_in_any_order_and_then_the_gm(fight):
    assert fight.bandit.asks("take_turn") == "not_your_turn"
    fight.hadrik.goes().ends()
    fight.wren.goes().ends()
    assert fight.moment["phase"] == "gm"
    fight.chief.goes().ends()
    fight.bandit.goes().ends()
    assert (fight.moment["round"], fight.moment["phase"]) == (1, "gm")
    fight.end_phase()
    assert (fight.moment["round"], fight.moment["phase"]) == (2, "player")
    fight.wren.goes()
    assert fight.moment["turn"] == fight.wren.id


def test_acting_takes_an_open_turn_and_there_is_one_a_round(fight):
    assert fight.wren.tries("move") == fight.wren.asks("end_turn") == "not_your_turn"
    fight.wren.goes().ends()
    assert fight.wren.asks("take_turn") == fight.wren.tries("move") == "not_your_turn"


def test_nobody_reacts_in_anothers_turn(fight):
    fight.end_phase()
    fight.bandit.goes().uses("attack", fight.wren, MISS)
    assert fight.ana.view["options"] == []


def test_a_player_moves_only_their_own_character(fight):
    assert fight.ana.tries("take_turn", character=fight.hadrik.id) == "forbidden"
    assert fight.ana.tries("end_phase") == "forbidden"
    assert fight.wren.goes().tries("move", free=True) == "forbidden"


def test_two_claims_in_the_same_instant_both_land(fight):
    first, second = fight.wren.option("take_turn"), fight.hadrik.option("take_turn")
    fight.ana.send(first)
    fight.ben.send(second)
    assert fight.spectator.view["moment"]["queue"] == [fight.hadrik.id]
    assert fight.hadrik.tries("move") == "not_your_turn"
    fight.wren.ends()
    assert (fight.moment["turn"], fight.moment["queue"]) == (fight.hadrik.id, [])


def test_the_gm_settles_who_goes_first(fight):
    ismay = fight.add("ismay", fight.ben)
    for claimant in (fight.wren, fight.hadrik, ismay):
        claimant.goes()
    fight.gm.do("order_queue", queue=[ismay.id])
    assert fight.moment["queue"] == [ismay.id, fight.hadrik.id]
    fight.hadrik.overrule("hand_turn")
    assert fight.moment["turn"] == fight.hadrik.id
    assert fight.moment["queue"] == [fight.wren.id, ismay.id]
    fight.hadrik.uses("move")
    assert fight.gm.tries("hand_turn", character=ismay.id) == "turn_begun"


def test_holding_delays_a_turn_and_never_splits_it(fight):
    fight.end_phase()
    fight.chief.goes().do("hold_turn")
    fight.bandit.goes().ends()
    fight.chief.goes().uses("move")
    assert fight.chief.asks("hold_turn") == "turn_begun"


def test_a_turn_ends_by_itself_at_no_ap(fight):
    fight.wren.goes().uses("move").uses("move")
    assert fight.moment["turn"] is None


def test_a_spent_turn_waits_for_a_trial_that_was_called_for(fight):
    fight.wren.goes()
    fight.gm.do("call_trial", characters=[fight.wren.id], skill="stealth", attribute="grace")
    fight.wren.uses("move").uses("move")
    assert fight.moment["turn"] == fight.wren.id
    fight.wren.do("roll_trial")
    assert fight.moment["turn"] is None


def test_ending_the_phase_closes_the_turn_and_the_rest_forfeit(fight):
    fight.wren.goes().uses("move")
    fight.hadrik.goes()
    fight.end_phase()
    assert (fight.moment["turn"], fight.moment["queue"]) == (None, [])
    assert (fight.wren["ap"], fight.hadrik["ap"]) == (0, 0)
    assert "Hadrik forfeits their Turn." in told(fight.ben)


def test_with_nobody_able_the_round_waits_in_the_gm_phase(den):
    for hero in (den.wren, den.hadrik):
        hero.overrule("deal_damage", amount=99)
    den.begin()
    den.end_phase()
    assert (den.moment["round"], den.moment["phase"]) == (2, "gm")
    assert "Round 2 begins with the Player Phase." in told(den.ana)


def test_allies_act_in_the_gm_phase_and_the_party_in_its_own(den):
    ally, hireling = den.add("corvin", den.ana, side="ally"), den.add("ismay", side="party")
    den.begin()
    assert ally.asks("take_turn") == "not_your_turn"
    hireling.goes().uses("assist", ally)
    den.end_phase()
    assert ally.goes().tries("assist", den.wren) is None


def test_arrivals_act_this_round_if_their_phase_lasts(fight):
    fight.wren.goes().uses("take-cover")
    early = fight.add("ismay", fight.ben)
    assert (fight.moment["turn"], fight.wren["ap"]) == (fight.wren.id, 2)
    assert fight.wren["conditions"] == ["covered"]
    assert early.asks("take_turn") is None
    fight.end_phase()
    assert fight.add("corvin", fight.ben).asks("take_turn") == "not_your_turn"
    assert fight.add("bandit").asks("take_turn") is None


def test_whoever_is_healed_acts_unless_they_have_had_a_turn(fight):
    ismay = fight.add("ismay", fight.ben)
    fight.wren.goes().ends()
    for hero in (fight.wren, fight.hadrik):
        hero.overrule("deal_damage", amount=99)
    assert fight.hadrik.asks("take_turn") == "not_your_turn"
    ismay.goes().uses("use-item", fight.wren).uses("use-item", fight.hadrik)
    assert fight.moment["waiting"] == [fight.hadrik.id]


def test_removing_whoever_is_up_ends_that_turn_once(fight):
    fight.wren.goes()
    fight.hadrik.goes()
    fight.wren.overrule("remove_character")
    assert fight.moment["turn"] == fight.hadrik.id
    assert told(fight.ben).count("Wren's Turn ends.") == 1


def test_a_benched_character_blocks_no_phase(fight):
    fight.wren.goes()
    fight.hadrik.goes().overrule("stage_character", on=False)
    assert fight.moment["queue"] == []
    fight.wren.overrule("stage_character", on=False)
    assert (fight.moment["phase"], fight.moment["turn"]) == ("gm", None)


def test_changing_sides_gives_no_second_turn(fight):
    fight.wren.goes().overrule("change_side", side="foe")
    assert fight.moment["turn"] is None
    fight.end_phase()
    assert fight.wren.asks("take_turn") == "not_your_turn"


def test_a_double_click_does_one_thing(fight):
    fight.wren.goes()
    move = fight.wren.offers("move")[0]["command"]
    fight.ana.send(move)
    assert fight.ana.tries("act", **move) == "stale"
    end = fight.wren.option("end_turn")
    fight.ana.send(end)
    fight.next_round()
    fight.wren.goes()
    assert fight.ana.tries("end_turn", **end) == "stale"

    phase = next(o["command"] for o in fight.gm.view["options"] if "Phase" in o["label"])
    fight.gm.send(phase)
    assert fight.gm.tries("end_phase", **phase) == "stale"


def test_a_round_undone_and_played_again_ticks_once(den):
    den.begin(surprised=[den.hadrik.id])
    den.wren.goes().uses("take-cover")
    before = den.ana.view["characters"], den.ben.view["characters"], den.moment
    den.next_round()
    den.gm.do("undo")
    den.gm.do("undo")
    assert (den.ana.view["characters"], den.ben.view["characters"], den.moment) == before
    assert den.wren.offers("take-cover")[0]["ap"] == 2
    den.next_round()
    assert (den.gm.view["clock_s"], den.wren["conditions"]) == (15, [])
