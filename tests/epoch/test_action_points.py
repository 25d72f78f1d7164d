import pytest

from tests.epoch.scene import MISS


@pytest.mark.parametrize(
    ("actions", "cost"),
    [
        (["attack", "attack"], 3),
        (["attack", "heavy-attack"], 3),
        (["attack", "move", "attack"], 4),
        (["heavy-attack", "heavy-attack"], 5),
        (["attack", "attack", "attack"], 6),
    ],
)
@pytest.mark.parametrize("relentless", [0, 1])
def test_a_turn_buys_what_it_can_afford(fight, actions, cost, relentless):
    fight.hadrik.overrule("award", kind="features", id="relentless", count=relentless)
    fight.set(spent_turns_end=False)
    fight.hadrik.goes()
    codes = [fight.hadrik.tries(action, fight.chief, MISS) for action in actions]
    assert codes[-1] == (None if cost <= 3 + relentless else "not_enough_ap")
    assert not any(codes[:-1])


@pytest.mark.parametrize("kind", ["combat", "exploration", "social"])
def test_a_repeat_costs_more_in_every_kind_of_moment(den, kind):
    den.begin(kind)
    den.wren.goes().uses("observe")
    assert den.wren.offers("observe")[0]["ap"] == 2
    assert den.wren.offers("assist")[0]["ap"] == 1


def test_another_weapon_or_target_is_still_a_repeat(fight):
    fight.wren.goes().uses("attack", fight.bandit, MISS, choice="bow")
    fight.wren.uses("attack", fight.chief, MISS, choice="knife")
    assert fight.wren["ap"] == 0


def test_leftovers_are_lost_and_prices_start_afresh(fight):
    fight.wren.goes().uses("move").ends()
    assert fight.wren["ap"] == 0
    fight.next_round()
    assert fight.wren.goes().uses("move")["ap"] == 2


def test_a_refused_action_changes_nothing(fight):
    fight.wren.goes()
    before = fight.table.state
    assert fight.wren.tries("appeal", fight.chief) == "wrong_moment"
    assert fight.wren.tries("attack", fight.chief, 21) == "bad_dice"
    assert fight.wren.tries("attack", fight.chief, choice="axe") == "bad_choice"
    assert fight.wren.tries("attack") == fight.wren.tries("attack", fight.wren) == "bad_target"
    assert fight.wren.tries("fireball") == "not_found"
    assert fight.table.state is before


@pytest.mark.parametrize(("kind", "count"), [("combat", 11), ("exploration", 9), ("social", 8)])
def test_each_kind_of_moment_has_its_own_actions(den, kind, count):
    den.begin(kind)
    assert len({option["command"]["action"] for option in den.wren.goes().offers()}) == count
