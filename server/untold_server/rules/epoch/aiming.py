"""Aiming an action that has an area."""

from untold_protocol.effects import Area
from untold_protocol.epoch import commands
from untold_protocol.rehearsal import AreaForecast
from untold_server.rules.effects.areas import Aim, aimed
from untold_server.rules.effects.forecasts import area_forecast
from untold_server.rules.epoch.action_variants import known_actions, variants_of
from untold_server.rules.epoch.state import EpochRuling, EpochState, sheet_of
from untold_server.rules.epoch.variant import Variant
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import Character


def caught(
    ruling: EpochRuling, actor: Character, variant: Variant, area: Area, command: commands.Act
) -> tuple[Character, ...]:
    """Harm passes over those who are Down."""
    found = aimed(ruling, actor, area, variant.range_ft, _aim(command), variant.label)
    return tuple(c for c in found if not (variant.hostile and sheet_of(ruling.state, c.id).down))


def preview(state: EpochState, sight: Sight, command: commands.Act) -> AreaForecast | None:
    if command.character not in sight.controlled:
        return None
    actor = state.play.characters[command.character]
    if command.action not in known_actions(state, actor):
        return None
    variants = variants_of(state, actor, command.action)
    variant = next((each for each in variants if each.choice == command.choice), variants[0])
    area = variant.action.area
    if area is None:
        return None
    return area_forecast(state, sight, actor, area, variant.range_ft, _aim(command))


def _aim(command: commands.Act) -> Aim:
    return Aim(command.to, command.target, command.targets)
