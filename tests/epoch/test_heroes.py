"""Making a hero within the budget, and growing between adventures."""

import pytest
from msgspec.structs import replace

from tests.support.table import MemoryTable, as_json
from untold_protocol.epoch.heroes import BuildHero
from untold_server.packs import starter_pack
from untold_server.rules.table.sight import sight_of

MIRA = {
    "name": "Mira",
    "attributes": {"grace": 3, "intellect": 2},
    "skills": {"arms": 2, "stealth": 2},
    "ward": 13,
    "vigor": 14,
    "items": {"bow": 1, "salve": 2},
}
NUMBERS = ("attributes", "skills", "ward", "vigor", "items", "features")


@pytest.fixture
def table():
    return MemoryTable("epoch")


@pytest.fixture
def ana(table):
    return table.join("Ana")


def ratings(sitter, hero, kind):
    return {each["id"]: each["value"] for each in sitter.view["characters"][hero]["sheet"][kind]}


def growth(sitter, hero):
    return sitter.view["characters"][hero].get("growth")


def test_a_player_builds_a_hero_who_can_fight(table, ana):
    mira = ana.do("build_hero", **MIRA, story=" Raised by herons. ")
    card = ana.view["characters"][mira]
    assert (card["owner"], card["side"], card["ward"], card["vigor"]) == (ana.seat, "party", 13, 14)
    assert ratings(ana, mira, "items") == MIRA["items"]
    assert growth(ana, mira) == {"story": "Raised by herons.", "advances": 3}
    assert not table.spectator.knows("herons")

    bandit = table.gm.do("add_character", template="bandit")
    table.gm.do("begin_moment", kind="combat")
    ana.do("take_turn", character=mira)
    table.gm.do("act", character=mira, action="attack", target=bandit, dice=[7, 1])
    assert table.gm.view["characters"][bandit]["vigor"] == 4
    table.check_replay()


@pytest.mark.parametrize("opened", [True, False], ids=["today's pack", "no gear is opened"])
def test_the_budget_affords_each_ready_made_hero(opened):
    pack = starter_pack("epoch")
    closed = {key: replace(item, open=False, cost=0) for key, item in pack.items.items()}
    ana = MemoryTable("epoch", pack=pack if opened else replace(pack, items=closed)).join("Ana")
    for key in ana.view["builder"]["ready_made"]:
        made = as_json(pack.templates[key])
        built = ana.do("build_hero", name="Twin", **{k: made[k] for k in NUMBERS if k in made})
        picked = ana.do("add_character", template=key)
        assert ana.view["characters"][built]["sheet"] == ana.view["characters"][picked]["sheet"]
    assert len(ana.view["characters"]) >= 8


def test_an_illegal_hero_is_told_every_fault_and_the_gm_may_allow_it(table, ana):
    giant = MIRA | {"attributes": {"brawn": 9}}
    refused = ana.refusal("build_hero", **giant)
    assert (refused.code, refused.message.splitlines()) == (
        "illegal_hero",
        [
            "This costs 29, which is 5 more than the 24 to spend.",
            "Brawn can be bought no higher than +5.",
        ],
    )
    assert ana.tries("build_hero", **giant, waive=True) == "forbidden"
    assert table.gm.tries("build_hero", **giant) == "illegal_hero"
    hero = table.gm.do("build_hero", **giant, owner=ana.seat, waive=True)
    assert ratings(ana, hero, "attributes") == {"brawn": 9}


def test_weakness_buys_nothing(table, ana):
    feeble = BuildHero("Pip", {"brawn": -50, "grace": 2}, ward=0, vigor=1)
    forecast = table.referee.game.forecast(table.state, sight_of(table.state, ana.viewer), feeble)
    assert (forecast.spent, forecast.points) == (4, 24)


def test_the_gm_sets_the_budget_and_the_pack_the_prices(table, ana):
    table.gm.do("change_settings", settings={"hero_points": 21})
    assert ana.tries("build_hero", **MIRA) is None
    table.gm.do("save_content", content={"skills": {"arms": {"name": "Arms", "cost": 2}}})
    assert ana.tries("build_hero", **MIRA) == "illegal_hero"


@pytest.mark.parametrize("kind", ["items", "features", "skills", "attributes"])
def test_what_the_gm_has_not_opened_does_not_exist_for_a_builder(table, ana, kind):
    def wants(key):
        refused = ana.refusal(
            "build_hero", name="A", **{kind: [key] if kind == "features" else {key: 1}}
        )
        return refused and (refused.code, refused.message)

    table.gm.do("save_content", content={kind: {"moon": {"name": "Moonlore"}}})
    assert wants("moon") == wants("nothing") is not None
    assert not ana.knows("Moonlore")
    table.gm.do("save_content", content={kind: {"moon": {"name": "Moonlore", "open": True}}})
    assert wants("moon") is None
    table.gm.do("retire_content", kind=kind, id="moon")
    assert wants("moon") == wants("nothing")


def test_advances_are_awarded_asked_for_approved_and_undone(table, ana):
    gm, wren = table.gm, ana.do("add_character", template="wren")
    wish = {"character": wren, "skills": {"arms": 1}, "vigor": 2}
    assert ana.tries("spend_advances", **wish) == "illegal_hero"
    gm.do("award_advances", characters=[wren], advances=3)
    gm.do("deal_damage", character=wren, amount=4)
    ana.do("spend_advances", **wish)
    assert growth(gm, wren)["wish_text"] == "Arms +1, Vigor +2"
    assert ratings(ana, wren, "skills")["arms"] == 1

    gm.do("judge_advances", character=wren, approved=True, wish=growth(gm, wren)["wish"])
    card = ana.view["characters"][wren]
    assert (card["vigor"], card["max_vigor"], card["growth"]) == (12, 16, {"advances": 1})
    assert ratings(ana, wren, "skills")["arms"] == 2
    assert gm.tries("judge_advances", character=wren, approved=True) == "stale"
    gm.do("undo")
    assert (ratings(ana, wren, "skills")["arms"], growth(ana, wren)["advances"]) == (1, 3)


def test_the_gm_never_approves_a_choice_that_changed_under_their_hand(table, ana):
    gm, wren = table.gm, ana.do("add_character", template="wren")
    gm.do("award_advances", characters=[wren], advances=2)
    ana.do("spend_advances", character=wren, vigor=2)
    seen = growth(gm, wren)["wish"]
    ana.do("spend_advances", character=wren, ward=1)
    assert gm.tries("judge_advances", character=wren, approved=True, wish=seen) == "stale"
    gm.do("judge_advances", character=wren, approved=False)
    assert growth(ana, wren) == {"advances": 2}


def test_without_approval_advances_are_spent_at_once_but_not_within_a_moment(table, ana):
    gm, wren = table.gm, ana.do("add_character", template="wren")
    gm.do("change_settings", settings={"approve_advances": False})
    gm.do("award_advances", characters=[wren], advances=2)
    gm.do("begin_moment", kind="combat")
    assert ana.tries("spend_advances", character=wren, ward=1) == "in_moment"
    gm.do("end_moment")
    assert table.join("Ben").tries("spend_advances", character=wren, ward=1) == "forbidden"
    ana.do("spend_advances", character=wren, ward=1)
    assert ana.view["characters"][wren]["ward"] == 14
