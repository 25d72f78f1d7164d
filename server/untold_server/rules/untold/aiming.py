"""Aiming a card that has an area."""

from untold_protocol.effects import Area
from untold_protocol.rehearsal import AreaForecast
from untold_protocol.untold import commands
from untold_server.rules.effects.areas import Aim, aimed
from untold_server.rules.effects.forecasts import area_forecast
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import Character
from untold_server.rules.untold.cards import RANGE_FT, is_attack, power_name
from untold_server.rules.untold.healing import already_tended
from untold_server.rules.untold.secrecy import known_cards
from untold_server.rules.untold.state import Ruling, State, sheet_of


def caught(
    ruling: Ruling, user: Character, area: Area, command: commands.PlayCard
) -> tuple[str, ...]:
    """It passes over the dead, an attack over all the fallen, and healing over those who had it."""
    state, card = ruling.state, ruling.state.setup.pack.cards[command.card]
    spared = ("dead", "knocked_out") if is_attack(state.setup.pack, card) else ("dead",)
    return tuple(
        other.id
        for other in aimed(
            ruling, user, area, RANGE_FT.get(card.range), _aim(command), power_name(card)
        )
        if sheet_of(state, other.id).fate not in spared
        and not already_tended(state, user.id, command.card, other.id)
    )


def preview(state: State, sight: Sight, command: commands.PlayCard) -> AreaForecast | None:
    card = known_cards(state, sight).get(command.card)
    if card is None or card.area is None or command.character not in sight.controlled:
        return None
    user = state.play.characters[command.character]
    return area_forecast(state, sight, user, card.area, RANGE_FT.get(card.range), _aim(command))


def _aim(command: commands.PlayCard) -> Aim:
    return Aim(command.to, command.target, command.targets)
