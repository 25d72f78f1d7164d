"""The pack's conditions, and when they end. Surprised, Hidden and Down have rules of their own."""

from collections.abc import Iterator

from untold_protocol.epoch.views import Described, Phase
from untold_server.rules.effects.timers import prolong, set_timer, timed
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    Until,
    sheet_of,
    with_sheet,
)
from untold_server.rules.table.item import Item
from untold_server.rules.table.openness import wound_signs
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.telling import form, tell

SURPRISED = Described("surprised", "Surprised", "Loses this Round's Turn, though talk is free.")
HIDDEN = Described("hidden", "Hidden", "Unseen by enemies who have not Detected it.")
DOWN = Described("down", "Down", "At 0 Vigor, with no Turn until healed.")


class ConditionGained(EpochEvent, frozen=True, tag="condition_gained"):
    character: str
    condition: str
    until: Until

    def evolve(self, state: EpochState) -> EpochState:
        held = sheet_of(state, self.character).conditions
        state = state.unveiling(self.character, self.condition)
        return with_sheet(state, self.character, conditions=held | {self.condition: self.until})

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        name = after.setup.pack.conditions[self.condition].name
        yield tell(form(f"{after.known_as(self.character)} is {name}.", self.character))


class ConditionEnded(EpochEvent, frozen=True, tag="condition_ended"):
    character: str
    condition: str

    def evolve(self, state: EpochState) -> EpochState:
        held = sheet_of(state, self.character).conditions
        rest = {key: until for key, until in held.items() if key != self.condition}
        return with_sheet(state, self.character, conditions=rest)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        name = after.setup.pack.conditions[self.condition].name
        bearer = self.character
        to = controllers(after, bearer) if after.veils(bearer, self.condition) else None
        yield tell(form(f"{after.known_as(bearer)} is no longer {name}.", bearer, to=to))


def known_by(state: EpochState, character: str) -> tuple[str, ...]:
    sheet = sheet_of(state, character)
    return (*sheet.conditions, *wound_signs(sheet.max_vigor - sheet.vigor))


def gain(
    ruling: EpochRuling,
    character: str,
    condition: str,
    caused_in: Phase | None,
    rounds: int | None = None,
) -> None:
    """A short condition lasts until the next Phase of the side that caused it."""
    lasts = ruling.state.setup.pack.conditions[condition].lasts
    until: Until = "moment"
    if rounds or lasts == "until_removed":
        until = "removed"
    elif lasts == "phase" and caused_in:
        until = caused_in
    ruling.emit(ConditionGained(character, condition, until))
    prolong(ruling, character, condition, rounds)


def lose(ruling: EpochRuling, character: str, condition: str) -> None:
    if condition in sheet_of(ruling.state, character).conditions:
        ruling.emit(ConditionEnded(character, condition))


def expire(ruling: EpochRuling, *reached: Until) -> None:
    for character, sheet in ruling.state.play.game.sheets.items():
        for condition, until in sheet.conditions.items():
            if until in reached:
                ruling.emit(ConditionEnded(character, condition))


def run_out(ruling: EpochRuling, round_over: bool = False) -> None:
    """A timed condition ends with the last of its Turns."""
    game = ruling.state.play.game
    for character, condition, turns in timed(ruling.state):
        over = round_over or game.moment is None or game.moment.turn_of(character).over
        if over and not turns:
            lose(ruling, character, condition)
        if condition not in sheet_of(ruling.state, character).conditions:
            set_timer(ruling, character, condition, None)


def shake_off_by_moving(ruling: EpochRuling, character: str) -> None:
    for condition, until in sheet_of(ruling.state, character).conditions.items():
        if ruling.state.setup.pack.conditions[condition].ends_on_move and until != "aura":
            ruling.emit(ConditionEnded(character, condition))
