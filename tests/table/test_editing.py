"""Two GMs at work on one note or pack entry."""


def test_the_later_save_of_a_note_is_told_and_erases_nothing(t):
    co_gm = t.table.join("Cy", "gm")
    note = t.gm.do("save_note", title="The idol", text="Gold.")
    t.gm.do("save_note", note=note, title="The idol", text="Lead.", revision=0)
    mine = {"note": note, "title": "The idol", "text": "Cursed."}
    assert co_gm.tries("save_note", **mine, revision=0) == "edited"
    assert co_gm.view["notes"][note]["text"] == "Lead."

    t.gm.do("show_note", note=note, seats=[t.ana.seat])
    co_gm.do("save_note", **mine, revision=co_gm.view["notes"][note]["revision"])
    assert t.ana.view["notes"][note] == {"title": "The idol", "text": "Cursed."}


def foe_as(t, entry):
    return {"templates": {t.foe_template: entry}}


def test_the_later_save_of_a_pack_entry_is_told(t):
    found = t.gm.view["pack"]["templates"][t.foe_template]
    t.gm.do("save_content", content=foe_as(t, found | {"name": "First"}), was=foe_as(t, found))
    later = foe_as(t, found | {"name": "Second"})
    assert t.gm.tries("save_content", content=later, was=foe_as(t, found)) == "edited"
    assert t.gm.tries("save_content", content=later, was=foe_as(t, None)) == "edited"
    assert t.gm.view["templates"][t.foe_template]["name"] == "First"


def test_a_retired_entry_stays_retired_when_it_is_edited(t):
    edited = foe_as(t, t.gm.view["pack"]["templates"][t.foe_template] | {"name": "Edited"})
    t.gm.do("retire_content", kind="templates", id=t.foe_template)
    t.gm.do("save_content", content=edited, keep_retired=True)
    assert t.gm.view["pack"]["templates"][t.foe_template]["name"] == "Edited"
    assert t.foe_template not in t.gm.view["templates"]
    t.gm.do("save_content", content=edited)
    assert t.foe_template in t.gm.view["templates"]
