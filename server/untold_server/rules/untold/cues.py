"""Setting off the triggers of the cards in play."""

from collections.abc import Iterable

from untold_protocol.effects import On
from untold_server.rules.effects.cues import alert_allies, set_off
from untold_server.rules.untold.bearers import bearers, sources_on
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
    if sources := sources_on(ruling.state.setup.pack, had or sheet_of(ruling.state, bearer)):
        set_off(ruling, sources, on, bearer, other, damage)


def cue_attack(ruling: Ruling, attacker: str, targets: Iterable[str]) -> None:
    alert_allies(ruling, attacker, targets, bearers(ruling.state))
