"""Social actions, with and without someone to say them to."""

from tests.epoch.scene import HIT, MISS, told


def test_with_no_foe_a_social_action_meets_the_difficulty(road):
    road.begin("social", difficulty=15)
    road.hadrik.goes().uses("appeal", None, 13).uses("pressure", None, MISS)
    assert "Hadrik uses Appeal: 15 against 15, a success. (dice entered)" in told(road.ana)
    assert road.tracks == (1, 1)


def test_reading_an_empty_room_exposes_nobody(road):
    road.begin("social")
    road.wren.goes().uses("read-the-room", None, HIT)
    assert road.wren["marks"] is None
    assert road.gm.view["clues"]["character"] == road.wren.id


def test_with_a_foe_standing_it_takes_a_target(den):
    den.begin("social")
    assert den.hadrik.goes().tries("appeal") == "bad_target"


def test_pressure_on_one_who_is_down_wins_nothing(den):
    den.bandit.overrule("deal_damage", amount=99)
    den.begin("social")
    den.hadrik.goes().uses("pressure", den.bandit, HIT)
    assert den.tracks == (0, 1)
    assert "Bandit is Down, so that wins nothing." in told(den.ben)


def test_the_view_gives_the_difficulty_only_while_it_counts(den):
    den.begin("social")
    assert den.ana.view["moment"]["against_wards"]
    den.bandit.overrule("deal_damage", amount=99)
    (appeal,) = den.hadrik.goes().offers("appeal")
    assert appeal["targets"] == [den.chief.id]
    assert appeal["remarks"] == {den.bandit.id: "Down, and past listening"}

    den.chief.overrule("stage_character", on=False)
    assert "against_wards" not in den.ana.view["moment"]
    assert not den.hadrik.offers("appeal")[0].keys() & {"targets", "refusal"}
