import pytest

from tests.support.random_play import RandomPlay
from untold_protocol import limits


def test_a_loan_ends_when_the_owner_is_removed(t):
    t.gm.do("lend_character", character=t.hero, to=t.ben.seat)
    t.gm.do("remove_seat", seat=t.ana.seat)
    assert not {"owner", "lent_to", "mine"} & t.ben.view["characters"][t.hero].keys()


def test_a_loan_does_not_come_back_with_a_character_that_was_out_of_play(t):
    t.gm.do("lend_character", character=t.hero, to=t.ben.seat)
    t.gm.do("remove_character", character=t.hero)
    t.gm.do("remove_seat", seat=t.ana.seat)
    t.gm.do("undo")
    assert "mine" not in t.ben.view["characters"][t.hero]


def test_a_seat_can_be_removed_with_its_characters_and_undo_gives_them_to_the_gm(t):
    second = t.ana.do("add_character", template=t.hero_template)
    t.gm.do("lend_character", character=t.foe, to=t.ana.seat)
    t.gm.do("remove_seat", seat=t.ana.seat, with_characters=True)
    assert list(t.gm.view["characters"]) == [t.foe]
    t.gm.do("undo")
    assert "owner" not in t.gm.view["characters"][second]
    t.table.check_replay()


def test_many_seats_cannot_take_the_table_past_its_limit(t, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 3)
    t.ben.do("add_character", template=t.hero_template)
    for sitter in (t.ana, t.table.join("Cy"), t.gm):
        assert sitter.tries("add_character", template=t.hero_template) == "too_many"


@pytest.mark.parametrize("game", ["epoch", "untold"])
@pytest.mark.parametrize("seed", range(4))
def test_play_goes_on_when_a_lender_is_removed_at_any_point(game, seed):
    play = RandomPlay(game, seed)
    table, gm = play.play(40), play.gm
    leaver, borrower = play.players
    for key, character in gm.view["characters"].items():
        if character.get("owner") == leaver.seat:
            gm.do("lend_character", character=key, to=borrower.seat)
    owned = {key for key, owner in table.state.setup.owners.items() if owner == leaver.seat}
    gm.do("remove_seat", seat=leaver.seat, with_characters=seed < 2)
    assert not owned & table.state.setup.loans.keys()
    play.players.remove(leaver)
    play.play(20).check_replay()
