from tests.epoch.scene import HIT, MISS


def test_outside_a_moment_there_are_no_turns(den):
    assert den.moment is None
    assert den.wren.asks("take_turn") == den.wren.tries("attack", den.bandit) == "not_your_turn"
    assert den.gm.tries("end_phase") == den.gm.tries("end_moment") == "no_moment"


def test_a_combat_round_is_always_fifteen_seconds(den):
    den.begin(round_s=99)
    den.next_round(round_s=99)
    den.next_round()
    assert den.gm.view["clock_s"] == 30


def test_other_rounds_last_as_long_as_the_gm_last_said(den):
    den.begin("social", round_s=120)
    den.next_round()
    den.next_round(round_s=30)
    den.next_round()
    assert den.gm.view["clock_s"] == 180
    den.gm.do("end_moment")
    den.begin("social")
    assert den.moment["round_s"] == 30


def test_a_scene_sets_its_moments_numbers(road):
    road.gm.do("add_scene", scene="terms")
    road.begin("social")
    assert (road.moment["progress"]["goal"], road.moment["peril"]["goal"]) == (6, 10)
    road.gm.do("add_scene", scene="the-ridge-trail")
    road.begin("exploration")
    assert (road.moment["round_s"], road.moment["difficulty"]) == (3600, 12)


def test_a_change_of_kind_is_a_new_moment_with_a_surprise_check(den):
    den.begin("social")
    den.next_round()
    den.add("bandit", hidden=True)
    den.begin("combat")
    assert (den.moment["kind"], den.moment["round"]) == ("combat", 1)
    assert den.wren["conditions"] == ["surprised"]
    assert den.gm.tries("begin_moment", kind="combat") == "in_moment"


def test_the_table_only_suggests_an_ending(fight):
    for foe in (fight.bandit, fight.chief):
        foe.overrule("deal_damage", amount=99)
    assert fight.moment["suggestion"] == "Every foe is Down."
    assert "suggestion" not in fight.ana.view["moment"]


def test_the_gm_can_end_a_moment_mid_turn_and_short_effects_go_with_it(fight):
    fight.wren.goes().uses("take-cover").uses("assist", fight.hadrik)
    fight.gm.do("end_moment")
    assert (fight.moment, fight.wren["conditions"], fight.hadrik["aid"]) == (None, [], None)


def test_peril_rises_each_round_until_a_track_fills(den):
    den.begin("exploration", peril_goal=2, progress_goal=1)
    den.next_round()
    assert den.tracks == (0, 1)
    den.next_round()
    den.wren.goes().uses("press-on", None, HIT)
    assert (den.tracks, den.moment["suggestion"]) == ((1, 2), "Peril filled first.")


def test_a_table_can_stop_peril_from_rising_by_itself(den):
    den.set(peril_per_round=0)
    den.begin("social")
    den.next_round()
    assert den.tracks == (0, 0)


def test_the_tracks_swap_when_a_foe_acts(den):
    den.begin("social")
    den.end_phase()
    den.chief.goes().uses("appeal", den.wren, HIT)
    assert den.tracks == (0, 1)
    den.chief.uses("appeal", den.wren, MISS)
    assert den.tracks == (1, 1)


def test_eight_hours_outside_a_moment_restore_all_vigor(fight):
    fight.wren.overrule("deal_damage", amount=99)
    fight.gm.do("advance_time", hours=8)
    fight.gm.do("end_moment")
    fight.gm.do("advance_time", hours=7)
    assert fight.wren["vigor"] == 0
    fight.gm.do("advance_time", hours=8)
    assert (fight.wren["vigor"], fight.wren["conditions"]) == (14, [])
