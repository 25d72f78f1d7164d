"""Moves and ranges on the map."""

import pytest


@pytest.fixture
def beach(trio):
    trio.map = trio.gm("add_map", name="Beach", columns=40, rows=10)
    trio.gm("show_map", map=trio.map)
    for character, at in ((trio.toa, [0, 0]), (trio.nalu, [0, 1]), (trio.ghoul, [7, 0])):
        character.gm("place", map=trio.map, at=at)
    return trio


def test_a_move_covers_30_feet_and_touch_reaches_5(beach):
    beach.nalu.gm("place", map=beach.map, at=[0, 2])
    assert beach.toa.option("Club")["refusal"]["code"] == "out_of_range"
    assert beach.toa.tries_card("club", beach.ghoul) == "out_of_range"
    assert beach.toa.tries("move", to=[7, 0]) == "out_of_range"
    assert beach.toa.tries("move", to=[-1, 0]) == "out_of_range"
    beach.toa.does("move", to=[6, 1])
    assert beach.toa.option("Club")["targets"] == [beach.ghoul.id]


def test_an_attack_with_nobody_in_reach_names_the_nearest_enemy(beach):
    beach.nalu.gm("place", map=beach.map, at=[0, 2])
    for side, at in (("foe", [20, 0]), ("party", [0, 3])):
        late = beach.gm("add_character", template="manu", side=side)
        beach.gm("place", character=late, map=beach.map, at=at)
    message = beach.toa.option("Club")["refusal"]["message"]
    assert message == "Ghoul is 35 ft away, and Club reaches 5 ft."


def test_a_bane_slows_the_move(beach):
    beach.toa.gm("set_mark", card="stiffened", on=True)
    assert beach.toa.option("Move")["reach_ft"] == 15
    assert beach.toa.tries("move", to=[4, 0]) == "out_of_range"
    beach.toa.gm("move", to=[4, 0], waive=True)
    assert beach.toa.seen["at"] == [4, 0]


@pytest.mark.parametrize(("reach", "last"), [("near", 6), ("far", 24), ("sight", 39)])
def test_each_range_has_its_last_square(beach, reach, last):
    dart = {"name": "Dart", "up": 1, "hot": True, "action": "standard", "range": reach}
    beach.gives(beach.toa, "dart", dart)
    for column in {last, min(last + 1, 39)}:
        beach.ghoul.gm("place", map=beach.map, at=[column, 0])
        assert (beach.ghoul.id in beach.toa.option("Dart")["targets"]) == (column == last)


def test_a_self_card_reaches_nobody_else(beach):
    assert beach.toa.tries_card("shrug-it-off-1", beach.nalu) == "out_of_range"


def test_tide_step_spends_the_move_to_go_40_feet(beach):
    beach.toa.ends_turn()
    assert beach.nalu.tries_card("tide-step", to=[9, 1]) == "out_of_range"
    beach.nalu.plays("tide-step", to=[8, 1])
    assert (beach.nalu.seen["at"], beach.combat["actions"]) == ([8, 1], ["standard"])


def test_with_no_map_nothing_is_measured(trio):
    trio.toa.hits("club", trio.ghoul)
    trio.toa.ends_turn()
    trio.nalu.plays("tide-step")
    assert trio.nalu.heard("Nalu plays Tide Step")


def test_a_creature_in_the_fog_leaves_the_order_and_returns_to_its_place(beach):
    patch = {"map": beach.map, "from": [5, 0], "to": [9, 9]}
    beach.end_turns(2)
    beach.gm("fog", on=True, **patch)
    assert (beach.order, beach.turn) == ([beach.toa, beach.nalu], beach.toa)
    beach.gm("fog", on=False, **patch)
    assert beach.end_turns(3) == [beach.toa, beach.nalu, beach.ghoul]


def test_an_attack_out_of_the_fog_names_no_attacker(beach):
    beach.gm("end_combat")
    beach.gm("fog", on=True, map=beach.map, to=[9, 9], **{"from": [7, 0]})
    beach.toa.does("move", to=[6, 0])
    beach.ghoul.plays("piercing-claws-2", beach.toa, dice=[20, 1])
    assert beach.toa.view["waiting"] == [{"kind": "answer", "character": beach.toa.id}]
    beach.toa.does("pass")
    assert beach.toa.heard("Something hits Toa")
    assert beach.toa.heard("Toa takes 4")["about"] == [beach.toa.id]
    assert not beach.toa.knows("Piercing")
