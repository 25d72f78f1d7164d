from tests.effects.arena import UntoldArena, trigger

SHIELD = {"type": "shield", "amount": 3}


def test_a_counterattack_is_asked_for_and_is_one_step_with_the_attack(arena):
    hero, foe = arena.hero, arena.foe
    hero.bears(name="Riposte", triggers=[trigger("missed", arena.use_of_a_blow(), asks=True)])
    arena.begin(foe)
    before = arena.table.state.play
    foe.strikes(hero, misses=True)
    (offer,) = hero.options("react")
    assert (offer["label"], offer["hint"]) == ("React with Riposte", "Foe misses Hero.")
    assert arena.table.spectator.view["reacting"] == [hero.id]
    assert foe.tries("blow", hero) == "prompt_open"
    arena.table.check_replay()
    hero.sitter.send(offer["command"] | {"dice": [20]})
    assert arena.heard("Hero reacts with Riposte.", arena.ben)
    assert len(arena.heard("Blow")) == 2
    assert hero.sitter.tries("react", **offer["command"]) == "stale"
    arena.gm.do("undo")
    assert arena.table.state.play == before


def test_a_guardian_strikes_the_attacker_and_never_the_ally(arena):
    unrolled = arena.power(arena.harm(7), **arena.no_roll)
    arena.friend.bears(triggers=[trigger("ally_attacked", {"type": "use", arena.noun: unrolled})])
    arena.begin(arena.foe)
    arena.foe.strikes(arena.hero)
    assert (arena.foe.lost, arena.hero.lost) == (7, 5)


def test_help_that_a_blow_sets_off_goes_to_the_bearer_and_never_the_attacker(arena):
    ward = arena.power(SHIELD, hostile=False)
    arena.hero.bears(triggers=[trigger("hit", {"type": "use", arena.noun: ward})])
    arena.begin(arena.foe)
    arena.foe.strikes(arena.hero)
    assert (list(arena.hero.lasting), list(arena.foe.lasting)) == (["Shield"], [])


def test_an_ally_is_shielded_before_the_dice(arena):
    hero, friend, foe = arena.hero, arena.friend, arena.foe
    friend.bears(triggers=[trigger("ally_attacked", SHIELD, asks=True)])
    arena.begin(foe)
    before = arena.table.state.play
    foe.strikes(hero)
    assert hero.lost == 0
    assert hero.sitter.tries("react", **friend.options("react")[0]["command"]) == "forbidden"
    friend.reacts()
    assert hero.lost == 2
    arena.gm.do("undo")
    assert arena.table.state.play == before


def test_declining_spends_no_use_and_lets_the_attack_through(arena):
    hero, friend, foe = arena.hero, arena.friend, arena.foe
    once = {"times": 1, "per": "day"}
    friend.bears(triggers=[trigger("ally_attacked", SHIELD, asks=True, limit=once)])
    arena.begin(foe)
    foe.strikes(hero)
    friend.declines()
    arena.go_to(foe)
    foe.strikes(hero)
    assert (hero.lost, friend.options("react")[0]["uses"]) == (5, "1 of 1 left today")


def test_a_prompt_closes_when_its_bearer_goes_or_the_encounter_ends(arena):
    hero, friend, foe = arena.hero, arena.friend, arena.foe
    friend.bears(triggers=[trigger("ally_attacked", SHIELD, asks=True)])
    arena.begin(foe)
    foe.strikes(hero)
    friend.gm("remove_character")
    assert (hero.lost, arena.gm.view.get("reacting")) == (5, None)
    arena.gm.do("undo")
    arena.gm.do(arena.end)
    assert (hero.lost, friend.options("react")) == (0, [])


def test_an_unseen_creature_is_asked_about_and_never_waited_for(arena):
    def fight(arena, *triggers):
        arena.add("Lurker", hidden=True).bears(triggers=triggers)
        arena.begin(arena.hero)
        start = len(arena.ana.frames)
        arena.hero.strikes(arena.foe)
        return arena.ana.frames[start:]

    wary = fight(
        arena, trigger("ally_attacked", SHIELD, asks=True), trigger("ally_attacked", SHIELD)
    )
    assert wary == fight(type(arena)())

    lurker = arena.add("Ripe", hidden=True)
    lurker.bears(triggers=[trigger("down", arena.harm(9), area={"shape": "burst", "feet": 5})])
    start = len(arena.ana.frames)
    lurker.suffers(100)
    assert len(arena.ana.frames) == start
    lurker.reacts()
    assert arena.hero.lost == 9
    assert not arena.ana.knows("Ripe")


def test_no_pause_says_that_an_untold_creature_could_react():
    def fight(*triggers):
        arena = UntoldArena()
        arena.foe.bears(triggers=triggers)
        arena.begin(arena.hero)
        start = len(arena.ana.frames)
        arena.hero.strikes(arena.foe)
        return arena, arena.ana.frames[start:]

    arena, frames = fight(trigger("hit", {"type": "damage", "mag": 4}, asks=True))
    assert frames == fight()[1]
    arena.foe.reacts()
    assert arena.hero.lost == 4
