"""What a rehearsal shows: an area, a new card, or what a deck would come to."""

from untold_protocol.base import Record
from untold_protocol.commands import Command, SaveContent
from untold_protocol.untold.commands import BuildCharacter, PlayCard, ReworkDeck
from untold_protocol.untold.pack import UntoldPack
from untold_protocol.untold.views import DeckForecast
from untold_server.rules.effects.forecasts import entry_forecast
from untold_server.rules.table.sight import Sight
from untold_server.rules.untold.aiming import preview
from untold_server.rules.untold.cards import cost_up
from untold_server.rules.untold.deck_rules import paid_for
from untold_server.rules.untold.secrecy import known_cards
from untold_server.rules.untold.state import State, sheet_of
from untold_server.rules.untold.words import says


def forecast(state: State, sight: Sight, command: Command) -> Record | None:
    if isinstance(command, PlayCard):
        return preview(state, sight, command)
    if isinstance(command, SaveContent):
        return entry_forecast(state, sight, command, says)
    if not isinstance(command, BuildCharacter | ReworkDeck):
        return None
    if not known_cards(state, sight).keys() >= set(command.cards):
        return None
    if isinstance(command, BuildCharacter):
        total_up = command.up or state.setup.house_rules.budget_up
        return _forecast(state.setup.pack, command.cards, total_up, damage=0)
    if command.character not in sight.controlled:
        return None
    sheet = sheet_of(state, command.character)
    return _forecast(state.setup.pack, command.cards, sheet.total_up, sheet.damage)


def _forecast(pack: UntoldPack, cards: tuple[str, ...], total_up: int, damage: int) -> DeckForecast:
    deck_up, up = cost_up(pack, paid_for(pack, cards)), total_up - damage
    warnings = []
    if up < deck_up <= total_up:
        warnings.append(f"Damage leaves {up} UP, so {deck_up - up} must be Downgraded at once.")
    if (room_up := total_up - deck_up) >= 0:
        warnings += [
            f"{card.name} can never be played: it needs {card.up} UP, "
            f"and the Buffer is at most {room_up}."
            for card in (pack.cards[key] for key in cards)
            if card.hot and card.up > room_up
        ]
    return DeckForecast(
        deck_up=deck_up, total_up=total_up, buffer=max(0, up - deck_up), warnings=tuple(warnings)
    )
