from tests.tactics.arena import Arena


def waiting(sitter):
    return [(wait["character"], wait["kind"]) for wait in sitter.view["waiting"]]


def test_the_ghoul_goes_round_a_wall_and_boosts_its_best_card():
    crypt = Arena("untold", mapped=True)
    toa, ghoul = crypt.hero("toa", [4, 5]), crypt.add("ghoul", [7, 5])
    crypt.combat(ghoul, toa)
    crypt.wall([6, 4], [6, 12])
    assert crypt.says(ghoul) == ["Move 20 ft", "Piercing Claws 2 on Toa with 3 Boost"]


def test_play_stops_for_the_players_answer_and_is_taken_up_after_it():
    crypt = Arena("untold")
    toa, first, second = crypt.hero("toa"), crypt.add("dune-dog"), crypt.add("dune-dog")
    crypt.combat(first, second, toa)
    assert [turn["character"] for turn in crypt.proposal()["turns"]] == [first, second]
    for dog in (first, second):
        crypt.auto(first, second, dice=[1, 20])
        assert (crypt.gm.view["combat"]["turn"], waiting(crypt.ana)) == (dog, [(toa, "answer")])
        assert crypt.gm.tries("auto_turn", characters=[first, second]) == "prompt_open"
        crypt.ana.do("pass", character=toa)
    crypt.auto(first, second)
    assert crypt.gm.view["combat"]["turn"] == toa


def test_nobody_has_a_second_turn_though_the_round_comes_round():
    crypt = Arena("untold")
    dog, crab = crypt.add("dune-dog", side="ally"), crypt.add("mangrove-hulk")
    crypt.combat(dog, crab)
    told = crypt.auto(dog, crab)
    assert (told.count(" attacks "), crypt.gm.view["combat"]["round"]) == (2, 2)


def test_a_line_is_aimed_through_two():
    crypt = Arena("untold", mapped=True)
    heroes = crypt.hero("nalu", [10, 1]), crypt.hero("toa", [6, 5]), crypt.hero("honu", [4, 5])
    petrel = crypt.add("thunder-petrel", [10, 5])
    crypt.combat(petrel, *heroes)
    assert crypt.says(petrel) == ["Sky Spear on Toa, Honu with 3 Boost"]


def test_it_guards_with_a_free_card_and_downgrades_the_hot_swap_first():
    crypt = Arena("untold")
    toa, ghoul = crypt.add("toa", side="party"), crypt.add("ghoul")
    crypt.combat(ghoul, toa)
    crypt.auto(ghoul, dice=[20, 1])
    told = crypt.auto(toa)
    assert "Toa plays Shrug It Off 2" in told
    assert "Toa Downgrades: lower Shrug It Off 2" in told
    assert waiting(crypt.gm) == []


def burst_on_three(last):
    crypt = Arena("untold")
    keahi = crypt.hero("keahi")
    foes = [crypt.add(each, name=f"Foe {n}") for n, each in enumerate(("ghoul", "ghoul", last))]
    crypt.combat(keahi, *foes)
    crypt.ana.do("play_card", character=keahi, card="lava-bloom", targets=foes)
    return crypt, foes


def test_creatures_answer_together_so_that_no_pause_shows_who_holds_a_card():
    crypt, foes = burst_on_three("drowned-duellist")
    proposal = crypt.proposal()
    assert proposal["answers"]
    assert [crypt.says(who)[0] for who in foes] == ["Pass", "Pass", "Ride the Swell"]
    frames, steps = len(crypt.ana.frames), len(crypt.table.state.history.undo)
    held_back = {"orders": {foes[2]: {"passes": True}}}
    crypt.gm.send(crypt.proposal(**held_back)["command"])
    assert len(crypt.ana.frames) == frames + 1
    assert len(crypt.table.state.history.undo) == steps, "the answers go with the attack"
    assert not crypt.ana.knows("Foe 2 plays")

    empty_handed, _ = burst_on_three("ghoul")
    empty_handed.gm.send(empty_handed.proposal()["command"])

    def passes(arena):
        return [item["text"] for item in arena.ana.feed if item["text"].endswith("passes.")]

    assert passes(crypt) == passes(empty_handed) == [f"Foe {n} passes." for n in range(3)]
