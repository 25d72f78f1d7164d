from tests.epoch.scene import MISS, told


def test_the_scout_alone_is_ready_for_the_ambush(road):
    wren, others = (
        road.wren,
        [road.hadrik, road.add("ismay", road.ben), road.add("corvin", road.ben)],
    )
    ambushers = [road.add("bandit", hidden=True) for _ in range(2)]
    enemies = [*ambushers, road.add("bandit"), road.add("bandit"), road.add("bandit-chief")]

    wren.looks(11)
    assert road.last_roll["total"] == 15
    assert [bandit.is_seen_by(road.ana) for bandit in ambushers] == [True, True]
    assert [bandit.is_seen_by(road.ben) for bandit in ambushers] == [False, False]

    before = len(road.gm.feed)
    road.begin()
    assert not any("sums" in item for item in road.gm.feed[before:])
    assert road.moment["phase"] == "player"
    assert (wren["conditions"], wren["ap"]) == ([], 3)
    for other in others:
        assert (other["conditions"], other["ap"]) == (["surprised"], 0)
        assert other.asks("take_turn") == other.tries("move") == "not_your_turn"
    assert "Hadrik loses their Turn to Surprise." in told(road.spectator)

    wren.goes().uses("take-cover").uses("attack", ambushers[0], 10, 4)
    assert (road.last_roll["total"], ambushers[0]["vigor"]) == (14, 1)
    assert (wren.tries("attack", ambushers[0]), wren["ap"]) == ("not_enough_ap", 1)
    wren.ends()

    for enemy in reversed(enemies):
        enemy.goes().uses("attack", wren, MISS).ends()
    assert road.moment["phase"] == "gm"
    road.end_phase()

    assert (road.moment["round"], road.gm.view["clock_s"]) == (2, 15)
    assert [(pc["conditions"], pc["ap"]) for pc in (wren, *others)] == [([], 3)] * 4
    assert enemies[-1]["ap"] == 4
