"""A scene prepared on a map brings its clues with it, and only once the map is shown."""


def offered(field):
    field.gm.do("act", character=field.wren, action="search", dice=[20])
    return [field.gm.view["notes"][note]["text"] for note in field.gm.view["clues"]["notes"]]


def test_a_scene_that_comes_on_with_its_map_offers_its_clues(field):
    cave = field.add_picture("Cave")
    field.gm.do("add_scene", scene="the-den", offstage=True)
    waiting = [key for key, each in field.gm.view["characters"].items() if each.get("offstage")]
    field.gm.do("place_group", characters=waiting, map=cave, at=[9, 5])
    field.gm.do("save_note", title="Limp", text="He favours one leg.", character=waiting[0])
    assert offered(field) == []

    field.gm.do("show_map", map=cave, bring_party=True)
    assert {"There are five bowls by the fire.", "He favours one leg."} <= set(offered(field))
