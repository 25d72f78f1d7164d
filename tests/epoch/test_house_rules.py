"""Numbers that a table may set for itself."""

from tests.epoch.scene import HIT


def test_a_table_sets_how_long_a_rest_takes(fight):
    fight.end_phase()
    fight.bandit.goes().uses("attack", fight.wren, HIT, 4)
    fight.gm.do("end_moment")
    fight.set(rest_hours=2)
    fight.gm.do("advance_time", hours=1.5)
    assert fight.wren["vigor"] == 9
    fight.gm.do("advance_time", hours=2)
    assert fight.wren["vigor"] == 14


def test_a_table_sets_the_bonus_for_the_attack_that_ends_hiding(fight):
    fight.set(ambush_bonus=5)
    fight.wren.overrule("hide_character", hidden=True)
    fight.wren.goes().uses("attack", fight.chief, 1)
    assert fight.last_roll["total"] == 1 + 4 + 5
    fight.wren.uses("attack", fight.chief, 1)
    assert fight.last_roll["total"] == 1 + 4
