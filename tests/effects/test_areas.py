import json

import pytest

from tests.effects.arena import EpochArena, trigger
from tests.support.odds import assert_agree, counted, odds_of
from tests.support.table import as_json
from untold_server.rules.table.sight import sight_of

BURST = {"shape": "burst", "feet": 10}


def preview(fighter, power, **aim):
    referee, state = fighter.arena.table.referee, fighter.arena.table.state
    command = referee.parse(json.dumps(fighter.command(power, **aim)).encode())
    return as_json(referee.game.forecast(state, sight_of(state, fighter.sitter.viewer), command))


@pytest.mark.parametrize(
    ("area", "inside", "outside"),
    [
        (BURST, [11, 7], [12, 5]),
        ({"shape": "cone", "feet": 20}, [8, 7], [6, 8]),
        ({"shape": "line", "feet": 40}, [13, 5], [9, 6]),
    ],
    ids=lambda value: value["shape"] if isinstance(value, dict) else "",
)
def test_an_area_catches_those_in_it_as_its_preview_says(arena, area, inside, outside):
    hero, friend, foe, other = arena.hero, arena.friend, arena.foe, arena.add("Other")
    arena.lay_out({hero: [5, 5], foe: [9, 5], friend: inside, other: outside})
    power = arena.power(arena.harm(7), area=area)
    arena.begin(hero)
    arena.teach(hero, power)
    shown = preview(hero, power, to=[9, 5])
    hero.uses(power, to=[9, 5])
    assert [each.lost for each in (hero, friend, foe, other)] == [0, 7, 7, 0]
    assert set(shown["caught"]) == {friend.id, foe.id}
    assert inside in shown["squares"]
    assert outside not in shown["squares"]


def test_an_area_is_aimed_at_a_target_and_can_spare_allies(arena):
    hero, friend, foe = arena.hero, arena.friend, arena.foe
    arena.lay_out({hero: [5, 5], friend: [9, 6], foe: [9, 5]})
    power = arena.power(arena.harm(7), area=BURST | {"hits": "enemies"})
    arena.begin(hero)
    assert hero.tries(power, to=[19, 19]) == "out_of_range"
    assert hero.tries(power, targets=[foe.id]) == "no_square"
    assert hero.option_for(power)["targets"] == [foe.id]
    hero.uses(power, foe)
    assert (friend.lost, foe.lost) == (0, 7)


def test_the_odds_on_each_in_an_area_equal_a_count_of_every_fall_of_the_dice():
    """In Untold each target meets a pair of dice of its own, which are counted elsewhere."""
    arena = EpochArena()
    hero, foe, other = arena.hero, arena.foe, arena.add("Other")
    arena.lay_out({hero: [5, 5], arena.friend: [0, 0], foe: [9, 5], other: [9, 6]})
    power = arena.power(arena.harm(7), area=BURST)
    other.suffers(95)
    foe.gm("edit_sheet", ward=9)
    other.gm("edit_sheet", ward=14)
    arena.begin(hero)
    arena.teach(hero, power)
    command = hero.command(power, to=[9, 5])
    given = odds_of(arena.gm, command)
    assert given["odds"][foe.id] > given["odds"][other.id] == given["fells"][other.id] > 0
    assert_agree(given, counted(arena.gm, command, 20**2 + 1))


def test_a_cone_that_points_nowhere_is_refused(arena):
    arena.lay_out({arena.hero: [5, 5]})
    cone = arena.power(arena.harm(7), area={"shape": "cone", "feet": 15})
    arena.begin(arena.hero)
    assert arena.hero.tries(cone, to=[5, 5]) == "no_square"


def test_a_burst_round_its_user_is_not_set_off_by_aiming_it_far_away(arena):
    hero, foe = arena.hero, arena.foe
    arena.lay_out({hero: [5, 5], foe: [6, 5], arena.friend: [0, 0]})
    on_self = {"range_ft": 0} if arena.game == "epoch" else {"range": "self"}
    power = arena.power(arena.harm(7), area=BURST | {"hits": "enemies"}, **on_self)
    arena.begin(hero)
    assert hero.tries(power, to=[12, 5]) == "out_of_range"
    hero.uses(power, to=[6, 5])
    assert foe.lost == 7


