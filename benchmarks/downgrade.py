"""The CPU time of the largest lawful deck's Downgrade, against the starter hero's."""

import time
from typing import Any

from benchmarks.figures import table
from tests.untold.scene import Cove
from tests.untold.test_ways_out import large_deck


def cpu_ms(cove: Any, sent: dict[str, Any]) -> str:
    """To decide the GM's command and build every view of it."""
    play = cove.table
    began = time.process_time()
    state = play.referee.apply(play.state, play.decide(play.gm.viewer, sent))
    for sitter in play.sitters:
        play.referee.layers(state, sitter.viewer)
    spent_ms = 1000 * (time.process_time() - began)
    play.gm.send(sent)
    return f"{spent_ms:.1f}"


def row(name: str, cove: Any, character: str, damage: int) -> list[str]:
    return [
        name,
        cpu_ms(cove, {"type": "deal_damage", "character": character, "amount": damage}),
        cpu_ms(cove, {"type": "say", "text": "Take your time."}),
        cpu_ms(cove, cove.view["ways_out"][0]["command"]),
    ]


def report() -> str:
    small, large = Cove(), Cove()
    rows = [
        row("Toa, 6 cards", small, small.toa.id, 25),
        row("60 cards of five ranks", large, large_deck(large, large.toa.sitter.seat), 500),
    ]
    return table(["Deck at half its UP", "The blow, ms", "A chat line, ms", "The answer, ms"], rows)
