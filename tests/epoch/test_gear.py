import pytest

from tests.epoch.scene import HIT, MISS, Scene, told
from untold_server.rules.epoch.weapon_dice import with_weapon_dice


@pytest.fixture
def fight():
    scene = Scene()
    scene.troll = scene.add("bridge-troll")
    return scene


def give(figure, key, kind="items"):
    figure.overrule("award", kind=kind, id=key)


@pytest.mark.parametrize(
    ("damage", "weapon", "rolled"),
    [
        ("2d6", "1d10", "2d10"),
        ("d6+1", "2d4", "2d4+1"),
        ("2d6", "1d8 + 1", "2d8+2"),
        ("3", "d12", "3"),
    ],
)
def test_a_weapons_dice_replace_each_die_of_the_damage(damage, weapon, rolled):
    assert with_weapon_dice(damage, weapon) == rolled


def test_a_broadsword_makes_a_heavy_attack_2d10(fight):
    give(fight.hadrik, "broadsword")
    fight.begin()
    fight.hadrik.goes()
    assert "2d10 damage" in fight.hadrik.offers("heavy-attack")[1]["says"]
    fight.hadrik.uses("heavy-attack", fight.troll, HIT, 10, 9, choice="broadsword")
    assert fight.troll["vigor"] == 36 - (10 + 9 + 3)


def test_armour_adds_to_ward_once_and_is_nothing_to_use(fight):
    fight.hadrik.overrule("award", kind="items", id="mail-shirt", count=2)
    fight.begin()
    assert fight.hadrik["ward"] == 16
    assert [each["refusal"]["code"] for each in fight.hadrik.goes().offers("use-item")] == [
        "no_item"
    ]


def test_only_the_blade_that_strikes_steals_life(fight):
    give(fight.hadrik, "thirsting-blade")
    fight.hadrik.overrule("deal_damage", amount=10)
    fight.begin()
    fight.hadrik.goes().uses("attack", fight.troll, HIT, 5, choice="maul")
    assert fight.hadrik["vigor"] == 10
    fight.hadrik.uses("attack", fight.troll, HIT, 6, choice="thirsting-blade")
    assert fight.hadrik["vigor"] == 10 + (6 + 3) // 2


def test_a_stun_takes_two_turns(fight):
    give(fight.hadrik, "bell-ringer", "features")
    fight.begin()
    fight.hadrik.goes().uses("ringing-blow", fight.troll, HIT)
    ap = []
    for _ in range(3):
        ap.append(fight.troll["ap"])
        fight.next_round()
    assert ap == [0, 0, 3]


def test_an_areas_damage_is_rolled_once_after_each_trial(fight):
    wolf, rat = fight.add("grey-wolf"), fight.add("granary-rat")
    give(fight.wren, "firecaller", "features")
    fight.begin()
    caught = [fight.troll.id, rat.id, wolf.id]
    fight.wren.goes().uses("ember-burst", None, HIT, MISS, HIT, 1, 2, 3, targets=caught)
    assert [each["vigor"] for each in (fight.troll, rat, wolf)] == [36 - 12, 3, 8 - 6]


def test_loot_is_handed_over_freely_and_in_a_moment_for_an_ap(fight):
    wren, hadrik = fight.wren, fight.hadrik
    assert wren.asks("hand_over", target=hadrik.id, id="maul") == "not_found"
    wren.do("hand_over", target=hadrik.id, id="knife")
    assert "Wren hands Knife to Hadrik." in told(fight.ben)
    fight.lay_out({wren: [0, 0], hadrik: [2, 0]})
    fight.begin()
    assert hadrik.goes().asks("hand_over", target=wren.id, id="knife") == "out_of_range"
    hadrik.uses("move", to=[1, 0]).do("hand_over", target=wren.id, id="knife")
    assert hadrik["ap"] == 1
    assert [item["id"] for item in wren["sheet"]["items"]] == ["bow", "knife"]


def test_a_player_improvises_and_the_gm_prices_it_and_calls_a_trial(fight):
    wren = fight.wren
    fight.begin()
    assert wren.asks("propose", text="Cuts the rope") == "not_your_turn"
    wren.goes().do("propose", text="Cuts the rope")
    assert (wren["idea"], wren["ap"]) == ("Cuts the rope", 3)
    trial = {"skill": "arms", "attribute": "grace", "difficulty": 14}
    wren.overrule("improvise", text=wren["idea"], ap=3, **trial)
    assert (wren["idea"], wren["ap"], fight.moment["turn"]) == (None, 0, wren.id)
    wren.do("roll_trial", dice=[10])
    assert "Wren rolls Arms (Grace): 14, a success. (dice entered)" in told(fight.ben)
