"""A creature's build stays with the GM. Each test compares what two tables tell a player."""

import pytest


def test_a_player_learns_a_creatures_card_only_when_its_dice_are_rolled(cove):
    assert not {"up", "buffer", "vit", "sheet"} & cove.toa.view["characters"][cove.ghoul.id].keys()
    assert cove.toa.tries_card("piercing-claws-2") == cove.toa.tries_card("nothing") == "not_found"
    cove.ghoul.plays("piercing-claws-2", cove.toa, dice=[1, 20])
    assert not cove.toa.knows("piercing-claws")
    assert not cove.toa.knows("Piercing Claws")
    cove.toa.does("pass")
    assert cove.toa.knows("Piercing Claws 2")
    assert not cove.toa.knows("Piercing Claws 1")
    attack, defence = cove.toa.heard("misses")["sums"]
    assert (attack["total"], attack["parts"], len(defence["parts"])) == (4, [], 2)


def test_an_open_prompt_is_the_same_whatever_the_card_boost_and_faces(twins):
    for cove, card, more in zip(
        twins, ("ghoul", "piercing-claws-2"), ({}, {"boost": 3, "dice": [7, 8]}), strict=True
    ):
        cove.fight(toa=("mind", 1), ghoul=("mind", 9))
        cove.ghoul.plays(card, cove.toa, **more)
    assert twins[0].told_to_players() == twins[1].told_to_players()


def test_a_creatures_up_vit_and_downgrades_change_nothing_for_players(twins):
    for cove in twins:
        cove.set(foes_look_hurt=False)
    twins[1].ghoul.suffers(14)
    twins[1].ghoul.gm("set_number", number="vit", value=1)
    twins[1].ghoul.gm("award", up=1, cards=["tide-step"])
    twins[1].ghoul.gm("set_mark", card="heartened", on=True)
    for cove in twins:
        cove.fight(toa=("mind", 20), ghoul=("mind", 1))
        cove.toa.hits("club", cove.ghoul)
        cove.end_turns(2)
        cove.gm("advance_time", hours=24)
    assert twins[0].ghoul.sheet["deck"] != twins[1].ghoul.sheet["deck"]
    assert twins[0].told_to_players() == twins[1].told_to_players()


@pytest.mark.parametrize("unseen", ["hidden", "offstage"])
def test_unseen_creatures_at_play_change_nothing_for_players(twins, unseen):
    busy = twins[1]
    one, other = busy.add("ghoul", **{unseen: True}), busy.add("nalu", **{unseen: True})
    if unseen == "hidden":
        one.plays("grave-chill", other, dice=[20, 1])
        other.plays("kelp-poultice", one)
        busy.ghoul.plays("marrow-sip", one)
    one.suffers(30)
    busy.gm("call_check", entrant={"character": one.id})
    busy.gm("undo")
    for cove in twins:
        cove.gm("advance_time", hours=1)
        cove.fight(toa=("mind", 20), ghoul=("mind", 1))
        cove.end_turns(2)
    assert busy.toa.tries_card("club", one) == "not_found"
    assert twins[0].told_to_players() == busy.told_to_players()


def test_a_hidden_creature_shows_itself_by_attacking(cove):
    lurker = cove.add("ghoul", hidden=True)
    lurker.plays("ghoul", cove.toa)
    assert cove.toa.view["waiting"][0]["attacker"] == lurker.id


def test_a_disguised_creature_goes_by_its_alias(cove):
    stranger = cove.add("nalu", name="Mother Eel", hidden=True)
    stranger.gm("disguise_character", alias="Stranger")
    stranger.hits("spirit-lash", cove.toa)
    cove.toa.hits("war-shout", stranger)
    assert cove.toa.heard("Stranger takes the Bane Rattled")
    assert not cove.toa.knows("Mother Eel")


def test_a_disguised_creatures_bite_does_not_name_its_kind(cove):
    cove.ghoul.gm("disguise_character", alias="Stranger")
    cove.ghoul.hits("ghoul", cove.toa)
    assert cove.toa.heard("Stranger hits Toa with Bite")
    assert "ghoul" not in cove.toa.view["cards"]


def test_a_table_may_show_the_damage_dealt_to_creatures(cove):
    cove.toa.hits("club", cove.ghoul)
    assert not cove.toa.knows("takes 2 damage")
    cove.set(open_damage=True)
    cove.toa.hits("club", cove.ghoul)
    assert cove.toa.heard("Ghoul takes 2 damage.")["damage"]["amount"] == 2
