from tests.effects.arena import EpochArena, UntoldArena, trigger

ONLY_TOLD = (
    *("trigger_fired", "chain_ended", "unusable", "reminded", "summons_failed"),
    *("rolled_against", "pushed"),
)


def play_effects_in_epoch():
    arena = _fight(EpochArena())
    arena.hero.do("propose", text="Swings from the lamp")
    arena.gm.do("end_moment")
    arena.hero.do("hand_over", target=arena.friend.id, id="knife")
    return arena.table


def play_effects_in_untold():
    arena = _fight(UntoldArena())
    arena.gm.do("end_combat")
    arena.hero.gm("award", cards=["club"])
    arena.hero.do("hand_over", target=arena.friend.id, id="club")
    return arena.table


def _fight(arena):
    hero, friend, foe = arena.hero, arena.friend, arena.foe
    thorns = trigger("hit", arena.harm(1))
    hero.bears(
        triggers=[
            thorns,
            trigger("hits", arena.harm(1)),
            trigger("turn_start", {"type": "remind", "text": "Rain."}),
        ]
    )
    foe.bears(triggers=[thorns, trigger("hit", arena.use_of_a_blow(), range_ft=100)])
    friend.bears(triggers=[trigger("ally_attacked", {"type": "shield", "amount": 2}, asks=True)])
    wolf = {"type": "summon", "template": arena.dummy, "rounds": 1}
    blast = arena.power(
        *(arena.harm(2), arena.inflict(rounds=1), {"type": "push", "feet": 10}, *[wolf] * 7),
        area={"shape": "burst", "feet": 10},
        limit={"times": 1, "per": "round"},
    )
    arena.lay_out({hero: [0, 0], friend: [0, 1], foe: [5, 5]})
    arena.begin(hero)
    hero.uses(blast, to=[5, 5])
    arena.go_to(foe)
    foe.uses(arena.power(arena.harm(1)), hero, waive=True)
    friend.reacts()
    arena.go_to(hero)
    return arena
