"""What the party sees, and what it remembers."""

from tests.walls.keep import GRID


def test_the_party_is_sent_its_own_room_and_no_more(keep):
    assert keep.chart()["fog"] == keep.chart(keep.gm)["fog"] == ["fc0"] * 8
    assert keep.chart(keep.gm)["painted_fog"] == ["0"] * 8
    assert keep.chart() == keep.chart(keep.spectator)
    assert keep.chart()["picture"]["tiles"][2] == ""
    assert not keep.ana.knows(keep.foe)
    assert not keep.ana.knows("Bandit")


def test_a_room_that_was_seen_is_remembered_without_its_creatures(keep):
    keep.open()
    assert keep.sees(keep.foe)
    assert keep.in_sight(9, 3)
    assert keep.fogged(7, 0)
    keep.open(on=False)
    assert not (keep.sees(keep.foe))
    assert not (keep.in_sight(9, 3))
    assert not (keep.fogged(9, 3))


def test_undo_takes_exploring_back_and_warns_the_gm(keep):
    before = keep.chart()
    keep.open()
    assert keep.gm.view["undo"]["revealed"]
    keep.gm.do("undo")
    assert keep.chart() == before


def test_building_is_outside_undo_and_keeps_redo(keep):
    keep.place(keep.hero, 2, 4)
    keep.gm.do("undo")
    steps = keep.gm.view["undo"]["label"], keep.gm.view["redo"]["label"]
    window = keep.wall([6, 1], [6, 2], "window")
    keep.gm.do("set_vision", map=keep.map, on=False)
    keep.gm.do("set_vision", map=keep.map, on=True)
    assert (keep.gm.view["undo"]["label"], keep.gm.view["redo"]["label"]) == steps
    keep.gm.do("redo")
    assert keep.at(keep.hero) == [2, 4]
    assert window in keep.chart(keep.gm)["walls"]
    assert keep.in_sight(7, 0)


def test_with_vision_off_walls_neither_count_nor_are_sent(keep):
    keep.gm.do("set_vision", map=keep.map, on=False)
    assert keep.sees(keep.foe)
    assert keep.chart()["fog"] == ["0"] * 8
    assert not keep.chart()["walls"]
    assert keep.walk(8, 0) is None
    assert keep.at(keep.hero) == [8, 0]


def test_a_wall_is_sent_only_as_far_as_it_was_seen(keep):
    keep.wall([11, 0], [11, 8])
    keep.open()
    assert ([11, 2.25], [11, 4.75], "wall") in keep.known_walls()


def test_a_secret_door_is_a_wall_in_every_byte(keep):
    keep.wall([0, 7], [3, 8])
    frames = len(keep.ana.frames)
    secret = keep.wall([6, 5], [6, 6], "secret_door")
    keep.wall([1, 7.333], [2, 7.667], "secret_door")
    keep.place(keep.foe, 7, 5)
    assert len(keep.chart(keep.gm)["walls"]) == 8
    assert len(keep.ana.frames) == frames
    refusals = [
        keep.ana.refusal("set_door", map=keep.map, wall=w, open=True) for w in (secret, "x")
    ]
    assert {(each.code, each.message) for each in refusals} == {("not_found", refusals[1].message)}


def test_a_secret_door_that_was_seen_open_is_a_door(keep):
    secret = keep.wall([6, 5], [6, 6], "secret_door")
    keep.open(secret)
    keep.open(secret, on=False)
    assert keep.chart()["walls"][secret] == {
        "from": [6, 5],
        "to": [6, 6],
        "kind": "door",
        "open": False,
    }


def test_what_changes_out_of_sight_is_learnt_on_coming_back(keep):
    pillar, hatch = keep.wall([10, 3], [10, 4]), keep.wall([8, 6], [9, 6], "door")
    keep.place(keep.hero, 8, 4)
    keep.place(keep.hero, 2, 3)
    frames = len(keep.ana.frames)
    keep.gm.do("erase_walls", map=keep.map, walls=[pillar])
    keep.open(hatch)
    assert len(keep.ana.frames) == frames
    assert ([10, 3], [10, 4], "wall") in keep.known_walls()
    keep.place(keep.hero, 8, 4)
    assert ([10, 3], [10, 4], "wall") not in keep.known_walls()
    assert keep.chart()["walls"][hatch]["open"]


