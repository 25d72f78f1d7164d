import pytest

from tests.effects.arena import trigger
from untold_server.rules.table.refusal import Refused

CONE = {"shape": "cone", "feet": 15}
PUSH = {"type": "push", "feet": 5}


def fault(make):
    with pytest.raises(Refused) as refused:
        make()
    assert refused.value.code == "bad_pack"
    return refused.value.message.split(".", 2)[2]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"triggers": [trigger("hit")]}, "triggers[0].effects: A trigger needs at least one"),
        ({"triggers": [trigger("sneeze", PUSH)]}, 'triggers[0].on: Unknown choice "sneeze"'),
        ({"triggers": [trigger("down", PUSH, area=CONE)]}, "triggers[0].area.shape: With no other"),
        (
            {"triggers": [trigger("turn_end", PUSH)]},
            "triggers[0].effects[0]: This trigger has nobody",
        ),
        (
            {"triggers": [trigger("missed", {"type": "heal", "of_damage": 1})]},
            "triggers[0].effects[0].of_damage: No damage is dealt",
        ),
        (
            {"triggers": [trigger("hit", {"type": "summon", "template": "dumy"})]},
            'triggers[0].effects[0].template: Unknown template "dumy". The nearest is "dummy"',
        ),
        ({"resists": ["fire"], "immune": ["Fire"]}, "immune: It already says how fire is taken"),
        ({"resists": ["fire, cold"]}, 'resists: "fire, cold" would be one kind'),
    ],
)
def test_the_impossible_is_refused_at_its_field(arena, fields, expected):
    assert fault(lambda: arena.talent(**fields)).startswith(expected)


def test_an_action_or_card_cannot_use_another_or_give_what_is_not_there(arena):
    use, gift = arena.use_of_a_blow(), arena.gift() | {"id": "nothing"}
    assert fault(lambda: arena.power(use)).startswith("effects[0]: Only a trigger can")
    assert fault(lambda: arena.power(gift)).startswith("effects[0].id: Unknown")
    short = CONE | {"feet": 0}
    assert fault(lambda: arena.power(PUSH, area=short)).startswith("area.feet: A cone must")
