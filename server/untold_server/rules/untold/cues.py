"""Setting off the triggers of the cards in play: the deck, then Hot Swaps, then Banes and Aids."""

from untold_protocol.effects import On
from untold_server.rules.effects.cues import set_off
from untold_server.rules.effects.state import Source
from untold_server.rules.untold.state import Ruling, Sheet, sheet_of


def cue(
    ruling: Ruling,
    on: On,
    bearer: str,
    other: str | None = None,
    damage: int = 0,
    had: Sheet | None = None,
) -> None:
    """Given what the bearer `had` before a blow, a Bane from that blow does not answer it."""
    cards, sheet = ruling.state.setup.pack.cards, had or sheet_of(ruling.state, bearer)
    if sources := [Source("cards", key) for key in sheet.borne if cards[key].triggers]:
        set_off(ruling, sources, on, bearer, other, damage)
