"""Each action of the starter pack."""

import pytest

from tests.epoch.scene import HIT, MISS


@pytest.mark.parametrize(("face", "vigor"), [(9, 18), (10, 11)])
def test_an_attack_hits_on_meeting_the_ward(fight, face, vigor):
    fight.wren.goes().uses("attack", fight.chief, face, 4)
    assert fight.chief["vigor"] == vigor


def test_a_table_can_have_ties_fail(fight):
    fight.set(meeting_succeeds=False)
    fight.wren.goes().uses("attack", fight.chief, 10, 4)
    assert fight.chief["vigor"] == 18


def test_no_face_is_special(fight):
    fight.chief.overrule("edit_sheet", ward=25)
    fight.bandit.overrule("edit_sheet", ward=5)
    fight.wren.goes().uses("attack", fight.chief, 20, 1).uses("attack", fight.bandit, 1, 1)
    assert (fight.chief["vigor"], fight.bandit["vigor"]) == (18, 4)


def test_a_friend_is_not_offered_as_a_target_but_can_be_attacked(fight):
    assert fight.hadrik.id not in fight.wren.goes().offers("attack")[0]["targets"]
    fight.wren.uses("attack", fight.hadrik, HIT, 1)
    assert fight.hadrik["vigor"] == 16


@pytest.mark.parametrize("choice", ["knife", "Knife", "melee", "Brawn"])
def test_a_chosen_weapon_brings_its_own_attribute(fight, choice):
    fight.wren.goes().uses("attack", fight.chief, 13, 4, choice=choice)
    assert (fight.last_roll["total"], fight.chief["vigor"]) == (14, 14)


def test_vigor_stops_at_nothing_and_the_fallen_have_no_turn(fight):
    fight.hadrik.goes().uses("heavy-attack", fight.bandit, HIT, 6, 6)
    assert (fight.bandit["vigor"], fight.bandit["conditions"]) == (0, ["down"])
    fight.end_phase()
    assert fight.bandit.asks("take_turn") == "not_your_turn"


@pytest.mark.parametrize(("face", "vigor"), [(HIT, 10), (MISS, 18)])
def test_a_heavy_attack_exposes_hit_or_miss(fight, face, vigor):
    fight.hadrik.goes().uses("heavy-attack", fight.chief, face, 2, 3)
    assert (fight.chief["vigor"], fight.hadrik["ward"]) == (vigor, 12)


def test_a_heavy_attack_takes_a_melee_weapon(fight):
    assert fight.add("ismay", fight.ben).goes().tries("heavy-attack", fight.chief) == "no_item"


@pytest.mark.parametrize(
    ("weapon", "face", "vigor"), [("bow", 12, 14), ("bow", 13, 12), ("cudgel", 11, 12)]
)
def test_cover_helps_only_against_ranged_attacks(fight, weapon, face, vigor):
    fight.wren.goes().uses("take-cover")
    fight.end_phase()
    fight.bandit.goes().uses("attack", fight.wren, face, 1, choice=weapon)
    assert fight.wren["vigor"] == vigor


def test_moving_ends_cover(fight):
    assert fight.wren.goes().uses("take-cover").uses("move")["conditions"] == []


def test_short_conditions_end_as_their_causes_next_phase_begins(fight):
    fight.hadrik.goes().uses("shove", fight.bandit, HIT)
    fight.end_phase()
    fight.chief.goes().uses("shove", fight.wren, HIT)
    assert (fight.bandit["conditions"], fight.wren["conditions"]) == (["exposed"], ["exposed"])
    fight.end_phase()
    assert (fight.bandit["conditions"], fight.wren["conditions"]) == ([], ["exposed"])
    fight.end_phase()
    assert fight.wren["conditions"] == []


@pytest.mark.parametrize(("face", "conditions"), [(HIT, ["exposed"]), (MISS, ["covered"])])
def test_a_shove_drives_its_target_from_cover(fight, face, conditions):
    fight.bandit.overrule("set_condition", condition="covered", on=True)
    fight.hadrik.goes().uses("shove", fight.bandit, face)
    assert fight.bandit["conditions"] == conditions