def test_with_no_map_the_targets_are_named_and_each_is_rolled_against(arena):
    hero, foe, other, third = arena.hero, arena.foe, arena.add("Other"), arena.add("Third")
    power = arena.power(arena.harm(7), area=BURST)
    arena.begin(hero)
    assert hero.tries(power) == "no_target"
    hero.uses(power, targets=[foe.id, other.id], dice=[20, 1])
    assert (foe.lost, other.lost, third.lost) == (7, 0, 0)


def test_one_undo_takes_back_an_area_and_all_that_it_set_off(arena):
    hero, foe, other = arena.hero, arena.foe, arena.add("Other")
    other.bears(triggers=[trigger("hit", arena.harm(2), arena.inflict(rounds=2))])
    power = arena.power(arena.harm(7), area=BURST, limit={"times": 1, "per": "day"})
    arena.begin(hero)
    arena.teach(hero, power)
    before = arena.table.state.play
    hero.uses(power, targets=[foe.id, other.id])
    assert (hero.lost, foe.lost, list(hero.lasting)) == (2, 7, ["Marked"])
    arena.gm.do("undo")
    assert arena.table.state.play == before


@pytest.mark.parametrize("in_company", [True, False], ids=["beside another", "alone"])
def test_an_unseen_creature_is_hit_and_nothing_tells_the_caster(arena, in_company):
    def cast(arena, lurker_at):
        hero, lurker = arena.hero, arena.add("Lurker", hidden=True)
        lurker.bears(triggers=[trigger("hit", arena.harm(3))])
        foe_at = [9, 5] if in_company else [0, 19]
        arena.lay_out({hero: [5, 5], arena.foe: foe_at, lurker: lurker_at})
        drink = {"type": "heal", "of_damage": 1, "who": "self"}
        power = arena.power(arena.harm(7), drink, area=BURST, **arena.no_roll)
        hero.bears(triggers=[trigger("hits", {"type": "shield", "amount": 1, "who": "self"})])
        hero.suffers(20)
        arena.begin(hero)
        arena.teach(hero, power)
        shown, start = preview(hero, power, to=[9, 5]), len(hero.sitter.frames)
        hero.uses(power, to=[9, 5])
        return lurker.lost, shown, hero.sitter.frames[start:], arena.table.spectator.frames[-2:]

    caught, spared = cast(arena, [9, 6]), cast(type(arena)(), [19, 19])
    assert (caught[0], spared[0]) == (7, 0)
    assert caught[1:] == spared[1:]


def test_a_roll_against_the_unseen_takes_none_of_the_casters_dice(arena):
    hero, foe, lurker = arena.hero, arena.foe, arena.add("Lurker", hidden=True)
    late = arena.add("Late")
    arena.lay_out({hero: [5, 5], foe: [9, 5], lurker: [9, 6], late: [9, 4]})
    arena.begin(hero)
    hero.uses(arena.power(arena.harm(7), area=BURST), to=[9, 5], dice=[1, 20])
    assert (foe.lost, late.lost) == (0, 7)
    assert not hero.sitter.knows("Lurker")


def test_a_wall_stops_a_burst_an_aura_and_a_push(arena):
    hero, friend, foe, behind = arena.hero, arena.friend, arena.foe, arena.add("Behind")
    arena.lay_out({hero: [6, 5], friend: [10, 8], foe: [8, 5], behind: [10, 5]})
    arena.gm.do("add_wall", map=arena.map, **{"from": [10, 0], "to": [10, 20]})
    arena.gm.do("set_vision", map=arena.map, on=True)
    hero.bears(aura={"feet": 30, **arena.state()})
    arena.begin(hero)
    hero.uses(
        arena.power(arena.harm(7), {"type": "push", "feet": 20}, area=BURST | {"hits": "enemies"}),
        foe,
    )
    assert (foe.lost, foe.seen["at"], list(foe.lasting)) == (7, [9, 5], ["Marked"])
    assert (behind.lost, behind.lasting, friend.lasting) == (0, {}, {})
