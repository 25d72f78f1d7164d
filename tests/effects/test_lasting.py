import pytest

from tests.effects.arena import Fighter
from untold_protocol import limits


def test_an_aura_follows_its_bearer_and_ends_with_them(arena):
    hero, friend, foe = arena.hero, arena.friend, arena.foe
    arena.lay_out({hero: [0, 0], friend: [4, 0], foe: [1, 1]})
    hero.bears(aura={"feet": 15, "hits": "allies", **arena.state("Steady")})
    steady = {"Steady": "while in the aura"}
    assert [each.lasting for each in (hero, friend, foe)] == [steady, {}, {}]
    hero.gm("place", map=arena.map, at=[1, 0])
    assert friend.lasting == steady
    hero.suffers(100)
    assert friend.lasting == {}


def test_the_aura_of_an_unseen_creature_waits_until_it_is_seen(arena):
    lurker = arena.add("Lurker", hidden=True)
    lurker.bears(aura={"feet": 15, **arena.state("Chilled")})
    assert arena.hero.lasting == {}
    lurker.gm("hide_character", hidden=False)
    assert list(arena.hero.lasting) == ["Chilled"]


def test_a_wolf_is_called_played_by_its_owner_and_fades(arena):
    hero, foe = arena.hero, arena.foe
    arena.lay_out({hero: [5, 5], arena.friend: [0, 0], foe: [5, 4]})
    call = arena.power({"type": "summon", "template": arena.dummy, "rounds": 2}, hostile=False)
    arena.begin(hero)
    hero.uses(call, hero)
    cast = arena.ana.view["characters"]
    wolf = Fighter(arena, next(key for key in cast if cast[key]["name"] == "Dummy"), arena.ana)
    assert (cast[wolf.id]["mine"], wolf.seen["side"]) == (True, "party")
    assert wolf.lasting == {"Summoned": "for 1 more Round"}
    for _ in range(2):
        arena.go_to(wolf)
        wolf.strikes(foe)
    arena.go_to(foe)
    arena.go_to(hero)
    assert (foe.lost, arena.round) == (10, 3)
    assert wolf.id not in arena.gm.view["characters"]
    assert arena.heard("Dummy fades away.", arena.ben)


def test_a_summoner_can_call_only_so_many(arena):
    pack = arena.power(*[{"type": "summon", "template": arena.dummy}] * 8, hostile=False)
    arena.begin(arena.hero)
    arena.hero.uses(pack, arena.hero)
    assert len(arena.gm.view["characters"]) == 3 + limits.SUMMONS
    assert arena.heard("Nothing answers Hero's call", arena.ana)
    arena.gm.do("deal_damage", character=list(arena.gm.view["characters"])[-1], amount=100)
    arena.gm.send(arena.hero.command(pack, arena.hero, waive=True))
    assert len(arena.gm.view["characters"]) == 4 + limits.SUMMONS


def test_a_second_dose_never_cuts_the_first_one_short(arena):
    poisoned = arena.state("Poisoned")
    doses = [arena.inflict(poisoned, rounds=rounds) for rounds in (3, 1)]
    arena.begin(arena.hero)
    arena.hero.uses(arena.power(*doses), arena.foe)
    assert arena.foe.lasting == {"Poisoned": "for 3 more turns"}


def test_a_ward_absorbs_ten_and_the_sum_shows_it(arena):
    hero, foe = arena.hero, arena.foe
    arena.begin(hero)
    hero.uses(arena.power({"type": "shield", "amount": 10}, hostile=False), hero)
    hero.suffers(7)
    assert (hero.lost, hero.seen["lasting"][0]["left"]) == (0, 3)
    arena.go_to(foe)
    foe.strikes(hero)
    assert (hero.lost, hero.lasting) == (2, {})
    damage = next(item for item in reversed(arena.ana.feed) if "damage" in item)["sums"][0]
    assert damage["total"] == sum(part["value"] for part in damage["parts"]) == 2
    assert damage["parts"][-1] == {"label": "Shield", "value": -3}


@pytest.mark.parametrize(
    ("hide", "lost"),
    [
        ({"resists": ["Fire"]}, 3),
        ({"immune": ["fire"]}, 0),
        ({"vulnerable": ["fire"]}, 14),
        ({"immune": ["cold"]}, 7),
    ],
)
def test_a_kind_of_damage_is_halved_stopped_or_doubled(arena, hide, lost):
    arena.foe.bears(**hide)
    arena.begin(arena.hero)
    arena.hero.uses(arena.power(arena.harm(7, kind="fire")), arena.foe)
    assert arena.foe.lost == lost
    arena.foe.gm("deal_damage", amount=7, kind="Fire")
    assert arena.foe.lost == 2 * lost


def test_once_a_fight_comes_back_with_the_next_and_twice_a_day_with_the_morning(arena):
    hero, foe = arena.hero, arena.foe
    once = arena.power(arena.harm(1), limit={"times": 1, "per": "encounter"})
    twice = arena.power(arena.harm(1), limit={"times": 2, "per": "day"})
    arena.begin(hero)
    for power in (once, twice, twice):
        hero.uses(power, foe)
        arena.go_to(hero)
    assert hero.option_for(twice)["uses"] == "0 of 2 left today"
    assert hero.option_for(once)["refusal"]["code"] == "no_uses"
    arena.go_to(foe)
    assert hero.tries(once, foe) == "no_uses", "before not_your_turn"
    arena.gm.do(arena.end)
    arena.begin(hero)
    assert hero.option_for(once)["uses"] == "1 of 1 left this encounter"
    assert hero.tries(twice, foe) == "no_uses"
    arena.gm.do("advance_time", hours=24)
    assert "refusal" not in hero.option_for(twice)


def test_a_blow_steals_life_and_knocks_back(arena):
    hero, foe = arena.hero, arena.foe
    arena.lay_out({hero: [5, 5], foe: [6, 5]})
    drink = {"type": "heal", "of_damage": 0.5, "who": "self"}
    blade = arena.power(arena.harm(9), drink, {"type": "push", "feet": 10})
    hero.suffers(20)
    arena.begin(hero)
    hero.uses(blade, foe)
    assert (hero.lost, foe.seen["at"]) == (16, [8, 5])
    sums = [each for item in arena.ana.feed for each in item.get("sums", ())]
    (share,) = next(each["parts"] for each in sums if each["label"] == "Healing")
    assert (share["label"][:6], share["value"]) == ("50% of", 4)
    arena.go_to(hero)
    hero.uses(blade, foe)
    assert hero.lost == 12


def test_what_is_timed_outlasts_the_fight_but_not_the_hour(arena):
    arena.begin(arena.hero)
    arena.hero.uses(arena.power(arena.inflict(rounds=5)), arena.foe)
    arena.gm.do(arena.end)
    assert list(arena.foe.lasting) == ["Marked"]
    arena.gm.do("advance_time", hours=1)
    assert arena.foe.lasting == {}
