def test_a_whisper_reaches_its_two_seats_and_the_gm(t):
    t.ana.do("say", text="psst", to=t.ben.seat)
    cal = t.table.join("Cal")
    heard = [each.knows("psst") for each in (t.ana, t.ben, t.gm, cal, t.spectator)]
    assert heard == [True, True, True, False, False]


def test_each_secrecy_of_roll_shows_its_total_to_the_right_people(t):
    def totals(secrecy):
        heard = [len(each.feed) for each in (t.gm, t.ana, t.ben)]
        t.ana.do("roll", expression="7", secrecy=secrecy)
        fresh = (each.feed[n:] for each, n in zip((t.gm, t.ana, t.ben), heard, strict=True))
        return [[item.get("total") for item in items] for items in fresh]

    assert totals(None) == [[7], [7], [7]]
    assert totals("gm") == [[7], [7], []]
    assert totals("blind") == [[7], [None], []]


def test_real_dice_are_the_gms_until_the_table_allows_them(t):
    assert t.ana.tries("roll", expression="2d6", dice=[3, 4]) == "forbidden"
    t.gm.do("change_settings", settings={"player_dice": True})
    t.ana.do("roll", expression="2d6+1", dice=[3, 4, 99])
    assert t.ben.feed[-1]["total"] == 8
    assert "entered" in t.ben.feed[-1]["text"]
    assert t.ana.tries("roll", expression="d6", dice=[7]) == "bad_dice"


def test_an_empty_message_or_name_is_refused(t):
    assert t.ana.tries("say", text=" \n") == "bad_message"
    assert t.ana.tries("rename_seat", seat=t.ana.seat, name="\t") == "bad_message"


def test_a_spectator_sends_nothing(t):
    assert t.spectator.tries("say", text="Hello") == "forbidden"


def test_a_note_is_private_until_it_is_shown_and_then_kept(t):
    note = t.gm.do("save_note", title="The ledger", text="Names the traitor")
    assert not t.ana.knows("ledger")
    t.gm.do("show_note", note=note, seats=[t.ana.seat])
    t.gm.do("undo")
    assert t.ana.view["notes"] == {note: {"title": "The ledger", "text": "Names the traitor"}}
    assert not t.ben.knows("ledger")


def test_a_bad_setting_changes_none(t):
    def change(**settings):
        return t.gm.tries("change_settings", settings={"player_dice": True, **settings})

    assert change(spectator_delay_s=1801) == change(spectating="no") == "bad_message"
    assert change(weather="rain") == "not_found"
    assert not t.table.state.setup.settings.player_dice
