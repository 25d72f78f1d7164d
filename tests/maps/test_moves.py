"""The games' own ways of moving a token, other than walking."""

from tests.support.table import MemoryTable


def take_turn(field):
    field.gm.do("begin_moment", kind="combat")
    field.ana.do("take_turn", character=field.wren)


def test_headlong_covers_three_times_a_move(field):
    take_turn(field)
    rush = {"character": field.wren, "to": [11, 7]}
    assert field.ana.tries("act", action="move", **rush) == "out_of_range"
    field.ana.do("act", action="headlong", **rush)
    assert field.at(field.wren) == [11, 7]


def test_a_shove_into_fog_takes_the_creature_out_of_sight_and_does_not_say_where(field):
    field.place(field.bandit, 2, 2)
    field.fog([4, 4], [4, 4])
    take_turn(field)
    field.gm.do("act", character=field.wren, action="shove", target=field.bandit, dice=[20])
    assert field.at(field.bandit) == [4, 4]
    assert not field.sees(field.bandit)
    assert not field.ana.knows("[4,4]")


def test_a_hidden_creature_neither_blocks_a_square_nor_changes_the_options(field):
    before = field.ana.view["options"]
    lurker = field.gm.do("add_character", template="bandit", hidden=True)
    field.place(lurker, 2, 1)
    assert field.ana.view["options"] == before
    field.ana.do("act", character=field.wren, action="move", to=[2, 1])
    assert not field.ana.knows(lurker)


def test_tide_step_moves_its_user():
    gm = MemoryTable("untold").gm
    nalu = gm.do("add_character", template="nalu")
    cove = gm.do("add_map", name="Cove", columns=40, rows=5)
    gm.do("show_map", map=cove)
    gm.do("place", character=nalu, map=cove, at=[0, 0])
    assert gm.tries("play_card", character=nalu, card="tide-step", to=[39, 0]) == "out_of_range"
    gm.do("play_card", character=nalu, card="tide-step", to=[3, 2])
    assert gm.view["characters"][nalu]["at"] == [3, 2]
