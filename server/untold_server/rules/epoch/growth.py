"""How a hero changes between adventures: advances, what they buy, and a story."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from untold_protocol.epoch.heroes import Gains, GrowthView
from untold_protocol.epoch.pack import EpochPack
from untold_server.rules.epoch.hero_prices import (
    in_words,
)
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochState,
    Growth,
    Sheet,
    sheet_of,
    with_epoch,
    with_sheet,
)
from untold_server.rules.table.item import Item
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.telling import form, tell


class AdvancesAwarded(EpochEvent, frozen=True, tag="advances_awarded"):
    character: str
    advances: int
    """How many it now has."""

    def evolve(self, state: EpochState) -> EpochState:
        return _with_growth(state, self.character, advances=self.advances)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        change = self.advances - growth_of(before, self.character).advances
        count = f"{abs(change)} advance{'s' * (abs(change) > 1)}"
        hero = after.play.characters[self.character]
        text = f"{hero.known_as} {'earns' if change > 0 else 'loses'} {count}."
        to = None if hero.side == "party" else controllers(after, hero.id)
        yield tell(form(text, hero.id, to=to))


class AdvancesProposed(EpochEvent, frozen=True, tag="advances_proposed"):
    character: str
    wish: Gains | None
    """None when the GM turns it down."""

    def evolve(self, state: EpochState) -> EpochState:
        return _with_growth(state, self.character, wish=self.wish)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        name = after.known_as(self.character)
        text = f"The GM turns down {name}'s choices. The advances stay unspent."
        if self.wish:
            text = f"{name} asks the GM for {in_words(after.setup.pack, self.wish)}."
        yield tell(form(text, self.character, to=controllers(after, self.character)))


class AdvancesSpent(EpochEvent, frozen=True, tag="advances_spent"):
    character: str
    gains: Gains
    advances: int
    """How many are left."""

    def evolve(self, state: EpochState) -> EpochState:
        sheets = state.play.game.sheets
        changed = {self.character: grown(sheets[self.character], self.gains)}
        state = with_epoch(state, sheets=sheets | changed)
        return _with_growth(state, self.character, advances=self.advances, wish=None)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} grows: {in_words(after.setup.pack, self.gains)}."
        yield tell(form(text, self.character, to=controllers(after, self.character)))


class StoryTold(EpochEvent, frozen=True, tag="story_told"):
    character: str
    story: str

    def evolve(self, state: EpochState) -> EpochState:
        return _with_growth(state, self.character, story=self.story)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        text = f"{after.known_as(self.character)}'s story is rewritten."
        yield tell(form(text, self.character, to=controllers(after, self.character)))


def growth_view(pack: EpochPack, growth: Growth | None) -> GrowthView | None:
    if growth is None:
        return None
    wished = in_words(pack, growth.wish) if growth.wish else None
    return GrowthView(growth.story, growth.advances, growth.wish, wished)


def grown(sheet: Sheet, gains: Gains) -> Sheet:
    """Wounds stay as deep as they were, and one who is Down stays so."""
    return replace(
        sheet,
        attributes=_added(sheet.attributes, gains.attributes),
        skills=_added(sheet.skills, gains.skills),
        ward=sheet.ward + gains.ward,
        max_vigor=sheet.max_vigor + gains.vigor,
        vigor=sheet.vigor and sheet.vigor + gains.vigor,
        items=_added(sheet.items, gains.items),
        features=tuple(dict.fromkeys(sheet.features + gains.features)),
    )


def _added(had: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    return had | {key: had.get(key, 0) + n for key, n in more.items()}


def growth_of(state: EpochState, character: str) -> Growth:
    return sheet_of(state, character).growth or Growth()


def _with_growth(state: EpochState, character: str, **changes: Any) -> EpochState:
    return with_sheet(state, character, growth=replace(growth_of(state, character), **changes))
