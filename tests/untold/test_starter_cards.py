import pytest

from tests.untold.scene import Cove


@pytest.fixture
def beach():
    return Cove()


def test_a_stun_takes_two_turns(beach):
    beach.keahi = keahi = beach.add("keahi", "Ben")
    beach.fight(keahi=("mind", 20), ghoul=("mind", 10), toa=("mind", 1))
    keahi.hits("conch-blast", beach.ghoul)
    beach.end_turns(1)
    refusals = []
    for _ in range(3):
        refusals.append(beach.ghoul.option("Bite").get("refusal", {}).get("code"))
        beach.end_turns(3)
    assert refusals == ["no_action", "no_action", None]


def test_a_guardians_vit_counts_against_the_blow_and_lasts_to_their_turn(beach):
    beach.honu = honu = beach.add("honu", "Ben")
    beach.fight(ghoul=("mind", 20), honu=("mind", 10), toa=("mind", 1))
    beach.ghoul.hits("ghoul", beach.toa, boost=3)
    honu.sends(honu.option("React with Outrigger")["command"])
    assert beach.toa.numbers == (50, 16, 9)
    beach.end_turns(1)
    assert beach.toa.vit == 6


def test_a_card_is_handed_over_between_fights_with_its_lower_ranks(beach):
    toa, nalu = beach.toa, beach.add("nalu", "Ben")
    assert toa.tries("hand_over", target=nalu.id, id="body-3") == "illegal_deck"
    toa.does("hand_over", target=nalu.id, id="shrug-it-off-2")
    assert "shrug-it-off-1" in nalu.sheet["hand"]
    assert "shrug-it-off-1" not in toa.sheet["collection"]
    beach.gm("begin_combat")
    assert toa.tries("hand_over", target=nalu.id, id="club") == "in_combat"
