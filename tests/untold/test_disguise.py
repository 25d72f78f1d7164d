"""What players can and cannot tell of a creature that changes its guise."""

import pytest

FACE = "ab" * 16


def comes_back(ghoul, alias):
    """Gives the id and the card that Toa's player then has for it."""
    ghoul.gm("stage_character", on=False)
    ghoul.gm("disguise_character", alias=alias)
    ghoul.gm("stage_character", on=True)
    return as_met(ghoul, alias or "Ghoul")


def as_met(ghoul, name):
    cast = ghoul.cove.toa.view["characters"]
    return next((key, card) for key, card in cast.items() if card["name"] == name)


@pytest.fixture
def ghoul(cove):
    """Toa has seen its claws, and seen it Rattled."""
    cove.ghoul.misses("piercing-claws-1", cove.toa)
    cove.ghoul.gm("set_mark", card="rattled", on=True)
    return cove.ghoul


def test_the_old_id_finds_nobody_and_the_new_one_is_hit(cove, ghoul):
    beggar, _ = comes_back(ghoul, "Beggar")
    assert cove.toa.tries_card("club", ghoul) == "not_found"
    cove.toa.does("play_card", card="club", target=beggar, dice=[20])
    ghoul.does("pass", dice=[1])
    assert cove.toa.heard("Toa hits Beggar")["about"] == [cove.toa.id, beggar]
    assert ghoul.heard("Toa hits Beggar")["about"] == [cove.toa.id, ghoul.id]
    assert ghoul.up == 34


def test_typing_the_old_id_tells_nothing(cove, ghoul):
    beggar, _ = comes_back(ghoul, "Beggar")
    for guess in (ghoul.id, beggar):
        cove.toa.does("rename_character", name=guess)
        cove.toa.sitter.do("say", text=guess)
        assert (cove.toa.seen["name"], cove.toa.sitter.feed[-1]["said"]) == (guess, guess)


def test_an_old_bane_still_bites_and_is_not_told(cove, ghoul):
    comes_back(ghoul, "Beggar")
    told = len(cove.toa.sitter.frames)
    assert ghoul.bonus("body_atk") == 1
    cove.gm("advance_time", hours=1, dice=[1])
    ghoul.gm("set_mark", card="rattled", on=False)
    assert ghoul.heard("fails to Overcome Rattled")
    assert b"Rattled" not in b"".join(cove.toa.sitter.frames[told:])


def test_what_it_does_and_suffers_in_the_new_guise_shows(cove, ghoul):
    comes_back(ghoul, "Beggar")
    ghoul.misses("piercing-claws-1", cove.toa)
    ghoul.gm("set_mark", card="rattled", on=True)
    _, card = as_met(ghoul, "Beggar")
    assert (card["shown"], card["marks"]) == (["piercing-claws-1"], ["rattled"])


def test_each_guise_keeps_its_own_id_cards_and_face(cove, ghoul):
    itself = as_met(ghoul, "Ghoul")
    comes_back(ghoul, "Beggar")
    ghoul.gm("set_portrait", portrait=FACE, disguise=True)
    ghoul.misses("marrow-sip", cove.toa)
    beggar = as_met(ghoul, "Beggar")
    assert (beggar[1]["shown"], beggar[1]["portrait"]) == (["marrow-sip"], FACE)

    assert comes_back(ghoul, None) == itself
    pedlar, card = comes_back(ghoul, "Pedlar")
    assert pedlar not in (itself[0], beggar[0])
    assert not card.keys() & {"shown", "marks", "portrait"}
    assert comes_back(ghoul, "Beggar") == beggar


def test_unmasked_in_sight_it_is_both(cove, ghoul):
    comes_back(ghoul, "Beggar")
    ghoul.misses("marrow-sip", cove.toa)
    ghoul.gm("disguise_character")
    key, card = as_met(ghoul, "Ghoul")
    assert (key, card["shown"]) == (ghoul.id, ["piercing-claws-1", "marrow-sip"])


def test_a_glimpse_that_was_undone_still_counts(cove):
    lurker = cove.add("ghoul", offstage=True)
    lurker.gm("stage_character", on=True)
    cove.gm("undo")
    assert comes_back(lurker, "Beggar")[0] != lurker.id


def test_one_never_met_has_one_id_until_it_changes_guise_again(cove):
    lurker = cove.add("ghoul", offstage=True)
    assert comes_back(lurker, "Beggar")[0] == lurker.id
    assert comes_back(lurker, "Pedlar")[0] != lurker.id


def test_a_healer_is_not_told_that_they_have_met(cove, ghoul):
    nalu = cove.add("nalu", "Ben")
    nalu.plays("kelp-poultice", ghoul)
    beggar, _ = comes_back(ghoul, "Beggar")
    assert beggar in nalu.option("Kelp Poultice")["targets"]


def test_a_player_can_ask_the_gm_to_allow_a_move_on_it(cove, ghoul):
    beggar, _ = comes_back(ghoul, "Beggar")
    cove.toa.suffers(16)
    blow = cove.toa.option("Breaker Blow")["command"]
    assert cove.toa.sitter.tries("ask_to_allow", command=blow | {"target": ghoul.id}) == "not_found"
    cove.toa.sitter.do("ask_to_allow", command=blow | {"target": beggar})
    assert cove.toa.heard("Breaker Blow on Beggar")
