"""The conditions that auras give come and go as characters move."""

from untold_protocol.epoch.pack import EpochPack, Trait
from untold_server.rules.effects.auras import Held, Shining, within_auras
from untold_server.rules.epoch.conditions import ConditionEnded, ConditionGained
from untold_server.rules.epoch.state import EpochRuling, Sheet
from untold_server.rules.table.reuse import reuse


def follow_auras(ruling: EpochRuling) -> None:
    sheets = ruling.state.play.game.sheets
    shining, held = _shining(sheets, ruling.state.setup.pack), _held(sheets)
    due = within_auras(ruling.state, shining) if shining else {}
    for character, condition in held:
        if (character, condition) not in due:
            ruling.emit(ConditionEnded(character, condition))
    for character, condition in due:
        if condition not in sheets[character].conditions:
            ruling.emit(ConditionGained(character, condition, "aura"))


@reuse
def _shining(sheets: dict[str, Sheet], pack: EpochPack) -> tuple[Shining, ...]:
    return tuple(
        [
            (character, trait.aura, trait.aura.condition)
            for character, sheet in sheets.items()
            for trait in _radiant(sheet, pack)
            if trait.aura
        ]
    )


@reuse
def _radiant(sheet: Sheet, pack: EpochPack) -> list[Trait]:
    """The Down have no aura, and what one aura gives spreads no other."""
    own: list[Trait] = [
        *(pack.features[key] for key in sheet.features),
        *(pack.items[key] for key in sheet.items),
        *(pack.conditions[key] for key, until in sheet.conditions.items() if until != "aura"),
    ]
    return [] if sheet.down else [trait for trait in own if trait.aura]


@reuse
def _held(sheets: dict[str, Sheet]) -> list[Held]:
    return [
        (character, condition)
        for character, sheet in sheets.items()
        for condition, until in sheet.conditions.items()
        if until == "aura"
    ]
