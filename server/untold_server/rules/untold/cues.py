"""Setting off the triggers of the cards in play: the deck, then Hot Swaps, then Banes and Aids."""

from collections.abc import Iterable

from untold_protocol.effects import On
from untold_protocol.untold.pack import UntoldPack
from untold_server.rules.effects.cues import alert_allies, set_off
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
    if sources := _sources(ruling.state.setup.pack, had or sheet_of(ruling.state, bearer)):
        set_off(ruling, sources, on, bearer, other, damage)


def cue_attack(ruling: Ruling, attacker: str, targets: Iterable[str]) -> None:
    pack, sheets = ruling.state.setup.pack, ruling.state.play.game.sheets
    alert_allies(ruling, attacker, targets, lambda bearer: _sources(pack, sheets[bearer]))


def _sources(pack: UntoldPack, sheet: Sheet) -> list[Source]:
    return [Source("cards", key) for key in sheet.borne if pack.cards[key].triggers]
