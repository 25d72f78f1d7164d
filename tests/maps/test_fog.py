"""Fog, and the sketches and tile names that follow from it."""

import pytest

from untold_protocol import limits


def draw(field, *points):
    return field.gm.do("add_sketch", map=field.map, ink="#ff0000", points=points)


def align(field, square_px, left_px=0, top_px=0):
    grid = {"square_px": square_px, "left_px": left_px, "top_px": top_px}
    return field.gm.refusal("align_map", map=field.map, grid=grid)


def test_a_rectangle_takes_its_corners_in_any_order_and_a_brush_takes_squares(field):
    field.fog([3, 2], [1, 1])
    field.gm.do("paint_fog", map=field.map, squares=[[2, 1], [9, 7]], on=False)
    assert field.chart(field.ana)["fog"][:4] == ["0", "a", "e", "0"]


def test_a_fogged_creature_is_as_missing_as_one_that_never_was(field):
    field.fog([9, 1], [9, 1])
    field.gm.do("begin_moment", kind="combat")
    assert not field.sees(field.bandit)
    asked = [
        field.ana.refusal("act", character=field.wren, action="attack", target=target)
        for target in (field.bandit, "nobody")
    ]
    assert {(refused.code, refused.message) for refused in asked} == {
        ("not_found", asked[1].message)
    }


def test_a_stroke_renames_only_its_own_tiles(field):
    before = field.chart(field.ana)["picture"]["tiles"]
    field.fog([1, 6], [2, 6])
    after = field.chart(field.ana)["picture"]["tiles"]
    assert [n for n in range(6) if before[n] != after[n]] == [3]
    assert field.chart(field.gm)["picture"]["tiles"] == before


def test_a_tile_that_is_all_fog_has_no_name_and_the_seal_is_never_told(field):
    field.fog([0, 0], [11, 7])
    assert set(field.chart(field.ana)["picture"]["tiles"]) == {""}
    assert not any(sitter.knows("5ea15ea1") for sitter in field.sitters)


def test_a_sketch_under_fog_is_not_sent_until_the_fog_lifts(field):
    field.fog([5, 0], [6, 7])
    heard = len(field.ana.frames)
    secret = draw(field, [510, 110], [690, 190])
    assert len(field.ana.frames) == heard
    field.fog([5, 0], [6, 7], on=False)
    assert field.chart(field.ana)["sketches"][secret]["lines"] == [[[510, 110], [690, 190]]]


def test_a_sketch_through_fog_is_sent_without_the_pieces_that_touch_it(field):
    field.fog([5, 0], [5, 7])
    line = draw(field, [350, 50], [450, 50], [555, 77], [650, 50], [750, 50], [450, 250])
    lines = field.chart(field.ana)["sketches"][line]["lines"]
    assert lines == [[[350, 50], [450, 50]], [[650, 50], [750, 50]], [[450, 250]]]
    assert len(field.chart(field.gm)["sketches"][line]["lines"][0]) == 6


def test_erasing_makes_room_on_a_full_map(field, monkeypatch):
    monkeypatch.setattr(limits, "SKETCH_POINTS", 2)
    first, more = draw(field, [1, 1], [2, 2]), {"ink": "#ffffff", "points": [[3, 3]]}
    assert field.gm.tries("add_sketch", map=field.map, **more) == "too_many"
    field.gm.do("erase_sketches", map=field.map, sketches=[first, "gone already"])
    assert field.gm.tries("add_sketch", map=field.map, **more) is None


def test_a_new_grid_keeps_everything_where_it_was_on_the_picture(field):
    field.fog([9, 1], [9, 1])
    line = draw(field, [100, 400])
    assert align(field, 50) is None
    chart = field.chart(field.ana)
    assert (chart["columns"], chart["rows"]) == (24, 16)
    assert chart["fog"][:5] == ["0", "0", "c0000", "c0000", "0"]
    assert chart["sketches"][line]["lines"] == [[[200, 800]]]
    assert field.at(field.wren) == [3, 3]
    assert not field.sees(field.bandit)


def test_a_shifted_grid_uncovers_nothing(field):
    field.fog([4, 4], [4, 4])
    align(field, 100, left_px=30)
    assert int(field.chart(field.ana)["fog"][4], 16) == 1 << 3 | 1 << 4


@pytest.mark.parametrize(("square_px", "at"), [(50, [19, 3]), (200, [4, 0])])
def test_an_undo_after_a_new_grid_puts_a_token_back_under_its_fog(field, square_px, at):
    field.fog([9, 1], [9, 2])
    field.gm.do("place", character=field.bandit, map=field.map, at=[9, 2])
    align(field, square_px)
    field.gm.do("undo")
    assert field.at(field.bandit) == at
    assert not field.sees(field.bandit)


@pytest.mark.parametrize(("square_px", "cause"), [(7, "at least 8 pixels"), (0.0001, "at least")])
def test_a_grid_that_is_too_fine_is_refused(field, square_px, cause):
    assert cause in align(field, square_px).message


def test_a_creature_detected_under_fog_shows_only_once_it_is_out_of_it(field):
    field.gm.do("hide_character", character=field.bandit, hidden=True)
    field.fog([9, 1], [9, 1])
    field.gm.do("look", character=field.wren, dice=[20])
    assert not field.sees(field.bandit)
    assert field.ana.feed[-1]["text"] == "Wren notices nothing new."
    field.fog([9, 1], [9, 1], on=False)
    assert field.sees(field.bandit)
    assert field.bandit not in field.spectator.view["characters"]


def test_a_grid_shifted_and_shifted_back_has_the_fog_that_it_had(field):
    field.fog([4, 1], [8, 4])
    line = draw(field, [123, 456])
    before = field.chart(field.ana)
    for shift in (1, -1, 33, 0):
        assert align(field, 100, shift, shift) is None
    assert field.chart(field.ana)["fog"] == before["fog"]
    assert field.chart(field.ana)["sketches"][line] == before["sketches"][line]
    assert field.sees(field.bandit)


def test_a_new_stroke_reworks_no_other(field):
    first = draw(field, [100, 100], [200, 200])

    def drawn():
        return field.referee.view(field.state, field.ana.viewer).atlas.maps[field.map].sketches

    before = drawn()[first]
    draw(field, [300, 300])
    assert drawn()[first] is before
