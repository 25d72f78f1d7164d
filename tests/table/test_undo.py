from untold_server.rules.table.undo import DEPTH


def test_undo_names_and_strikes_the_step_and_leaves_talk(t):
    t.gm.do("advance_time", hours=2)
    passed = t.ana.feed[-1]
    t.ana.do("say", text="Wait!")
    assert t.gm.view["undo"]["label"] == passed["text"]
    t.gm.do("undo")
    assert (t.ana.view["clock_s"], t.ana.feed[-1]["undoes"]) == (0, [passed["id"]])
    t.gm.do("redo")
    assert (t.ana.view["clock_s"], t.ana.feed[-1]["redoes"]) == (7200, [passed["id"]])


def test_undo_goes_a_hundred_steps_deep_and_replays(t):
    for _ in range(DEPTH + 5):
        t.gm.do("advance_time", hours=1)
    for _ in range(DEPTH):
        t.gm.do("undo")
    assert (t.gm.tries("undo"), t.gm.view["clock_s"]) == ("nothing_to_undo", 5 * 3600)
    t.table.check_replay()


def test_a_new_step_clears_redo_and_talk_does_not(t):
    t.gm.do("undo")
    t.gm.do("roll", expression="d6")
    assert "redo" in t.gm.view
    t.gm.do("advance_time", hours=1)
    assert t.gm.tries("redo") == "nothing_to_redo"


def test_undoing_a_secret_step_sends_players_nothing(t):
    frames = list(t.ana.frames)
    t.gm.do("add_character", template=t.foe_template, hidden=True)
    t.gm.do("undo")
    t.gm.do("redo")
    assert t.ana.frames == frames


def test_a_double_click_undoes_once(t):
    guard = t.gm.view["undo"]["guard"]
    assert [t.gm.tries("undo", guard=guard) for _ in range(2)] == [None, "stale"]


def test_the_gm_is_warned_when_players_have_seen_a_secret(t):
    lurker = t.gm.do("add_character", template=t.foe_template, hidden=True)
    assert "revealed" not in t.gm.view["undo"]
    t.gm.do("hide_character", character=lurker, hidden=False)
    assert t.gm.view["undo"]["revealed"]


def test_a_player_asks_and_the_gm_undoes(t):
    assert t.ana.tries("undo") == "forbidden"
    t.ana.do("ask_undo")
    assert t.gm.view["undo_asked_by"] == [t.ana.seat]
    t.gm.do("undo")
    assert "undo_asked_by" not in t.gm.view


def test_undo_leaves_seats_and_ownership(t):
    t.gm.do("assign_character", character=t.hero, owner=t.ben.seat)
    t.gm.do("remove_seat", seat=t.ana.seat)
    t.gm.do("undo")
    assert t.gm.view["characters"][t.hero]["owner"] == t.ben.seat
    assert t.ana.seat not in t.gm.view["seats"]
