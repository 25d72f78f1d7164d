"""Banes, Aids, drains, Dominion, healing, Checks and Contests."""

import pytest


def test_a_bane_enters_at_once_costs_nothing_and_does_not_stack(cove):
    for _ in range(2):
        cove.toa.gm("set_mark", card="rattled", on=True)
    assert [cove.toa.bonus(atk) for atk in ("body_atk", "mind_atk")] == [1, -2]
    assert cove.toa.buffer == 16
    cove.toa.suffers(17)
    assert cove.toa.tries("downgrade", card="rattled") == "not_in_play"


def test_a_bane_is_overcome_at_the_end_of_the_victims_turn_with_its_penalty(duel):
    duel.toa.ends_turn()
    duel.ghoul.hits("grave-chill", duel.toa)
    duel.ghoul.ends_turn()
    duel.toa.ends_turn(12)
    assert (duel.toa.marks, duel.ghoul.sheet["swaps"]) == (["stiffened"], ["grave-chill"])
    duel.ghoul.ends_turn()
    duel.toa.ends_turn(13)
    assert (duel.toa.marks, duel.ghoul.sheet["swaps"]) == ([], [])


def test_outside_combat_a_bane_gets_one_roll_each_time_that_time_moves_on(cove):
    cove.toa.hits("war-shout", cove.ghoul)
    cove.gm("advance_time", hours=100, dice=[11, 20])
    assert cove.ghoul.marks == ["rattled"]
    cove.gm("advance_time", hours=1, dice=[12])
    assert cove.ghoul.marks == []


def test_banes_and_aids_outlast_their_parent_card(trio):
    trio.toa.hits("war-shout", trio.ghoul)
    trio.toa.ends_turn()
    assert trio.nalu.tries_card("paddlers-chant", trio.ghoul) == "bad_target"
    trio.nalu.plays("paddlers-chant", trio.toa)
    for victim, damage, card in ((trio.toa, 13, "war-shout"), (trio.nalu, 11, "paddlers-chant")):
        victim.suffers(damage)
        victim.downgrades(card)
    assert (trio.ghoul.marks, trio.toa.bonus("body_atk")) == (["rattled"], 5)


def test_an_aid_and_its_hot_swap_last_three_rounds(trio):
    trio.toa.ends_turn()
    trio.nalu.plays("paddlers-chant", trio.toa)
    trio.end_turns(8)
    assert (trio.toa.marks, trio.nalu.sheet["swaps"]) == (["heartened"], ["paddlers-chant"])
    trio.end_turns(1)
    assert (trio.toa.marks, trio.nalu.sheet["swaps"]) == ([], [])


def test_an_encounter_bonus_lasts_until_the_combat_ends(duel):
    grant = {"type": "grant", "bonus": "vit", "amount": 2}
    bark = {"name": "Bark", "up": 1, "hot": True, "action": "move", "duration": "encounter"}
    duel.gives(duel.toa, "bark", bark | {"effects": [grant]})
    duel.toa.plays("bark")
    duel.end_turns(6)
    assert duel.toa.vit == 8
    duel.gm("end_combat")
    assert duel.toa.vit == 6


def test_drains_ignore_vit_stack_stop_at_0_and_return_by_the_hour(cove):
    for _ in range(3):
        cove.ghoul.hits("marrow-sip", cove.toa)
    assert (cove.toa.bonus("body_atk"), cove.toa.up, cove.toa.sheet["heals_up"]) == (0, 50, 5)
    for hours, atk in ((0.5, 0), (0.5, 1), (9, 3)):
        cove.gm("advance_time", hours=hours)
        assert cove.toa.bonus("body_atk") == atk


def test_becalm_is_a_contest_that_takes_one_standard_action(trio):
    trio.toa.ends_turn()
    trio.nalu.attacks("becalm", trio.ghoul, [5, 7])
    assert trio.nalu.heard("wins a Contest against Ghoul with Becalm: 8 against 7")
    trio.nalu.ends_turn()
    assert trio.ghoul.tries_card("ghoul", trio.toa) == "no_action"
    trio.end_turns(3)
    assert trio.combat["actions"] == ["move", "standard"]


def test_a_healing_card_works_once_a_day_on_each_target_up_to_the_starting_up(cove):
    nalu = cove.add("nalu", "Ben")
    cove.toa.suffers(15)
    nalu.plays("kelp-poultice", cove.toa)
    assert cove.toa.up == 41
    assert nalu.tries_card("kelp-poultice", cove.toa) == "once_a_day"
    nalu.plays("kelp-poultice", nalu)
    nalu.plays("long-mending", cove.toa)
    assert (cove.toa.up, nalu.up) == (50, 50)
    cove.gm("advance_time", hours=24)
    cove.toa.suffers(1)
    nalu.plays("kelp-poultice", cove.toa)
    cove.set(one_healing_a_day=True)
    assert nalu.tries_card("kelp-poultice", nalu) == "once_a_day"


def test_a_healing_card_needs_room_in_the_buffer_and_takes_no_boost(cove):
    nalu = cove.add("nalu", "Ben")
    assert nalu.tries_card("kelp-poultice", nalu, boost=1) == "no_boost"
    nalu.suffers(9)
    assert nalu.tries_card("kelp-poultice", nalu) == "not_enough_up"


def test_healing_mends_a_drain_in_place_of_up(cove):
    nalu = cove.add("nalu", "Ben")
    cove.toa.suffers(5)
    for _ in range(2):
        cove.ghoul.hits("marrow-sip", cove.toa)
    nalu.sends(nalu.option("Kelp Poultice: mend Body ATK")["command"] | {"target": cove.toa.id})
    assert (cove.toa.bonus("body_atk"), cove.toa.up) == (2, 45)


def test_natural_healing_comes_as_each_day_ends(cove):
    cove.toa.suffers(16)
    for hours, up in ((23, 34), (1, 39), (48, 49), (24, 50)):
        cove.gm("advance_time", hours=hours)
        assert cove.toa.up == up


def test_a_check_stacks_every_accepted_trait_and_skill(cove):
    cove.gives(
        cove.toa, "gills", {"name": "Gills", "up": 1, "talent": {"kind": "trait", "bonus": 2}}
    )
    cove.toa.does("restore", card="gills")
    swimmer = {"character": cove.toa.id, "cards": ["reef-runner", "gills"]}
    cove.gm("call_check", entrant=swimmer, difficulty=15, purpose="the rip", dice=[10])
    assert cove.toa.heard("Toa rolls 15 on a Check (the rip) against 15: a success")["total"] == 15


@pytest.mark.parametrize(("face", "outcome"), [(10, "loses"), (11, "wins")])
def test_a_tied_contest_goes_to_the_resister(cove, face, outcome):
    entrant = {"character": cove.toa.id, "cards": ["reef-runner"]}
    resister = {"character": cove.ghoul.id, "bonus": "body_atk"}
    cove.gm("call_contest", entrant=entrant, resister=resister, dice=[face, 10])
    assert cove.toa.heard(f"Toa {outcome} a Contest")


def test_healing_someone_unhurt_does_not_use_up_the_day(cove):
    nalu = cove.add("nalu", "Ben")
    nalu.plays("kelp-poultice", cove.toa)
    cove.toa.suffers(6)
    nalu.plays("kelp-poultice", cove.toa)
    assert cove.toa.up == 50
    assert nalu.option("Kelp Poultice")["remarks"] == {
        nalu.id: "Unhurt",
        cove.toa.id: "Kelp Poultice has been used on Toa today.",
    }
