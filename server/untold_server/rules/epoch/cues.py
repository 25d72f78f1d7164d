"""Setting off the triggers of what a character bears."""

from collections.abc import Iterable

from untold_protocol.effects import On
from untold_server.rules.effects.cues import alert_allies, set_off
from untold_server.rules.epoch.bearers import bearers, sources_on
from untold_server.rules.epoch.state import EpochRuling, Sheet, sheet_of


def cue(
    ruling: EpochRuling, on: On, bearer: str, other: str | None = None, damage: int = 0
) -> None:
    if found := sources_on(ruling.state.setup.pack, sheet_of(ruling.state, bearer)):
        set_off(ruling, found, on, bearer, other, damage)


def cue_blow(
    ruling: EpochRuling, actor: str, target: str, had: Sheet, damage: int, weapon: str | None
) -> None:
    """The target answers with what it `had` before. Of the weapons, only the one used hits."""
    pack = ruling.state.setup.pack
    set_off(ruling, sources_on(pack, had), "hit", target, actor, damage)
    wielded = [
        source
        for source in sources_on(pack, sheet_of(ruling.state, actor))
        if source.kind != "items" or source.id == weapon or not pack.items[source.id].weapon
    ]
    set_off(ruling, wielded, "hits", actor, target, damage)


def cue_attack(ruling: EpochRuling, attacker: str, targets: Iterable[str]) -> None:
    alert_allies(ruling, attacker, targets, bearers(ruling.state))
