"""What a rehearsal shows: where an area would fall, or what a new entry would do."""

from untold_protocol.base import Record
from untold_protocol.commands import Command, SaveContent
from untold_protocol.epoch.commands import Act
from untold_protocol.epoch.heroes import BuildHero, SpendAdvances
from untold_server.rules.effects.forecasts import entry_forecast
from untold_server.rules.epoch.aiming import preview
from untold_server.rules.epoch.heroes import hero_forecast
from untold_server.rules.epoch.state import EpochState
from untold_server.rules.epoch.words import says
from untold_server.rules.table.sight import Sight


def forecast(state: EpochState, sight: Sight, command: Command) -> Record | None:
    if isinstance(command, BuildHero | SpendAdvances):
        return hero_forecast(state, sight, command)
    if isinstance(command, Act):
        return preview(state, sight, command)
    if isinstance(command, SaveContent):
        return entry_forecast(state, sight, command, says)
    return None
