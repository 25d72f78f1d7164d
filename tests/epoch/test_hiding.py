"""Hidden, Detected and Surprised."""

import pytest

from tests.epoch.scene import HIT, MISS


@pytest.fixture
def ambush(road):
    road.bandit = road.add("bandit", hidden=True)
    road.chief = road.add("bandit-chief", hidden=True)
    return road


def test_one_roll_meets_each_ward_for_the_looker_alone(ambush):
    ambush.wren.looks(8)
    assert ambush.bandit.is_seen_by(ambush.ana)
    assert not ambush.chief.is_seen_by(ambush.ana)
    assert not ambush.bandit.is_seen_by(ambush.ben)


def test_there_is_one_look_until_the_gm_or_a_moment_allows_another(ambush):
    ambush.wren.looks(MISS)
    assert ambush.wren.asks("look") == "already_looked"
    ambush.gm.do("reset_looks")
    ambush.wren.looks(MISS)
    ambush.begin()
    assert ambush.hadrik.asks("look") == "in_moment"
    ambush.gm.do("end_moment")
    assert ambush.wren.asks("look") is None


@pytest.mark.parametrize(
    ("face", "must_detect_all", "surprised"),
    [(7, False, True), (8, False, False), (8, True, True), (10, True, False)],
)
def test_detecting_one_ambusher_is_enough_unless_the_table_says(
    ambush, face, must_detect_all, surprised
):
    ambush.set(must_detect_all=must_detect_all)
    ambush.wren.looks(face)
    assert (ambush.wren.id in ambush.gm.view["surprise"]) == surprised
    ambush.begin()
    assert ("surprised" in ambush.wren["conditions"]) == surprised


def test_an_enemy_in_sight_is_no_warning_unless_the_table_says(ambush):
    ambush.add("bandit")
    assert ambush.gm.view["surprise"] == [ambush.wren.id, ambush.hadrik.id]
    ambush.set(seen_enemies_warn=True)
    assert "surprise" not in ambush.gm.view


def test_the_gms_creatures_can_be_surprised_and_lose_bonus_ap_too(den):
    den.wren.uses("hide", None, HIT)
    den.bandit.looks(HIT)
    den.set(surprise_gm_creatures=False)
    assert "surprise" not in den.gm.view
    den.set(surprise_gm_creatures=True)
    den.begin()
    assert (den.chief["conditions"], den.chief["ap"], den.bandit["ap"]) == (["surprised"], 0, 3)
    den.end_phase()
    assert den.moment["waiting"] == [den.bandit.id]
    den.end_phase()
    assert (den.chief["conditions"], den.chief["ap"]) == ([], 4)


def test_the_gm_marks_who_is_surprised_and_they_can_still_talk(ambush):
    ambush.begin("social", surprised=[ambush.hadrik.id])
    assert (ambush.wren["conditions"], ambush.hadrik["conditions"]) == ([], ["surprised"])
    assert ambush.ben.tries("say", text="Who goes there?") is None


def test_those_off_stage_surprise_nobody_and_cannot_be_found(road):
    bandit = road.add("bandit", hidden=True, offstage=True)
    road.wren.looks(HIT)
    road.begin()
    assert (bandit["detected_by"], road.hadrik["conditions"]) == (None, [])


def test_a_hidden_ally_is_seen_by_the_party_and_surprises_only_foes(den):
    ally = den.add("corvin", side="ally", hidden=True)
    assert ally.is_seen_by(den.ana)
    assert not ally.is_seen_by(den.spectator)
    assert den.gm.view["surprise"] == [den.bandit.id, den.chief.id]


def test_only_its_detector_can_target_a_hidden_creature(ambush):
    corvin = ambush.add("corvin", ambush.ana)
    ambush.wren.looks(8)
    ambush.begin(surprised=[])
    assert corvin.goes().tries("attack", ambush.bandit) == "not_found"
    assert corvin.offers("attack")[0]["targets"] == []
    corvin.ends()
    assert ambush.wren.goes().offers("attack")[0]["targets"] == [ambush.bandit.id]


def test_observe_detects_and_assist_passes_it_on(ambush):
    ambush.begin(surprised=[])
    ambush.wren.goes().uses("observe", None, HIT)
    ambush.wren.uses("assist", ambush.hadrik, choice="point-out")
    assert ambush.bandit.is_seen_by(ambush.ben)
    assert not ambush.chief.is_seen_by(ambush.ben)
    assert ambush.hadrik["aid"] is None


def test_a_detection_is_not_shared_outside_a_moment(ambush):
    ambush.wren.looks(HIT)
    assert ambush.wren.tries("assist", ambush.hadrik, choice="point-out") == "not_your_turn"


def test_an_attack_ends_hidden_with_a_bonus_hit_or_miss(ambush):
    ambush.begin()
    ambush.bandit.goes().uses("attack", ambush.wren, MISS)
    assert ambush.last_roll["total"] == 5
    assert ambush.bandit.is_seen_by(ambush.spectator)
    ambush.bandit.uses("attack", ambush.wren, MISS)
    assert ambush.last_roll["total"] == 3


@pytest.mark.parametrize(("face", "hidden"), [(8, False), (9, True)])
def test_hiding_in_combat_takes_cover_and_the_highest_ward(fight, face, hidden):
    assert fight.wren.goes().tries("hide") == "needs_condition"
    fight.wren.uses("take-cover").uses("hide", None, face)
    assert ("hidden" in fight.wren["conditions"]) == hidden


@pytest.mark.parametrize(("face", "hidden"), [(10, False), (11, True)])
def test_with_no_enemy_hiding_is_against_the_difficulty(road, face, hidden):
    road.begin("exploration", difficulty=16)
    road.wren.goes().uses("hide", None, face)
    assert ("hidden" in road.wren["conditions"]) == hidden
