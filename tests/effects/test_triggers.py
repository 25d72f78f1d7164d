from tests.effects.arena import trigger
from untold_protocol import limits


def test_poison_bites_each_round_for_as_long_as_it_lasts(arena):
    hero, foe = arena.hero, arena.foe
    poisoned = arena.state("Poisoned", triggers=[trigger("turn_start", arena.harm(3))])
    arena.begin(hero)
    hero.uses(arena.power(arena.inflict(poisoned, rounds=2)), foe)
    assert foe.lasting == {"Poisoned": "for 2 more turns"}
    seen = []
    for _ in range(3):
        arena.go_to(foe)
        seen.append((foe.lost, foe.lasting))
    assert seen == [
        (3, {"Poisoned": "for 1 more turn"}),
        (6, {"Poisoned": "until this turn ends"}),
        (6, {}),
    ]


def test_a_turn_that_is_never_played_still_counts(arena):
    hero, foe = arena.hero, arena.foe
    poisoned = arena.state("Poisoned", triggers=[trigger("turn_end", arena.harm(3))])
    arena.begin(hero)
    hero.uses(arena.power(arena.inflict(poisoned, rounds=2)), foe)
    for _ in range(3):
        arena.go_to(hero)
    assert (foe.lost, foe.lasting) == (6, {})


def test_regeneration_stops_when_its_bearer_falls(arena):
    hero, foe = arena.hero, arena.foe
    foe.bears(triggers=[trigger("turn_start", arena.mend(4))])
    foe.suffers(10)
    arena.begin(hero)
    arena.go_to(hero)
    assert foe.lost == 6
    foe.suffers(100)
    arena.go_to(hero)
    assert foe.lost == 100


def test_two_with_thorns_end_their_chain_with_a_line_that_says_why(arena):
    hero, foe = arena.hero, arena.foe
    for each in (hero, foe):
        each.bears(name="Thorns", triggers=[trigger("hit", arena.harm(2))])
    arena.begin(hero)
    hero.strikes(foe)
    assert (hero.lost, foe.lost) == (2, 7)
    ending = "The chain of triggers ends here: Foe's Thorns has answered it once."
    assert arena.heard(ending, arena.ana)


def test_a_crowd_that_sets_one_another_off_is_cut_short(arena):
    shudder = trigger("hit", arena.harm(1), area={"shape": "burst", "feet": 30})
    key = arena.talent(triggers=[shudder])
    for each in (arena.foe, *(arena.add(f"Foe {n}") for n in range(5))):
        arena.bear(each, key)
    arena.begin(arena.hero)
    arena.hero.strikes(arena.foe)
    assert len(arena.heard(f"at most {limits.CHAIN_LINKS}")) == 1


def test_a_miss_and_a_hit_set_off_different_triggers_within_their_range(arena):
    hero, foe = arena.hero, arena.foe
    foe.bears(
        triggers=[trigger("missed", arena.harm(1)), trigger("hit", arena.harm(10), range_ft=5)]
    )
    arena.lay_out({hero: [0, 0], foe: [3, 0]})
    shot = arena.power(arena.harm(5))
    arena.begin(hero)
    hero.uses(shot, foe, misses=True)
    arena.go_to(hero)
    hero.uses(shot, foe)
    assert hero.lost == 1


def test_a_boss_changes_at_half_strength_and_bursts_when_it_falls(arena):
    hero, friend, boss = arena.hero, arena.friend, arena.foe
    gift, burst = arena.gift(), {"shape": "burst", "feet": 10}
    boss.bears(triggers=[trigger("below_half", gift), trigger("down", arena.harm(9), area=burst)])
    arena.lay_out({hero: [4, 5], friend: [0, 0], boss: [5, 5]})
    arena.begin(hero)
    boss.suffers(50)
    assert gift["id"] not in str(boss.seen)
    boss.suffers(46)
    assert gift["id"] in str(boss.seen)
    before = arena.table.state.play
    hero.strikes(boss)
    assert (boss.lost, hero.lost, friend.lost) == (100, 9, 0)
    arena.gm.do("undo")
    assert arena.table.state.play == before


def test_a_reminder_reaches_the_gm_alone_at_its_moment(arena):
    remind = {"type": "remind", "text": "The bridge gives way."}
    arena.hero.bears(triggers=[trigger("hit", remind)])
    arena.begin(arena.foe)
    assert not arena.heard("bridge")
    arena.foe.strikes(arena.hero)
    assert [item["text"] for item in arena.gm.feed if item.get("reminder")] == [
        "Reminder, from Hero's Talent: The bridge gives way."
    ]
    assert not arena.ana.knows("bridge gives")


def test_a_triggers_limit_is_renewed_each_round(arena):
    hero, friend, foe = arena.hero, arena.friend, arena.foe
    foe.bears(triggers=[trigger("hit", arena.harm(2), limit={"times": 1, "per": "round"})])
    arena.begin(hero)
    for attacker, then in ((hero, friend), (friend, hero), (hero, friend)):
        attacker.strikes(foe)
        arena.go_to(then)
    assert (hero.lost, friend.lost) == (4, 0)


def test_an_entry_with_its_bearers_own_name_is_not_named_twice(arena):
    thorns = [trigger("hit", arena.harm(2))]
    arena.hero.bears(name="Hero", triggers=thorns)
    arena.hero.bears(name="Thorns", triggers=thorns)
    arena.begin(arena.foe)
    arena.foe.strikes(arena.hero)
    told = {"Hero's own power takes effect.", "Thorns takes effect for Hero."}
    assert set(arena.heard("takes effect")) == told
