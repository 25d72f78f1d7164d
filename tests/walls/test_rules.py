"""Moves, pushes, attacks, looks and doors, where there are walls."""

import pytest

from tests.support.random_play import PICTURE
from untold_protocol import limits
from untold_server.rules.table.maps.ranges import squares_within


def take_turn(keep):
    keep.gm.do("begin_moment", kind="combat", surprised=[])
    keep.ana.do("take_turn", character=keep.hero)


def use_door(keep, on=True, **more):
    return keep.ana.tries("set_door", map=keep.map, wall=keep.door, open=on, **more)


def test_a_refusal_names_what_is_in_the_way_and_the_gm_can_waive_it(keep):
    assert keep.walk(7, 3).message == "A closed door is in the way."
    refused = keep.walk(7, 0)
    assert (refused.code, refused.message) == ("blocked", "A wall is in the way.")
    assert keep.walk(7, 0, keep.gm, waive=True) is None
    assert keep.at(keep.hero) == [7, 0]


def test_a_move_costs_the_length_of_its_path(keep):
    keep.open()
    keep.place(keep.hero, 5, 2)
    take_turn(keep)
    assert "The way round is 25 ft, and Move goes 20 ft." in keep.walk(6, 0).message
    route = keep.ask(keep.ana, "route", character=keep.hero, to=[6, 2], reach_ft=20)
    assert route == {"path": [[5, 2], [5, 3], [6, 3], [6, 2]], "feet": 15}
    assert keep.walk(6, 2) is None
    assert keep.ana.feed[-1]["text"] == "Wren moves 15 ft."


def test_nothing_squeezes_through_a_corner(keep):
    keep.gm.do("add_walls", map=keep.map, points=[[0, 2], [2, 2], [2, 0]])
    keep.place(keep.hero, 1, 1)
    assert keep.walk(2, 2).code == "blocked"


def test_a_walk_into_the_unknown_stops_where_it_meets_something(keep):
    keep.open()
    reach = keep.ask(keep.ana, "reach", character=keep.hero, reach_ft=1000)
    keep.wall([6, 1], [12, 1])
    assert keep.ask(keep.ana, "reach", character=keep.hero, reach_ft=1000) == reach
    assert keep.walk(7, 0, keep.gm).code == "blocked"
    assert keep.walk(7, 0) is None
    assert keep.at(keep.hero)[1] == 1
    assert any("finds the way blocked" in item["text"] for item in keep.ana.feed)


def test_a_walk_explores_what_it_passes(keep):
    keep.gm.do("add_walls", map=keep.map, points=[[10, 0], [10, 3], [12, 3]])
    keep.wall([10, 4], [12, 4])
    keep.open()
    keep.walk(11, 3)
    assert not keep.in_sight(7, 7)
    assert not keep.fogged(7, 7)


def test_a_window_passes_sight_but_not_steps(keep):
    keep.gm.do("change_wall", map=keep.map, wall=keep.door, kind="window")
    assert keep.sees(keep.foe)
    assert keep.walk(7, 3).message == "A window is in the way."


def test_a_push_stops_at_a_wall(keep):
    keep.place(keep.hero, 3, 1)
    keep.place(keep.foe, 4, 1)
    take_turn(keep)
    keep.gm.do("act", character=keep.hero, action="shove", target=keep.foe, dice=[20])
    assert keep.at(keep.foe) == [5, 1]


def test_an_attack_needs_the_attackers_own_line(keep):
    scout = keep.gm.do("add_character", template="wren", side="party")
    keep.place(scout, 9, 0)
    keep.place(keep.hero, 5, 1)
    keep.place(keep.foe, 6, 1)
    take_turn(keep)
    attack = {"character": keep.hero, "action": "attack", "target": keep.foe}
    offered = [o for o in keep.ana.view["options"] if o["command"].get("action") == "attack"]
    assert {option["refusal"]["code"] for option in offered} == {"no_line_of_sight"}
    assert keep.ana.tries("act", **attack) == "no_line_of_sight"
    ends = {"from": {"at": [5, 1], "id": keep.hero}, "to": [{"at": [6, 1], "id": keep.foe}]}
    assert keep.ask(keep.ana, "measure", **ends) == {"feet": [5], "no_line": [keep.foe]}
    keep.gm.do("act", **attack, waive=True)


def test_a_lurker_behind_a_wall_is_not_found_and_surprises_nobody(keep):
    keep.gm.do("hide_character", character=keep.foe, hidden=True)
    keep.gm.do("look", character=keep.hero, dice=[20])
    assert "detected_by" not in keep.gm.view["characters"][keep.foe]
    assert not keep.gm.view.get("surprise")
    keep.open()
    assert keep.gm.view["surprise"] == [keep.hero]


def test_an_area_stops_at_a_wall(keep):
    assert max(column for column, _ in squares_within(keep.state, (5, 1), 15)) == 5


