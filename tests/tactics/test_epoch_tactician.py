from tests.tactics.arena import Arena


def test_a_wolf_goes_round_a_wall_to_bite():
    yard = Arena("epoch", mapped=True)
    yard.hero("wren", [4, 5])
    wolf = yard.add("grey-wolf", [7, 5])
    yard.wall([6, 3], [6, 12])
    yard.gm_phase()
    assert yard.says(wolf) == ["Headlong 30 ft", "Attack (Dragging Jaws) on Wren"]
    assert "uses Attack" in yard.auto(wolf)
    assert yard.of(wolf)["at"][0] < 6


def test_an_archer_steps_out_for_a_line_and_then_takes_cover():
    yard = Arena("epoch", mapped=True)
    yard.hero("wren", [2, 5])
    bandit = yard.add("bandit", [12, 5])
    yard.wall([11, 4], [11, 7])
    yard.gm_phase()
    assert [words.split()[0] for words in yard.says(bandit)] == ["Move", "Attack", "Take"]
    yard.auto(bandit)
    assert [mark["name"] for mark in yard.of(bandit)["marks"]] == ["Covered"]


def test_one_who_is_walled_in_stays_where_it_is():
    yard = Arena("epoch", mapped=True)
    yard.hero("wren", [2, 5])
    wolf = yard.add("grey-wolf", [12, 5])
    yard.wall([8, 0], [8, 12])
    yard.gm_phase()
    yard.auto(wolf)
    assert (yard.of(wolf)["at"], yard.of(wolf)["acted"]) == ([12, 5], True)


def test_a_crowd_and_a_giant_each_find_squares_of_their_own():
    yard = Arena("epoch", mapped=True)
    hadrik = yard.hero("hadrik", [3, 5])
    yard.gm.do("edit_sheet", character=hadrik, max_vigor=999, vigor=999)
    troll = yard.add("bridge-troll", [12, 0])
    yard.gm.do("size_token", character=troll, size=2)
    rats = [yard.add("granary-rat", [9, row]) for row in range(10)]
    yard.gm_phase()
    yard.auto(troll, *rats)
    x, y = yard.of(troll)["at"]
    squares = [tuple(yard.of(who)["at"]) for who in (hadrik, *rats)]
    assert len({*squares, (x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)}) == 15
    assert all(column < 9 for column, _ in squares)


def test_a_burst_is_aimed_to_catch_the_party_and_spare_a_friend():
    yard = Arena("epoch", mapped=True)
    yard.hero("wren", [4, 4])
    yard.hero("hadrik", [4, 6])
    yard.add("bandit", [5, 5])
    wyrm = yard.add("kiln-wyrm", [12, 5])
    yard.gm_phase()
    assert "Ember Burst on Wren, Hadrik" in yard.says(wyrm)
    assert "Ember" not in str(yard.says(wyrm, orders={wyrm: {"use": "attack"}}))


def test_a_creature_uses_its_own_powers():
    yard = Arena("epoch")
    yard.hero("wren")
    hag, adder = yard.add("rime-hag"), yard.add("spitting-adder")
    yard.gm_phase()
    assert "Whistle Up" in yard.says(hag)
    assert "Venom Spit on Wren" in yard.says(adder)


def test_a_fallen_friend_is_got_up():
    yard = Arena("epoch", mapped=True)
    wren, ismay = yard.hero("wren", [4, 4]), yard.add("ismay", [7, 4], side="party")
    yard.add("bandit", [15, 4])
    yard.gm.do("deal_damage", character=wren, amount=99)
    yard.gm.do("begin_moment", kind="combat")
    assert "Wren is no longer Down" in yard.auto(ismay)


def test_it_finishes_off_the_wounded_and_leaves_the_fallen():
    yard = Arena("epoch")
    wren, _, ismay = (yard.hero(each) for each in ("wren", "hadrik", "ismay"))
    bandit = yard.add("bandit")
    yard.gm.do("deal_damage", character=wren, amount=99)
    yard.gm.do("deal_damage", character=ismay, amount=2)
    yard.gm_phase()
    assert all(words.endswith("on Ismay") for words in yard.says(bandit))
    assert all(words.endswith("on Ismay") for words in yard.says(bandit, target=wren))


def test_it_looks_for_a_hidden_enemy_and_never_aims_at_one():
    yard = Arena("epoch", mapped=True)
    wren = yard.hero("wren", [4, 4])
    bandit = yard.add("bandit", [12, 4])
    yard.gm.do("hide_character", character=wren, hidden=True)
    yard.gm.do("edit_sheet", character=wren, ward=99)
    yard.gm_phase()
    assert yard.says(bandit, target=wren) == ["Observe", "Take Cover"]


def test_in_talks_it_plays_for_its_track():
    yard = Arena("epoch")
    yard.hero("wren")
    chief = yard.add("bandit-chief")
    yard.gm.do("begin_moment", kind="social")
    yard.gm.do("end_phase")
    yard.auto(chief, dice=[20] * 4)
    assert yard.gm.view["moment"]["peril"]["value"] > 1