def test_assist_adds_two_to_one_trial_and_does_not_stack(fight):
    fight.wren.goes().uses("assist", fight.hadrik).uses("assist", fight.hadrik)
    fight.next_round()
    fight.hadrik.goes().uses("attack", fight.chief, 2)
    assert fight.last_roll["total"] == 9
    fight.hadrik.uses("attack", fight.chief, 2)
    assert fight.last_roll["total"] == 7


def test_a_salve_heals_is_used_up_and_is_free_outside_a_moment(road):
    ismay = road.add("ismay", road.ben)
    for hero in (ismay, road.wren):
        hero.overrule("deal_damage", amount=6)
    ismay.uses("use-item", road.wren, 3).uses("use-item", None, 6)
    assert (road.wren["vigor"], ismay["vigor"], ismay["ap"]) == (13, 14, 3)
    assert ismay.tries("use-item") == "no_item"


@pytest.mark.parametrize(("face", "vigor"), [(9, 4), (10, 9)])
def test_rally_heals_an_ally_on_twelve(fight, face, vigor):
    fight.wren.overrule("deal_damage", amount=10)
    fight.hadrik.goes().uses("rally", fight.wren, face, 5)
    assert fight.wren["vigor"] == vigor


def test_rally_reaches_neither_the_fallen_nor_oneself(fight):
    fight.wren.overrule("deal_damage", amount=99)
    hadrik = fight.hadrik.goes()
    assert hadrik.tries("rally", fight.wren) == hadrik.tries("rally", hadrik) == "bad_target"


@pytest.mark.parametrize(
    ("kind", "action", "fields", "on_success", "on_failure"),
    [
        ("exploration", "press-on", {}, (1, 1), (0, 2)),
        ("exploration", "headlong", {}, (2, 2), (2, 2)),
        ("exploration", "catch-breath", {"choice": "peril"}, (0, 0), (0, 0)),
        ("social", "appeal", {}, (1, 1), (0, 2)),
        ("social", "pressure", {}, (2, 2), (0, 2)),
        ("social", "stake-your-name", {}, (3, 1), (0, 3)),
        ("social", "rally", {}, (0, 0), (0, 1)),
    ],
)
def test_actions_move_the_tracks(den, kind, action, fields, on_success, on_failure):
    den.begin(kind)
    den.next_round()
    den.hadrik.goes()
    for face, tracks in ((HIT, on_success), (MISS, on_failure)):
        den.hadrik.uses(action, den.chief, face, **fields)
        assert den.tracks == tracks
        den.gm.do("undo")


def test_catching_breath_heals_and_peril_stops_at_nothing(den):
    den.wren.overrule("deal_damage", amount=10)
    den.begin("exploration")
    den.hadrik.goes().uses("catch-breath", choice="peril").ends()
    den.wren.goes().uses("catch-breath", None, 4)
    assert (den.tracks, den.wren["vigor"]) == ((0, 0), 8)


def test_headlong_exposes(fight):
    assert fight.wren.goes().uses("headlong")["conditions"] == ["exposed"]


def test_pressing_on_takes_the_best_attribute_but_never_bearing(den):
    den.begin("exploration")
    assert den.wren.goes().tries("press-on", choice="bearing") == "bad_choice"
    den.wren.uses("press-on", None, 9)
    assert (den.last_roll["sums"][0]["label"], den.tracks) == ("Fieldcraft (Grace)", (1, 0))


def test_a_search_that_succeeds_offers_the_gm_the_scenes_clues(road):
    road.gm.do("add_scene", scene="the-ridge-trail")
    road.begin("exploration")
    road.wren.goes().uses("search", None, 7)
    assert "clues" not in road.gm.view
    road.wren.uses("search", None, 8)
    assert len(road.gm.view["clues"]["notes"]) == 3
    assert not road.ana.knows("cairn")


def test_reading_the_room_exposes_and_earns_a_motive(den):
    den.begin("social")
    den.wren.goes().uses("read-the-room", den.chief, 10)
    assert den.chief["conditions"] == ["exposed"]
    assert den.gm.view["clues"]["character"] == den.wren.id
