import pytest

from tests.epoch.scene import HIT, MISS


@pytest.fixture
def field(fight):
    fight.lay_out(
        {fight.wren: [0, 0], fight.hadrik: [7, 0], fight.bandit: [12, 12], fight.chief: [8, 1]}
    )
    return fight


@pytest.mark.parametrize(("action", "squares"), [("move", 4), ("headlong", 12)])
def test_a_move_has_its_reach_and_diagonals_count_once(field, action, squares):
    assert field.wren.goes().offers(action)[0]["reach_ft"] == 5 * squares
    assert field.wren.tries(action, to=[squares + 1, 0]) == "out_of_range"
    assert field.wren.uses(action, to=[squares, squares])["at"] == [squares, squares]


def test_the_gm_can_waive_a_distance_but_not_the_maps_edge(field):
    move = {"character": field.wren.goes().id, "action": "move", "waive": True}
    assert field.gm.tries("act", **move, to=[-1, 0]) == "out_of_range"
    field.gm.do("act", **move, to=[19, 19])
    assert field.wren["at"] == [19, 19]


def test_a_bow_reaches_sixty_feet_and_a_knife_five(field):
    bow, knife = field.wren.goes().offers("attack")
    assert bow["targets"] == [field.bandit.id, field.chief.id]
    assert knife["refusal"]["code"] == "out_of_range"
    field.bandit.overrule("place", map=field.map, at=[13, 0])
    assert field.wren.tries("attack", field.bandit) == "out_of_range"


def test_the_default_weapon_is_the_best_that_reaches(field):
    field.wren.overrule("edit_sheet", attributes={"brawn": 9})
    field.wren.goes().uses("attack", field.chief, MISS)
    assert field.last_roll["sums"][0]["label"] == "Arms (Grace)"


def test_a_shove_pushes_a_neighbour_ten_feet_straight_back(field):
    assert field.hadrik.goes().tries("shove", field.bandit) == "out_of_range"
    field.hadrik.uses("shove", field.chief, HIT)
    assert field.chief["at"] == [10, 3]


def test_rally_carries_thirty_feet_and_a_salve_five(field):
    field.hadrik.overrule("award", kind="items", id="salve")
    hadrik = field.hadrik.goes()
    assert hadrik.tries("rally", field.wren) == "out_of_range"
    hadrik.uses("move", to=[6, 0])
    assert hadrik.offers("use-item")[0]["targets"] == [hadrik.id]
    assert hadrik.tries("rally", field.wren) is None


def test_without_a_map_nothing_is_measured(fight):
    assert "reach_ft" not in fight.hadrik.goes().offers("move")[0]
    assert fight.hadrik.uses("move", to=[99, 99]).tries("attack", fight.bandit) is None


def test_outside_a_moment_a_token_walks_freely(road):
    assert road.wren.tries("move") == "not_your_turn"
    road.lay_out({road.wren: [0, 0]})
    assert road.wren.uses("move", to=[19, 3])["at"] == [19, 3]


def test_a_turn_ends_when_its_map_is_put_away(field):
    field.end_phase()
    field.bandit.goes()
    field.gm.do("show_map", map=field.gm.do("add_map", name="Elsewhere", columns=5, rows=5))
    assert field.moment["turn"] is None