def test_a_door_opens_from_beside_it_in_one_step_and_for_its_price(keep):
    assert use_door(keep) == "out_of_range"
    keep.place(keep.hero, 5, 2)
    take_turn(keep)
    before = keep.ana.view
    assert use_door(keep) is None
    assert keep.spectator.feed[-1]["text"] == "Wren opens a door."
    assert keep.ana.view["characters"][keep.hero]["ap"] == before["characters"][keep.hero]["ap"] - 1
    keep.gm.do("undo")
    assert keep.ana.view["characters"] == before["characters"]
    assert keep.chart()["walls"][keep.door]["open"] is False


def test_a_door_is_not_reached_through_a_wall(keep):
    keep.wall([4, 3], [6, 3])
    keep.place(keep.hero, 5, 2)
    assert use_door(keep) == "out_of_range"


def test_a_lock_is_found_by_trying_it(keep):
    keep.place(keep.hero, 5, 3)
    frames = len(keep.ana.frames)
    keep.gm.do("lock_door", map=keep.map, wall=keep.door, locked=True)
    assert len(keep.ana.frames) == frames
    assert keep.chart(keep.gm)["walls"][keep.door]["locked"]
    assert use_door(keep) == "locked"
    keep.gm.do("lock_door", map=keep.map, wall=keep.door, locked=False)
    assert use_door(keep) is None


def test_an_unseen_hand_on_a_seen_door_is_not_named(keep):
    keep.place(keep.foe, 6, 2)
    keep.gm.do("set_door", map=keep.map, wall=keep.door, open=True, character=keep.foe)
    assert keep.ana.feed[-1]["text"] == "A door opens."
    assert not keep.ana.knows(keep.foe)


def test_a_creature_that_leaves_sight_keeps_its_place_and_its_turn(untold_keep):
    keep = untold_keep
    keep.open()
    keep.gm.do("begin_combat")
    keep.gm.do("set_initiative", character=keep.foe, total=1)
    keep.gm.do("set_initiative", character=keep.hero, total=30)
    keep.gm.do("change_settings", settings={"door_action": "standard"})
    keep.walk(5, 3)
    assert use_door(keep, on=False) is None
    assert use_door(keep) == "no_action"
    keep.ana.do("end_turn", character=keep.hero)
    assert keep.gm.view["combat"]["turn"] == keep.foe
    assert not keep.sees(keep.foe)
    keep.gm.do("move", character=keep.foe, to=[8, 1])
    keep.gm.do("end_turn", character=keep.foe)
    assert keep.ana.view["combat"]["turn"] == keep.hero


def test_a_leap_needs_a_line_and_no_path(untold_keep):
    keep, leap = untold_keep, {"character": untold_keep.hero, "card": "tide-step", "to": [6, 3]}
    assert keep.ana.tries("play_card", **leap) == "no_line_of_sight"
    keep.gm.do("change_wall", map=keep.map, wall=keep.door, kind="window")
    reach = keep.ask(keep.ana, "reach", character=keep.hero, reach_ft=20, leaps=True)
    assert reach["squares"][2:5] == ["3f", "7f", "3f"]
    assert keep.ana.tries("play_card", **leap) is None
    assert keep.at(keep.hero) == [6, 3]


def test_a_corner_moves_with_every_wall_that_meets_there(keep):
    keep.edit("move_corner", [6, 3], [7, 3])
    ends = [
        end for wall in keep.chart(keep.gm)["walls"].values() for end in (wall["from"], wall["to"])
    ]
    assert ends.count([7, 3]) == 2
    assert not keep.ana.knows(keep.foe)


@pytest.mark.parametrize(("end", "code"), [([1, 1], "bad_wall"), ([40, 1], "out_of_range")])
def test_a_wall_needs_length_and_a_place_on_the_map(keep, end, code):
    assert keep.gm.tries("add_wall", map=keep.map, to=end, **{"from": [1, 1]}) == code


def test_past_the_limits_a_wall_is_refused(keep):
    spare = keep.gm.do("add_map", name="Spare", columns=200, rows=200)
    zigzag = [[n % 2 * 200, n] for n in range(50)]
    assert "8,000 squares" in keep.gm.refusal("add_walls", map=spare, points=zigzag).message
    for row in range(limits.WALLS // 199):
        keep.gm.do("add_walls", map=spare, points=[[n, row] for n in range(200)])
    chain = [[n, 50] for n in range(20)]
    assert "2,000 walls" in keep.gm.refusal("add_walls", map=spare, points=chain).message


def test_past_the_limits_a_light_is_refused(keep):
    lights = [{"at": [1, 1], "feet": 5}] * limits.LIGHTS
    key = keep.gm.do("add_picture_map", name="Lamps", **PICTURE, plan={"lights": lights})
    refused = keep.gm.refusal("add_light", map=key, at=[2, 2], feet=5)
    assert (refused.code, "100 lights" in refused.message) == ("too_many", True)
    for _ in range(limits.TORCHES):
        bearer = keep.gm.do("add_character", template="bandit", offstage=True)
        keep.gm.do("carry_light", character=bearer, feet=5)
    assert keep.gm.tries("carry_light", character=keep.foe, feet=5) == "too_many"
    assert keep.ana.tries("carry_light", character=keep.hero, feet=5) is None
