"""The smallest whole Downgrades, against a search of every one."""

from itertools import product

import pytest

from untold_server.rules.untold import downgrade_options
from untold_server.rules.untold.state import sheet_of
from untold_server.rules.untold.ways_out import ways_out


def large_deck(cove, player=None):
    """Fifty-nine cards of five ranks, which with a Race Card is the most that a deck holds."""
    cards = {
        f"art-{art}-{rank}": {
            "name": f"Art {art} {rank}",
            "family": f"Art {art}",
            "rank": rank,
            "up": 3 * rank + art % 2,
            "bonuses": {"vit": 1},
        }
        for art, rank in product(range(59), range(1, 6))
    }
    cove.gm("save_content", content={"cards": cards})
    deck = ["islander", *(key for key in cards if key.endswith("-5"))]
    return cove.gm("build_character", name="Kai", cards=deck, up=1000, owner=player)


@pytest.mark.parametrize("damage", range(17, 47, 2))
def test_the_first_way_frees_the_least_up_in_the_fewest_steps(cove, damage):
    cove.toa.suffers(damage)
    freed_by_card = ([0, 7, 12, 15], [0, 3], [0, 7], [0, 4], [0, 2])
    every = [(sum(way), sum(map(bool, way))) for way in product(*freed_by_card)]
    state = cove.table.state
    first = ways_out(sheet_of(state, cove.toa.id), state.setup.pack)[0]
    best = min(each for each in every if each[0] >= damage - 16)
    assert (sum(step.frees for step in first), len(first)) == best


def test_the_largest_deck_is_searched_once_while_its_prompt_is_open(cove, monkeypatch):
    searches = []
    monkeypatch.setattr(
        downgrade_options, "ways_out", lambda *args: searches.append(1) or ways_out(*args)
    )
    kai, ana = large_deck(cove, cove.toa.sitter.seat), cove.toa.sitter
    cove.gm("deal_damage", character=kai, amount=500)
    ana.do("say", text="Give me a minute.")
    assert len(searches) == 1
    ana.send(ana.view["ways_out"][0]["command"])
    sheet = ana.view["characters"][kai]["sheet"]
    assert (sheet["deck_up"], sheet["over_up"]) == (500, 0)


def test_a_way_that_costs_an_attack_says_so_and_comes_last(cove):
    cove.toa.suffers(20)
    ways = cove.toa.view["ways_out"]
    assert (ways[-1]["label"], ways[-1]["loses"]) == ("Remove Club", ["the Club attack"])
    assert "Club" not in ways[0]["label"]