def test_painted_fog_hides_walls_and_is_not_explored(keep):
    keep.wall([10, 3.25], [10, 3.75])
    keep.edit("fog", [8, 0], [11, 7], on=True)
    keep.open()
    outlines = keep.chart()["sight"]["outlines"].values()
    assert max(x for outline in outlines for ring in outline for x in ring[::2]) == 800
    keep.open(on=False)
    keep.edit("fog", [8, 0], [11, 7], on=False)
    assert keep.fogged(9, 3)
    assert len(keep.known_walls()) == 3


def test_the_gm_reveals_a_room_and_has_it_forgotten(keep):
    before = keep.chart()
    keep.wall([8, 1], [10, 1])
    keep.edit("set_explored", [6, 0], [11, 7], on=True)
    assert not keep.fogged(9, 3)
    assert not keep.sees(keep.foe)
    assert ([8, 1], [10, 1], "wall") in keep.known_walls()
    keep.edit("set_explored", [0, 0], [11, 7], on=False)
    assert keep.chart() == before


def test_in_the_dark_only_lit_squares_are_seen(keep):
    keep.gm.do("set_vision", map=keep.map, on=True, dark=True)
    keep.open()
    assert keep.in_sight(2, 3)
    assert not keep.in_sight(3, 3)
    assert not keep.sees(keep.foe)
    keep.ana.do("carry_light", character=keep.hero, feet=10)
    assert keep.in_sight(4, 3)
    assert not keep.in_sight(5, 3)
    lamp = keep.gm.do("add_light", map=keep.map, at=[9.5, 4.5], feet=5)
    assert keep.sees(keep.foe)
    assert not keep.in_sight(7, 3)
    assert not keep.ana.knows(lamp)


def test_a_light_at_the_maps_edge_does_not_shine_round_a_wall(keep):
    keep.gm.do("set_vision", map=keep.map, on=True, dark=True)
    keep.gm.do("add_walls", map=keep.map, points=[[9, 8], [9, 5], [12, 5]])
    keep.place(keep.hero, 11, 3)
    frames = len(keep.ana.frames)
    keep.gm.do("add_light", map=keep.map, at=[10.5, 7.5], feet=60)
    assert len(keep.ana.frames) == frames


def test_a_view_that_fog_cuts_to_ribbons_is_sent_by_squares(keep):
    key = keep.gm.do("add_map", name="Moor", columns=40, rows=40)
    keep.gm.do("set_vision", map=key, on=True)
    keep.gm.do("show_map", map=key, bring_party=True, at=[0, 0])
    for column in range(1, 40, 2):
        keep.gm.do("fog", map=key, to=[column, 39], on=True, **{"from": [column, 0]})
        sight = keep.ana.view["atlas"]["maps"][key]["sight"]
        assert bool(sight["outlines"]) == (column < 19)
    assert sight["squares"] == ["5" * 10] * 40


def test_a_light_does_not_shine_through_a_wall(keep):
    keep.gm.do("set_vision", map=keep.map, on=True, dark=True)
    frames = len(keep.ana.frames)
    keep.gm.do("carry_light", character=keep.foe, feet=60)
    assert len(keep.ana.frames) == frames
    keep.open()
    assert keep.in_sight(4, 3)
    assert not keep.in_sight(4, 7)


def test_a_giant_behind_a_wall_is_not_seen_through_it(keep):
    keep.place(keep.hero, 9, 6)
    keep.gm.do("size_token", character=keep.foe, size=2)
    keep.place(keep.foe, 5, 0)
    assert not keep.sees(keep.foe)


def test_putting_the_map_away_does_not_show_who_was_behind_the_wall(keep):
    keep.gm.do("show_map", map=None)
    assert not keep.ana.knows(keep.foe)


def test_a_group_lands_on_one_side_of_the_wall(keep):
    band = [keep.gm.do("add_character", template="bandit", offstage=True) for _ in range(9)]
    keep.gm.do("place_group", characters=band, map=keep.map, at=[6, 1])
    assert len({tuple(keep.at(each)) for each in band}) == 9
    assert not any(keep.ana.knows(each) for each in band)


def test_walls_and_memory_keep_their_places_when_the_grid_moves(keep):
    keep.place(keep.hero, 1, 3)
    keep.gm.do("align_map", map=keep.map, grid=GRID | {"square_px": 50})
    assert keep.chart()["walls"][keep.door]["from"] == [12, 6]
    keep.gm.do("undo")
    assert keep.chart()["fog"] == ["fff000"] * 16
    assert len(keep.known_walls()) == 3
