"""The starter decks, the deck builder, awards, and edits to the pack."""

import pytest

GIFT = {"name": "Shark Tooth", "up": 2, "bonuses": {"body_atk": 1}}


@pytest.mark.parametrize(
    ("template", "numbers", "heals"),
    [("toa", (50, 16, 6), 5), ("nalu", (50, 14, 4), 6), ("ghoul", (36, 14, 3), 4)],
)
def test_the_starter_characters(cove, template, numbers, heals):
    character = cove.add(template)
    assert (character.numbers, character.sheet["heals_up"]) == (numbers, heals)


@pytest.mark.parametrize("aspect", ["body", "mind", "soul"])
def test_each_aspect_rank_gives_its_numbers(cove, aspect):
    for rank, (up, *bonuses) in enumerate([(3, 1, 1, 1), (8, 2, 1, 2), (15, 3, 2, 3)], 1):
        built = cove.toa.builds("islander", f"{aspect}-{rank}", "tide-step")
        assert [built.bonus(f"{aspect}_{n}") for n in ("atk", "def", "boost")] == bonuses
        assert built.numbers == (50, 47 - up, rank if aspect == "body" else 0)


@pytest.mark.parametrize(
    ("cards", "fault"),
    [
        (["club"], "needs a Race"),
        (["islander", "ghoul"], "only one Race"),
        (["islander", "club", "club"], "only one copy of Club"),
        (["islander", "body-1", "body-2"], "ranks of one card"),
        (["islander", "rattled"], "cannot be bought"),
        (["islander", "body-3", "mind-3", "soul-3", "club"], "costs 52 UP, which is 2 over"),
    ],
)
def test_an_illegal_deck_is_told_what_is_wrong(cove, cards, fault):
    assert fault in cove.why_not("build_character", name="Kai", cards=cards)


def test_a_player_is_held_to_the_gms_budget_and_the_open_cards(cove):
    cove.set(budget_up=10)
    cove.ghoul.misses("marrow-sip", cove.toa)

    def refusal(*cards, **more):
        command = {"type": "build_character", "name": "Kai", "cards": ["islander", *cards]}
        return cove.toa.refusal(command | more)

    assert refusal("body-2") == "illegal_deck"
    assert refusal("body-2", up=99) == "forbidden"
    assert refusal("marrow-sip") == "illegal_deck"
    assert refusal("grave-chill") == "not_found"


def test_a_reworked_deck_needs_peace_and_the_gms_yes_and_keeps_its_wounds(duel):
    cards = ["islander", "body-3", "soul-3", "mind-3"]
    duel.toa.suffers(5)
    duel.toa.gm("set_mark", card="rattled", on=True)
    assert duel.toa.tries("rework_deck", cards=cards) == "in_combat"
    duel.gm("end_combat")
    duel.toa.does("rework_deck", cards=cards)
    duel.toa.gm("judge_deck", approved=False)
    assert duel.toa.numbers == (45, 11, 6)
    duel.toa.does("rework_deck", cards=cards)
    duel.toa.gm("judge_deck", approved=True)
    assert (duel.toa.up, duel.toa.marks, duel.toa.sheet["over_up"]) == (45, ["rattled"], 3)


def test_an_award_is_secret_until_given_and_stays_in_the_collection(cove):
    cove.set(free_rework=True)
    cove.gm("save_content", content={"cards": {"tooth": GIFT}})
    assert not cove.toa.knows("Shark Tooth")
    cove.toa.gm("award", up=3, cards=["tooth"])
    cove.toa.does("restore", card="tooth")
    assert (cove.toa.numbers, cove.toa.bonus("body_atk")) == ((53, 17, 6), 4)
    cove.toa.does("rework_deck", cards=["islander"])
    cove.toa.does("rework_deck", cards=["islander", "tooth"])
    assert cove.toa.bonus("body_atk") == 1


def test_an_edited_card_applies_to_all_and_an_edited_template_to_newcomers(cove):
    pack = cove.view["pack"]
    dearer = pack["cards"]["club"] | {"up": 14}
    richer = pack["templates"]["toa"] | {"up": 60}
    cove.toa.suffers(10)
    cove.gm("save_content", content={"cards": {"club": dearer}, "templates": {"toa": richer}})
    assert (cove.toa.up, cove.waiting) == (40, [("downgrade", cove.toa)])
    assert cove.add("toa").up == 60


def test_a_card_edited_into_a_hot_swap_moves_to_the_hand(cove):
    club = cove.view["pack"]["cards"]["club"] | {"hot": True}
    cove.gm("save_content", content={"cards": {"club": club}})
    assert (cove.toa.buffer, "club" in cove.toa.sheet["hand"]) == (20, True)


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"up": 0}, "up"),
        ({"hot": True}, "action"),
        ({"action": "extended"}, "turns"),
        ({"family": "Body", "rank": 2}, "rank"),
        ({"action": "free", "effects": [{"type": "bestow", "card": "club"}]}, "effects[0].card"),
        ({"action": "free", "effects": [{"type": "damage", "mag": 1, "per_boost": 1}]}, "boost"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused_with_its_place(cove, fields, place):
    content = {"cards": {"tooth": GIFT | fields}}
    assert cove.why_not("save_content", content=content).startswith(f"cards.tooth.{place}: ")


def test_a_card_awarded_while_a_rework_waits_is_kept(cove):
    cove.toa.does("rework_deck", cards=["islander", "body-3", "club"])
    cove.toa.gm("award", cards=["tide-step", "spirit-lash"])
    cove.toa.gm("judge_deck", approved=True)
    assert (cove.toa.sheet["hand"], cove.toa.sheet["downgraded"]) == (
        ["tide-step"],
        ["spirit-lash"],
    )


def test_an_award_that_changes_nothing_in_play_says_why(cove):
    cove.toa.gm("award", cards=["body-2"])
    assert cove.toa.heard("Body 2 is in the deck already, so nothing changes.")
    cove.toa.gm("award", cards=["ghoul"])
    assert cove.toa.heard("Ghoul can be taken up by reworking the deck.")


def test_the_gm_builds_a_foe_out_of_sight(cove):
    before = cove.told_to_players()
    built = cove.gm("build_character", name="Lurker", cards=["ghoul"], hidden=True)
    cove.gm("build_character", name="Latecomer", cards=["ghoul"], offstage=True)
    assert cove.view["characters"][built]["side"] == "foe"
    assert cove.told_to_players() == before
    mine = {"name": "Kai", "cards": ["islander"], "hidden": True}
    assert cove.toa.sitter.tries("build_character", **mine) == "forbidden"
