"""A character's sheet: where it comes from, and the numbers that follow from it."""

from collections.abc import Iterable

from untold_protocol.epoch.pack import EpochPack, Trait
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    Sheet,
    with_epoch,
    with_moment,
    without,
)
from untold_server.rules.table.reuse import canonical, reuse


class SheetMade(EpochEvent, frozen=True, tag="sheet_made"):
    character: str
    sheet: Sheet

    def evolve(self, state: EpochState) -> EpochState:
        return with_epoch(state, sheets=state.play.game.sheets | {self.character: self.sheet})


class SheetDropped(EpochEvent, frozen=True, tag="sheet_dropped"):
    character: str

    def evolve(self, state: EpochState) -> EpochState:
        game, gone = state.play.game, self.character
        for other in state.play.characters.values():
            if gone in other.detected_by:
                state = state.with_character(other.id, detected_by=without(other.detected_by, gone))
        if moment := game.moment:
            state = with_moment(
                state,
                queue=without(moment.queue, gone),
                surprised=without(moment.surprised, gone),
            )
        return with_epoch(
            state,
            sheets={key: sheet for key, sheet in game.sheets.items() if key != gone},
            looked=without(game.looked, gone),
        )


def make_sheet(ruling: EpochRuling, character: str) -> None:
    """The numbers are copied, so an edited template changes only later characters."""
    template = ruling.state.setup.pack.templates[ruling.state.play.characters[character].template]
    sheet = Sheet(
        ward=template.ward,
        vigor=template.vigor,
        max_vigor=template.vigor,
        attributes=template.attributes,
        skills=template.skills,
        items=template.items,
        features=tuple(dict.fromkeys(template.features)),
        actions=tuple(dict.fromkeys(template.actions)),
    )
    ruling.emit(SheetMade(character, sheet))


def kit(sheet: Sheet) -> Sheet:
    """The lasting part of a sheet. It stays the same object through wounds and conditions."""
    return _kit(sheet.attributes, sheet.skills, sheet.items, sheet.features, sheet.actions)


@reuse
def _kit(
    attributes: dict[str, int],
    skills: dict[str, int],
    items: dict[str, int],
    features: tuple[str, ...],
    actions: tuple[str, ...],
) -> Sheet:
    found = Sheet(0, 0, 0, attributes, skills, items, features, actions)
    # Eight bandits have one kit, and so share all that is worked out from it.
    return canonical(found, known_by=repr(found))


def traits(pack: EpochPack, sheet: Sheet) -> list[Trait]:
    """They are held by name, so an edit reaches all who have them. A second copy adds nothing."""
    return traits_named(pack, sheet.features, sheet.conditions, sheet.items)


def traits_named(
    pack: EpochPack, features: Iterable[str], conditions: Iterable[str], items: Iterable[str]
) -> list[Trait]:
    return [
        *[pack.features[key] for key in features],
        *[pack.conditions[key] for key in conditions],
        *[pack.items[key] for key in items],
    ]


def ward(pack: EpochPack, sheet: Sheet, ranged: bool = False) -> int:
    """The target of every Trial against a character."""
    return sheet.ward + sum(t.ward + (t.ranged_ward if ranged else 0) for t in traits(pack, sheet))


def special_actions(pack: EpochPack, sheet: Sheet) -> list[str]:
    granted = [action for feature in sheet.features for action in pack.features[feature].actions]
    granted += [action for item in sheet.items for action in pack.items[item].actions]
    return list(dict.fromkeys([*sheet.actions, *granted]))
