from untold_protocol import limits


def test_nothing_of_an_unshown_map_reaches_a_player(field):
    gm, benched = field.gm, field.ana.do("add_character", template="hadrik")
    gm.do("stage_character", character=benched, on=False)
    heard = [len(sitter.frames) for sitter in (field.ana, field.spectator)]

    lair = field.add_picture("Lair")
    guards = [gm.do("add_character", template="bandit", offstage=True) for _ in range(2)]
    gm.do("place_group", characters=[*guards, benched], map=lair, at=[2, 2])
    gm.do("fog", map=lair, to=[11, 7], on=True, **{"from": [6, 0]})
    gm.do("paint_fog", map=lair, squares=[[0, 0]], on=True)
    sketch = gm.do("add_sketch", map=lair, ink="#ff0000", points=[[150, 50], [190, 90]])
    gm.do("erase_sketches", map=lair, sketches=[sketch])
    gm.do("align_map", map=lair, grid={"square_px": 50, "left_px": 0, "top_px": 0})
    gm.do("rename_map", map=lair, name="The dragon's lair")
    gm.do("size_token", character=guards[0], size=2)
    gm.do("lift", character=guards[1])
    assert [len(sitter.frames) for sitter in (field.ana, field.spectator)] == heard

    gm.do("show_map", map=lair)
    assert list(field.ana.view["atlas"]["maps"]) == [lair]
    assert field.sees(guards[0])
    assert not field.sees(field.bandit)


def test_the_party_can_come_along_and_lands_clear_of_the_fog(field):
    lair = field.add_picture("Lair")
    field.gm.do("fog", map=lair, to=[11, 7], on=True, **{"from": [2, 0]})
    field.gm.do("show_map", map=lair, bring_party=True)
    assert field.spectator.view["characters"][field.wren]["at"][0] < 2

    field.gm.do("show_map", map=None, bring_party=True)
    assert "at" not in field.spectator.view["characters"][field.wren]


def test_removing_the_shown_map_leaves_play_going_and_secrets_kept(field):
    lurker = field.gm.do("add_character", template="bandit", offstage=True)
    field.fog([5, 5], [5, 5])
    field.place(lurker, 5, 5)
    field.gm.do("retire_map", map=field.map)
    assert field.gm.view["atlas"] == {"maps": {}, "shown": None}
    assert set(field.spectator.view["characters"]) == {field.wren, field.bandit}
    assert field.gm.tries("show_map", map=field.map) == "not_found"
    field.gm.do("undo")
    assert not field.ana.knows(lurker)


def test_a_removed_map_makes_room_for_another(field, monkeypatch):
    monkeypatch.setattr(limits, "MAPS", 1)
    assert field.gm.tries("add_map", name="More", columns=5, rows=5) == "too_many"
    field.gm.do("retire_map", map=field.map)
    assert field.gm.tries("add_map", name="More", columns=5, rows=5) is None
