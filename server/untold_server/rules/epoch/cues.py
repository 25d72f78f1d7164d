"""Setting off the triggers of a character's features, conditions and items, in that order."""

from collections.abc import Iterable

from untold_protocol.effects import On
from untold_protocol.epoch.pack import EpochPack
from untold_server.rules.effects.cues import alert_allies, set_off
from untold_server.rules.effects.state import Source
from untold_server.rules.epoch.state import EpochRuling, Sheet, sheet_of


def cue(
    ruling: EpochRuling, on: On, bearer: str, other: str | None = None, damage: int = 0
) -> None:
    if found := _sources(ruling.state.setup.pack, sheet_of(ruling.state, bearer)):
        set_off(ruling, found, on, bearer, other, damage)


def cue_blow(
    ruling: EpochRuling, actor: str, target: str, had: Sheet, damage: int, weapon: str | None
) -> None:
    """The target answers with what it `had` before. Of the weapons, only the one used hits."""
    pack = ruling.state.setup.pack
    set_off(ruling, _sources(pack, had), "hit", target, actor, damage)
    wielded = [
        source
        for source in _sources(pack, sheet_of(ruling.state, actor))
        if source.kind != "items" or source.id == weapon or not pack.items[source.id].weapon
    ]
    set_off(ruling, wielded, "hits", actor, target, damage)


def cue_attack(ruling: EpochRuling, attacker: str, targets: Iterable[str]) -> None:
    pack, sheets = ruling.state.setup.pack, ruling.state.play.game.sheets
    alert_allies(ruling, attacker, targets, lambda bearer: _sources(pack, sheets[bearer]))


def _sources(pack: EpochPack, sheet: Sheet) -> list[Source]:
    return [
        *[Source("features", key) for key in sheet.features if pack.features[key].triggers],
        *[Source("conditions", key) for key in sheet.conditions if pack.conditions[key].triggers],
        *[Source("items", key) for key in sheet.items if pack.items[key].triggers],
    ]
