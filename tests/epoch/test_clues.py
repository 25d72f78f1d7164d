"""Clues that are earned, and the notes that the GM is offered for them."""

from tests.epoch.scene import HIT, told


def test_three_searches_are_owed_three_clues(road):
    for searcher in (road.wren, road.hadrik, road.wren):
        searcher.uses("search", None, HIT)
    assert road.gm.view["clues"]["queue"] == [road.hadrik.id, road.wren.id]
    owed = []
    while clues := road.gm.view.get("clues"):
        owed.append(clues["character"])
        road.gm.do("dismiss_clues")
    assert owed == [road.wren.id, road.hadrik.id, road.wren.id]


def test_an_undone_search_takes_back_only_its_own_clue(road):
    road.wren.uses("search", None, HIT)
    road.hadrik.uses("search", None, HIT)
    road.gm.do("dismiss_clues")
    road.gm.do("undo")
    assert "clues" not in road.gm.view
    road.gm.do("redo")
    assert road.gm.view["clues"]["character"] == road.hadrik.id


def test_the_present_scene_leads_and_its_clue_is_told_once(road):
    road.gm.do("add_scene", scene="the-den")
    road.gm.do("add_scene", scene="the-ridge-trail")
    road.wren.uses("search", None, HIT)
    road.gm.do("show_note", note=road.gm.view["clues"]["notes"][0], seats=[road.ana.seat])
    words = "A clue: Five sets of boots went up this way, and one was dragging a sack."
    assert told(road.ana)[-1] == words
