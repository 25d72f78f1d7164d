import pytest

from untold_server.rules.table.maps.moves import pushed
from untold_server.rules.table.maps.squares import apart_ft

TRUE_FACE, FALSE_FACE = "aa" * 16, "bb" * 16


def pair(field):
    return [field.state.play.characters[key] for key in (field.wren, field.bandit)]


def test_placing_is_undone_and_fog_is_not(field):
    field.place(field.wren, 4, 4)
    field.fog([0, 7], [1, 7])
    field.gm.do("undo")
    assert field.at(field.wren) == [1, 1]
    assert field.chart(field.ana)["fog"][7] == "3"


@pytest.mark.parametrize("at", [[12, 0], [0, 8], [-1, 0]])
def test_only_the_edge_blocks(field, at):
    field.place(field.wren, 9, 1)
    assert field.at(field.wren) == field.at(field.bandit)
    refused = field.gm.refusal("place", character=field.wren, map=field.map, at=at, waive=True)
    assert (refused.code, "12 by 8" in refused.message) == ("out_of_range", True)


def test_a_player_cannot_use_the_gms_hand(field):
    assert field.ana.tries("place", character=field.wren, map=field.map, at=[2, 2]) == "forbidden"
    assert field.ana.tries("size_token", character=field.wren, size=3) == "forbidden"
    assert field.ana.tries("set_portrait", character=field.bandit, portrait=None) == "forbidden"


def test_a_group_takes_free_squares_in_one_step(field):
    band = [field.gm.do("add_character", template="bandit") for _ in range(5)]
    field.gm.do("place_group", characters=band, map=field.map, at=[9, 1])
    assert len({tuple(field.at(each)) for each in [*band, field.bandit]}) == 6
    field.gm.do("undo")
    assert [field.at(each) for each in band] == [None] * 5


def test_a_group_placed_in_fog_does_not_spill_out_of_it(field):
    field.fog([4, 4], [5, 4])
    band = [field.gm.do("add_character", template="bandit", offstage=True) for _ in range(4)]
    field.gm.do("place_group", characters=band, map=field.map, at=[4, 4])
    assert not any(field.ana.knows(each) for each in band)


def test_the_party_does_not_step_round_a_creature_that_it_cannot_see(field):
    field.fog([0, 0], [11, 7])
    field.gm.do("place_group", characters=[field.wren], map=field.map, at=[9, 1])
    assert field.at(field.wren) == field.at(field.bandit)


def test_a_giant_is_measured_from_its_nearest_square(field):
    field.gm.do("size_token", character=field.bandit, size=3)
    field.place(field.bandit, 4, 2)
    for square, feet in [((7, 4), 5), ((3, 3), 5), ((5, 3), 0), ((5, 7), 15), ((0, 0), 20)]:
        field.place(field.wren, *square)
        assert apart_ft(field.state, *pair(field)) == feet
        assert apart_ft(field.state, *reversed(pair(field))) == feet


def test_a_push_goes_straight_away_and_stops_at_the_edge(field):
    field.place(field.wren, 9, 2)
    field.place(field.bandit, 10, 2)
    assert pushed(field.state, *pair(field), feet=10).to == (11, 2)


def test_a_giant_is_seen_once_any_of_it_is_out_of_the_fog(field):
    field.fog([9, 0], [10, 7])
    field.gm.do("size_token", character=field.bandit, size=2)
    assert not field.sees(field.bandit)
    field.gm.do("size_token", character=field.bandit, size=3)
    assert field.ana.view["characters"][field.bandit]["size"] == 3


def test_lifting_a_fogged_creature_does_not_reveal_it(field):
    field.fog([8, 0], [11, 7])
    heard = len(field.ana.frames)
    field.gm.do("lift", character=field.bandit)
    assert field.gm.view["characters"][field.bandit]["offstage"]
    assert len(field.ana.frames) == heard


def test_a_creature_lifted_in_the_open_stays_in_play(field):
    field.gm.do("lift", character=field.bandit)
    assert "at" not in field.ana.view["characters"][field.bandit]


def test_a_disguise_has_a_face_of_its_own(field):
    spy = field.gm.do("add_character", template="bandit", hidden=True)
    field.gm.do("set_portrait", character=spy, portrait=TRUE_FACE)
    field.gm.do("disguise_character", character=spy, alias="A pedlar")
    field.gm.do("hide_character", character=spy, hidden=False)
    assert "portrait" not in field.ana.view["characters"][spy]
    field.gm.do("set_portrait", character=spy, portrait=FALSE_FACE, disguise=True)
    assert field.ana.view["characters"][spy]["portrait"] == FALSE_FACE
    assert field.gm.view["characters"][spy]["false_face"]
    assert not field.ana.knows(TRUE_FACE)
    assert not field.ana.knows("false_face")
    field.gm.do("disguise_character", character=spy)
    assert field.ana.view["characters"][spy]["portrait"] == TRUE_FACE


@pytest.mark.parametrize("portrait", ["../../metrics", "a" * 31 + "\n", "A" * 32])
def test_a_portrait_id_cannot_be_an_address(field, portrait):
    assert field.ana.tries("set_portrait", character=field.wren, portrait=portrait) == "bad_message"
