import pytest


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Ana", "Ana (2)"),
        ("ana", "ana (2)"),
        ("Ａｎａ", "Ａｎａ (2)"),
        ("GM", "GM (player)"),
        ("Anabel", "Anabel"),
    ],
)
def test_a_name_in_use_is_accepted_and_told_apart(t, typed, shown):
    seat = t.gm.do("add_seat", name=typed)
    assert t.spectator.view["seats"][seat]["name"] == shown


def test_a_player_cannot_rename_into_the_gms_voice_or_anothers(t):
    t.gm.do("rename_seat", seat=t.gm.seat, name="Mira")
    for typed, shown in [("gm", "gm (player)"), ("Mira", "Mira (2)"), ("Mira (2)", "Mira (2)")]:
        t.ben.do("rename_seat", seat=t.ben.seat, name=typed)
        assert t.ana.view["seats"][t.ben.seat]["name"] == shown


def test_the_second_to_pick_a_hero_is_told_unless_that_would_show_a_hidden_one(t):
    assert t.ben.tries("add_character", template=t.hero_template, first=True) == "taken"
    t.gm.do("stage_character", character=t.hero, on=False)
    assert t.ben.do("add_character", template=t.hero_template, first=True)
