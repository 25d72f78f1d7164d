"""What three settings open to the whole table, in each game."""

import pytest

from tests.support.odds import odds_of
from tests.support.table import MemoryTable
from tests.untold.scene import Cove

CAST = {"epoch": ("wren", "bandit-chief", "vigor"), "untold": ("toa", "ghoul", "up")}


class Evening:
    def __init__(self, game):
        self.table = MemoryTable(game)
        self.gm, self.ana, self.ben = self.table.gm, self.table.join("Ana"), self.table.join("Ben")
        hero, foe, self.health = CAST[game]
        self.hero = self.ana.do("add_character", template=hero)
        self.foe = self.gm.do("add_character", template=foe)

    def set(self, **settings):
        self.gm.do("change_settings", settings=settings)

    def seen(self, character):
        """By Ben, who plays nobody. Spectators get the same."""
        cast = self.ben.view["characters"]
        assert self.table.spectator.view["characters"] == cast
        return cast[character]


@pytest.fixture(params=CAST)
def evening(request):
    evening = Evening(request.param)
    yield evening
    evening.table.check_replay()


def test_a_new_table_opens_the_partys_sheets_until_told_not_to(evening):
    evening.gm.do("deal_damage", character=evening.hero, amount=2)
    own, open_ = evening.ana.view["characters"][evening.hero], evening.seen(evening.hero)
    assert (open_[evening.health], open_["sheet"]) == (own[evening.health], own["sheet"])
    assert not {"mine", "template", "growth", "idea"} & open_.keys()
    assert set(open_["sheet"].get("deck", ())) <= set(evening.ben.view.get("cards", ()))

    evening.gm.do("disguise_character", character=evening.hero, alias="A monk")
    assert not {evening.health, "sheet"} & evening.seen(evening.hero).keys()
    evening.gm.do("disguise_character", character=evening.hero)
    evening.set(open_sheets=False)
    assert not {evening.health, "sheet"} & evening.seen(evening.hero).keys()


def test_a_log_that_is_silent_opens_nothing(evening):
    settings = evening.table.referee.blank.setup.settings
    assert {settings.open_sheets, settings.foes_look_hurt, settings.open_numbers} == {False}


def test_a_foe_looks_hurt_and_gives_its_numbers_only_by_a_setting(evening):
    gm, foe, looks = evening.gm, evening.foe, []
    full = gm.view["characters"][foe][evening.health]
    for amount in (1, (full + 1) // 2 - 2, 1):
        looks.append(evening.seen(foe).get("hurt"))
        gm.do("deal_damage", character=foe, amount=amount)
    assert [*looks, evening.seen(foe)["hurt"]] == [None, "hurt", "hurt", "badly_hurt"]
    evening.set(foes_look_hurt=False)
    assert not {"hurt", evening.health} & evening.seen(foe).keys()

    evening.set(open_numbers=True)
    assert evening.seen(foe)[evening.health] == full // 2
    assert "sheet" not in evening.seen(foe)


def test_a_disguise_covers_old_wounds_and_no_new_one(evening):
    gm, foe = evening.gm, evening.foe
    gm.do("deal_damage", character=foe, amount=3)
    gm.do("stage_character", character=foe, on=False)
    gm.do("disguise_character", character=foe, alias="A beggar")
    gm.do("stage_character", character=foe, on=True)
    (beggar,) = evening.ben.view["characters"].keys() - {evening.hero}
    assert "hurt" not in evening.seen(beggar)
    gm.do("deal_damage", character=foe, amount=1)
    assert evening.seen(beggar)["hurt"] == "hurt"

    evening.set(open_numbers=True)
    assert evening.health not in evening.seen(beggar)


def test_an_open_sheet_keeps_an_attack_face_down():
    cove = Cove()
    nalu = cove.add("nalu", "Ben")
    lunge = {"name": "Lunge", "up": 1, "hot": True, "action": "standard", "range": "near"}
    roll = {"attack": "body", "defence": "body"}
    cove.gives(cove.toa, "lunge", lunge | {"roll": roll, "boost": "body"})
    cove.toa.gm("set_number", number="body_boost", value=2)
    before = nalu.view["characters"][cove.toa.id]
    cove.toa.plays("lunge", nalu, boost=1)
    assert cove.toa.sheet["swaps"] == ["lunge"]
    assert nalu.view["characters"][cove.toa.id] == before


def test_odds_keep_a_scenes_difficulty_until_a_moment_tells_it():
    evening = Evening("epoch")
    search = {"type": "act", "character": evening.hero, "action": "search"}
    assert odds_of(evening.ana, search)["odds"] == {}
    evening.gm.do("begin_moment", kind="exploration")
    assert odds_of(evening.ana, search)["odds"] == odds_of(evening.gm, search)["odds"] != {}
