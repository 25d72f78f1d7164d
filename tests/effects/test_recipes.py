"""Each recipe does what its title says. The browser's tests make the same entries in the forms."""

import pytest

from tests.effects.arena import ARENAS
from tests.support.table import as_json
from untold_server.packs import starter_pack
from untold_server.packs.starter import offer_to

RECIPES = {
    (game, recipe["title"]): recipe
    for game in ARENAS
    for recipe in as_json(offer_to(starter_pack(game)))["recipes"]
}


def use(arena, key):
    arena.hero.uses(key, arena.foe, dice=[20])


def use_on_self(arena, key):
    arena.hero.uses(key, arena.hero)


def wield(arena, key):
    if arena.game == "untold":
        use(arena, key)
    else:
        arena.hero.do("act", action="attack", choice=key, target=arena.foe.id, dice=[20, 8])


def be_attacked(arena, key):
    arena.foe.strikes(arena.hero)


def be_missed(arena, key):
    arena.foe.strikes(arena.hero, misses=True)
    arena.hero.reacts()


def protect(arena, key):
    arena.foe.strikes(arena.friend)
    arena.hero.reacts()


def be_burned(arena, key):
    arena.foe.uses("torch", arena.hero)


def start_a_turn(arena, key):
    if arena.game == "epoch":
        arena.hero.do("take_turn")
    else:
        arena.foe.do("end_turn")


def be_halved(arena, key):
    arena.hero.suffers(45)


def come_near(arena, key):
    arena.friend.gm("place", map=arena.map, at=[5, 4])


# By a word of its title: who is up, what happens, and what the GM then reads in either game.
PLAYS = {
    "fireball": ("hero", use, "fire damage"),
    "frost": ("hero", use, "cold damage"),
    "lightning": ("hero", use, "lightning damage"),
    "Healing": ("hero", use_on_self, "Friend is healed"),
    "poisons": ("hero", use, "Foe is Envenomed|Bane Stung"),
    "stun": ("hero", use, "Foe is Reeling|Bane Ears Ringing"),
    "summons": ("hero", use_on_self, "enters, played by Ana"),
    "ward": ("hero", use_on_self, "a shield that absorbs 10"),
    "Poison": ("foe", start_a_turn, "poison damage"),
    "reminder": ("foe", start_a_turn, "Hero is healed for 3"),
    "Regeneration": ("hero", use_on_self, "Aid Regrowing"),
    "counterattack": ("foe", be_missed, "Hero uses Attack|with War Paddle"),
    "Shielding": ("foe", protect, "Friend is Screened|Friend takes 2 damage"),
    "fire-proof": ("foe", be_burned, "Hero takes 0 fire damage"),
    "boss": ("hero", be_halved, "Hero gains Searing Skin|Aid Erupting"),
    "banner": ("hero", come_near, "Friend is Emboldened|Aid Anchored"),
    "Armour": ("foe", be_attacked, "against 4, a hit|Hero takes 3 damage"),
    "life-stealing": ("hero", wield, "Hero is healed for 4|Hero heals 2 UP"),
    "knocks": ("hero", wield, "Foe is pushed"),
    "weapon": ("hero", wield, "Foe takes 8 damage"),
}


def hand_to_hero(arena, kind, entry):
    key, hero = arena.save(kind, "Ours", entry | {"name": "Ours"}), arena.hero
    if kind == "conditions":
        hero.gm("set_condition", condition=key, on=True)
    elif kind != "cards":
        hero.gm("award", kind=kind, id=key)
    elif entry.get("kind") == "bane":
        hero.gm("set_mark", card=key, on=True)
    elif entry.get("kind") == "minion":
        hero.gm("rework_deck", cards=[key])
    else:
        arena.bear(hero, key)
    return key


@pytest.mark.parametrize(("game", "title"), RECIPES)
def test_a_recipe_runs_by_itself_and_one_undo_takes_it_back(game, title):
    arena, recipe = ARENAS[game](), RECIPES[game, title]
    up, play, told = next(PLAYS[word] for word in PLAYS if word in title.replace(",", "").split())
    far = play is come_near
    arena.lay_out({arena.hero: [5, 5], arena.foe: [6, 5], arena.friend: [0, 0] if far else [5, 6]})
    torch = arena.gm.view["pack"][arena.powers]["blow"] | {"effects": [arena.harm(9, kind="fire")]}
    arena.gm.do("save_content", content={arena.powers: {"torch": torch}})
    arena.teach(arena.foe, "torch")
    key = hand_to_hero(arena, recipe["kind"], recipe["entry"])
    arena.hero.suffers(10)
    arena.begin(getattr(arena, up))
    if play is start_a_turn and game == "epoch":
        arena.gm.do("end_phase")

    steps, lines = arena.table.state.history.undo, len(arena.gm.feed)
    before = arena.table.state.play
    play(arena, key)
    news = " ".join(arena.told()[lines:])
    assert any(words in news for words in told.split("|")), news
    assert len(arena.table.state.history.undo) == len(steps) + 1
    arena.gm.do("undo")
    assert arena.table.state.play == before
