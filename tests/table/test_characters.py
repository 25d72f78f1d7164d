import pytest

from untold_protocol import limits


def test_a_players_character_is_their_own_and_of_the_party(t):
    hero, foe = (t.ben.view["characters"][c] for c in (t.hero, t.foe))
    assert (hero["owner"], hero["side"], foe["side"]) == (t.ana.seat, "party", "foe")


@pytest.mark.parametrize("more", [{"hidden": True}, {"offstage": True}, {"side": "foe"}])
def test_a_player_gives_only_a_template_and_a_name(t, more):
    assert t.ben.tries("add_character", template=t.hero_template, **more) == "forbidden"


def test_the_gms_templates_do_not_exist_for_a_player(t):
    secret, missing = (t.ben.refusal("add_character", template=x) for x in (t.foe_template, "x"))
    assert (secret.code, secret.message) == (missing.code, missing.message)
    assert t.foe_template not in t.ben.view["templates"]


@pytest.mark.parametrize("unseen", ["hidden", "offstage"])
def test_an_unseen_character_is_refused_like_a_missing_one(t, unseen):
    frames = len(t.ana.frames)
    lurker = t.gm.do("add_character", template=t.foe_template, **{unseen: True})
    secret, missing = (t.ana.refusal("claim_character", character=c) for c in (lurker, "nobody"))
    assert (secret.code, secret.message) == ("not_found", missing.message)
    assert len(t.ana.frames) == frames


def test_automatic_names_are_distinct_and_hold_no_number(t):
    for hidden in (True, False) * 15:
        t.gm.do("add_character", template=t.foe_template, hidden=hidden)
    names = [each["name"] for each in t.gm.view["characters"].values()]
    assert len(set(names)) == len(names)
    assert not any(letter.isdigit() for letter in "".join(names))


def test_a_player_may_claim_only_an_unowned_member_of_the_party(t):
    spare = t.gm.do("add_character", template=t.hero_template, side="party")
    assert t.ben.tries("claim_character", character=t.foe) == "forbidden"
    assert t.ben.tries("claim_character", character=t.hero) == "forbidden"
    t.ben.do("claim_character", character=spare)
    assert t.ben.view["characters"][spare]["mine"]


def test_a_change_of_owner_leaves_the_side(t):
    t.gm.do("assign_character", character=t.foe, owner=t.ben.seat)
    assert t.ben.view["characters"][t.foe]["side"] == "foe"


def test_a_loan_hands_over_the_character_and_no_whispers(t):
    t.gm.do("say", text="The well is poisoned", to=t.ana.seat)
    t.gm.do("lend_character", character=t.hero, to=t.ben.seat)
    t.ben.do("rename_character", character=t.hero, name="Borrowed")
    t.gm.do("lend_character", character=t.hero)
    assert t.ben.tries("rename_character", character=t.hero, name="Kept") == "forbidden"
    assert not t.ben.knows("poisoned")


def test_a_benched_character_exists_for_its_owner_and_the_gm(t):
    t.gm.do("stage_character", character=t.hero, on=False)
    seen = [t.hero in each.view["characters"] for each in (t.gm, t.ana, t.ben, t.spectator)]
    assert seen == [True, True, False, False]


def test_an_alias_is_all_that_players_get(t):
    spy = t.gm.do("add_character", template=t.foe_template, name="Vesk", offstage=True)
    t.gm.do("disguise_character", character=spy, alias="A Pilgrim")
    t.gm.do("stage_character", character=spy, on=True)
    t.gm.do("rename_character", character=spy, name="Vesk the Knife")
    t.gm.do("deal_damage", character=spy, amount=1)
    t.gm.do("undo")
    assert t.ana.view["characters"][spy]["name"] == "A Pilgrim"
    assert not t.ana.knows("Vesk")
    t.gm.do("disguise_character", character=spy)
    assert t.ana.feed[-1]["text"] == "A Pilgrim turns out to be Vesk the Knife."


def test_a_scene_is_prepared_unseen_and_staged_in_one_step(t):
    frames, cast = len(t.ana.frames), len(t.ana.view["characters"])
    t.gm.do("add_scene", scene=t.scene, offstage=True)
    assert len(t.ana.frames) == frames
    t.gm.do("stage_scene", scene=t.scene, on=True)
    assert len(t.ana.view["characters"]) > cast
    t.gm.do("undo")
    assert len(t.ana.view["characters"]) == cast


def test_a_players_limit_counts_only_their_own(t):
    for _ in range(limits.CHARACTERS_PER_PLAYER):
        t.ben.do("add_character", template=t.hero_template)
    assert t.ben.tries("add_character", template=t.hero_template) == "too_many"
    assert t.ana.tries("add_character", template=t.hero_template) is None
