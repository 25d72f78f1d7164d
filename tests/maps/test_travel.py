"""Changing maps: who comes along, where they stand, and what an undo brings back."""

import pytest

from tests.support.table import as_json


def show(field, key, **fields):
    field.gm.do("show_map", map=key, bring_party=True, **fields)


def frames(field):
    return [len(sitter.frames) for sitter in (field.ana, field.spectator)]


def seen(field):
    return as_json([field.ana.view["characters"], field.ana.view["atlas"]])


def test_a_hero_keeps_a_square_on_each_map(field):
    lair = field.add_picture("Lair")
    show(field, lair)
    field.gm.do("place", character=field.wren, map=lair, at=[10, 6])
    show(field, field.map)
    assert field.at(field.wren) == [1, 1]
    field.gm.do("align_map", map=lair, grid={"square_px": 50, "left_px": 0, "top_px": 0})
    show(field, lair)
    assert field.at(field.wren) == [21, 13]
    assert "squares" not in field.ana.view["characters"][field.wren]


@pytest.mark.parametrize("bring_party", [True, False])
def test_a_fight_goes_on_while_the_map_is_put_away(field, bring_party):
    lurker = field.gm.do("add_character", template="bandit", offstage=True)
    field.fog([5, 5], [5, 5])
    field.place(lurker, 5, 5)
    field.gm.do("begin_moment", kind="combat")
    before = seen(field)
    field.gm.do("show_map", map=None, bring_party=bring_party)
    assert field.at(field.bandit) is None
    field.ana.do("take_turn", character=field.wren)
    field.ana.do("act", character=field.wren, action="attack", target=field.bandit)
    assert field.gm.view["characters"][lurker]["offstage"]

    field.gm.do("show_map", map=field.map, bring_party=bring_party)
    assert [field.at(each) for each in (field.wren, field.bandit)] == [[1, 1], [9, 1]]
    assert field.ana.view["atlas"] == before[1]
    assert not field.ana.knows(lurker)


def test_the_foes_of_a_map_put_away_do_not_follow_to_another(field):
    show(field, None)
    show(field, field.add_picture("Lair"))
    assert not field.sees(field.bandit)
    assert field.gm.view["characters"][field.bandit]["map"] == field.map


@pytest.mark.parametrize(
    ("kind", "to", "label"),
    [
        ("show_map", "Lair", "A map is laid out: Lair."),
        ("show_map", None, "The map is put away."),
        ("retire_map", "Field", "Field is removed."),
    ],
)
def test_one_undo_takes_a_change_of_map_back(field, kind, to, label):
    maps = {"Lair": field.add_picture("Lair"), "Field": field.map}
    before = seen(field)
    field.gm.do(kind, map=maps.get(to), bring_party=True)
    after = seen(field), list(field.gm.view["atlas"]["maps"])
    assert field.gm.view["undo"]["label"] == label
    assert "revealed" not in field.gm.view["undo"]
    field.gm.do("undo")
    assert seen(field) == before
    field.gm.do("redo")
    assert (seen(field), list(field.gm.view["atlas"]["maps"])) == after


def test_undo_names_a_placing_and_brings_back_a_map_that_it_needs(field):
    lair = field.add_picture("Lair")
    field.gm.do("place", character=field.bandit, map=lair, at=[1, 1])
    field.place(field.bandit, 2, 2)
    field.gm.do("retire_map", map=lair)
    assert field.gm.view["undo"]["label"] == "Bandit is placed on the map."
    field.gm.do("undo")
    assert field.gm.view["characters"][field.bandit]["map"] in field.gm.view["atlas"]["maps"]


def test_the_party_finds_the_one_clear_corner_of_a_large_map(field):
    hadrik = field.ana.do("add_character", template="hadrik")
    cave = field.gm.do("add_map", name="Cave", columns=40, rows=30)
    field.gm.do("fog", map=cave, to=[39, 29], on=True, **{"from": [0, 0]})
    field.gm.do("fog", map=cave, to=[2, 0], on=False, **{"from": [0, 0]})
    field.gm.do("place", character=field.bandit, map=cave, at=[2, 0])
    show(field, cave)
    assert sorted([field.at(field.wren), field.at(hadrik)]) == [[0, 0], [1, 0]]


def test_the_gm_can_name_the_start_as_the_map_is_shown(field):
    field.gm.do("show_map", map=field.add_picture("Lair"), at=[10, 6])
    assert field.at(field.wren) == [10, 6]


def test_a_hero_placed_on_an_unshown_map_plays_on_and_starts_there(field):
    lair, heard = field.add_picture("Lair"), frames(field)
    field.gm.do("place", character=field.wren, map=lair, at=[3, 3])
    field.gm.do("lift", character=field.wren, map=lair)
    assert "squares" not in field.gm.view["characters"][field.wren]
    field.gm.do("undo")
    assert field.gm.view["characters"][field.wren]["squares"] == {lair: [3, 3]}
    assert (frames(field), field.at(field.wren)) == (heard, [1, 1])
    field.gm.do("show_map", map=lair)
    assert field.ana.view["characters"][field.wren]["at"] == [3, 3]


def test_a_large_token_never_hangs_off_the_map(field):
    field.place(field.bandit, 11, 7)
    field.gm.do("size_token", character=field.bandit, size=3)
    assert field.ana.view["characters"][field.bandit]["at"] == [9, 5]
    field.gm.do("place_group", characters=[field.bandit], map=field.map, at=[11, 0])
    assert field.state.play.characters[field.bandit].at == (9, 0)
