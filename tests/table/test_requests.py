"""A player asks the GM for an undo, or to allow a move."""

from types import SimpleNamespace

import pytest

from tests.support.table import MemoryTable


def only_request(gm):
    [(key, request)] = gm.view["requests"].items()
    return key, request


def test_a_request_names_the_players_own_step_and_outlasts_later_play(t):
    t.ana.do("rename_character", character=t.hero, name="Oops")
    t.ben.do("add_character", template=t.hero_template)
    t.ana.do("ask_undo")
    t.gm.do("add_character", template=t.foe_template, hidden=True)
    key, request = only_request(t.gm)
    assert request["label"].endswith("is now called Oops.")
    assert request["later"] == 2
    assert "requests" not in t.ana.view

    assert t.gm.tries("answer_request", request=key, allow=True, later=1) == "stale"
    t.gm.do("answer_request", request=key, allow=True, later=2)
    assert list(t.gm.view["characters"]) == [t.hero, t.foe]
    assert t.gm.view["characters"][t.hero]["name"] != "Oops"
    assert t.ana.feed[-1]["text"].startswith("The GM says yes")
    t.gm.do("redo")
    assert t.gm.view["characters"][t.hero]["name"] == "Oops"
    t.table.check_replay()


def test_a_no_reaches_the_player_and_every_gm_and_keeps_redo(t):
    co_gm = t.table.join("Cy", "gm")
    t.gm.do("undo")
    t.ana.do("ask_undo")
    key, _ = only_request(co_gm)
    t.gm.do("answer_request", request=key, allow=False)
    assert t.ana.feed[-1]["text"].startswith("The GM says no to Ana's request")
    assert not {"requests", "undo_asked_by"} & co_gm.view.keys()
    assert co_gm.tries("answer_request", request=key, allow=True) == "not_found"
    assert t.gm.tries("redo") is None


def test_a_plain_undo_or_a_removed_seat_closes_the_request(t):
    t.gm.do("undo")
    t.ana.do("ask_undo")
    t.gm.do("undo")
    assert t.ana.feed[-1]["text"].startswith("The GM says yes")
    t.ben.do("ask_undo")
    t.gm.do("remove_seat", seat=t.ben.seat)
    assert "requests" not in t.gm.view


@pytest.fixture
def spent():
    """It is Wren's Turn, and she has too few AP to attack."""
    table = MemoryTable("epoch")
    gm, ana = table.gm, table.join("Ana")
    wren, chief = (
        ana.do("add_character", template="wren"),
        gm.do("add_character", template="bandit-chief"),
    )
    gm.do("begin_moment", kind="combat")
    ana.do("take_turn", character=wren)
    ana.do("act", character=wren, action="attack", target=chief)
    gm.do("edit_sheet", character=wren, ap=1)
    option = next(o for o in ana.view["options"] if o["command"].get("action") == "attack")
    assert option["refusal"]["code"] == "not_enough_ap"
    attack = option["command"] | {"target": chief}
    return SimpleNamespace(table=table, gm=gm, ana=ana, wren=wren, attack=attack)


def test_the_gm_allows_a_refused_move_in_one_command_and_one_step(spent):
    before = spent.table.state.play
    spent.ana.do("ask_to_allow", command=spent.attack)
    key, request = only_request(spent.gm)
    assert request["label"].startswith("Wren, Attack")
    assert "on Bandit" in request["label"]
    assert spent.table.state.play == before

    heard = len(spent.ana.feed)
    spent.gm.do("answer_request", request=key, allow=True)
    assert any(item.get("overrule") and item.get("sums") for item in spent.ana.feed[heard:])
    spent.gm.do("undo")
    assert spent.table.state.play == before
    spent.table.check_replay()


def test_a_request_for_a_move_lapses_with_its_turn(spent):
    spent.ana.do("ask_to_allow", command=spent.attack)
    key, _ = only_request(spent.gm)
    spent.gm.do("end_turn", character=spent.wren)
    before = spent.table.state.play
    spent.gm.do("answer_request", request=key, allow=True)
    assert spent.table.state.play == before
    assert spent.ana.feed[-1]["text"].startswith("Play has moved on")


def test_only_an_option_can_be_asked_for_and_only_on_one_who_is_seen(spent):
    hidden = spent.gm.do("add_character", template="bandit", hidden=True)
    for command, code in [
        (spent.attack | {"target": hidden}, "not_found"),
        (spent.attack | {"target": "nobody"}, "not_found"),
        (spent.attack | {"target": [1]}, "bad_message"),
        (spent.attack | {"dice": [20]}, "stale"),
        ({"type": "end_moment"}, "stale"),
    ]:
        assert spent.ana.tries("ask_to_allow", command=command) == code


def test_a_move_on_a_disguised_target_is_asked_for_by_its_guise(spent):
    lurker = spent.gm.do("add_character", template="bandit", name="Grub")
    spent.gm.do("stage_character", character=lurker, on=False)
    spent.gm.do("disguise_character", character=lurker, alias="Old beggar")
    spent.gm.do("stage_character", character=lurker, on=True)
    [mask] = [key for key, c in spent.ana.view["characters"].items() if c["name"] == "Old beggar"]
    spent.ana.do("ask_to_allow", command=spent.attack | {"target": mask})
    key, request = only_request(spent.gm)
    assert "on Old beggar" in request["label"]
    spent.gm.do("answer_request", request=key, allow=True)
    assert any(mask in item.get("about", ()) and "sums" in item for item in spent.ana.feed)
