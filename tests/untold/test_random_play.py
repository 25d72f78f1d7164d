"""What must hold however play goes, with decks and cards changing under it."""

from contextlib import suppress

import pytest

from tests.support.random_play import RandomPlay
from untold_server.rules.table.refusal import Refused


def deck_meddling(view, random):
    who = random.choice(list(view["characters"]) or ["nobody"])
    cards = ["islander", *random.sample(view["buildable"], 3)]
    key, card = random.choice(list(view["cards"].items()))
    edit = random.choice(
        [
            {"up": random.randint(1, 12)},
            {"hot": not card.get("hot")},
            {"action": random.choice(["free", "move", "extended"]), "turns": 2},
            {"duration": random.choice(["encounter", "until_overcome", "round"])},
            {"range": "near", "target": "every_foe"},
            {"kind": random.choice(["bane", "aid"]), "up": 0, "hot": False},
        ]
    )
    return [
        *[{"type": "save_content", "content": {"cards": {key: card | edit}}}] * 3,
        {"type": "build_character", "name": "Kai", "cards": cards, "side": "party"},
        {"type": "rework_deck", "character": who, "cards": cards, "waive": True},
        {"type": "rearrange", "character": who, "cards": cards[:1]},
        {"type": "award", "character": who, "cards": cards},
        {"type": "play_card", "character": who, "card": key, "waive": True},
    ]


@pytest.mark.parametrize("seed", range(4))
def test_outside_a_downgrade_nobody_has_more_up_in_play_than_they_own(seed):
    play = RandomPlay("untold", seed)
    gm = play.gm
    for _ in range(150):
        play.step()
        if play.random.random() < 0.2:
            with suppress(Refused):
                gm.send(play.random.choice(deck_meddling(gm.view, play.random)))
        prompted = {way["command"]["character"] for way in gm.view["ways_out"]}
        for key, character in gm.view["characters"].items():
            in_play = character["sheet"]["deck"] + character["sheet"]["swaps"]
            cost = sum(gm.view["cards"][card].get("up", 0) for card in in_play)
            assert "fate" in character or (cost > character["up"]) == (key in prompted)
        for way in gm.view["ways_out"]:
            play.table.decide(gm.viewer, way["command"])
    play.table.check_replay()
