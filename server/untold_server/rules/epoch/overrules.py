"""The GM's hand on any number or condition."""

from collections.abc import Iterator

from untold_protocol.epoch import commands
from untold_protocol.feed import Sum
from untold_server.rules.epoch.action_points import ap_left, full_ap, turn_is_over
from untold_server.rules.epoch.conditions import DOWN, HIDDEN, SURPRISED, gain, lose
from untold_server.rules.epoch.guards import overruled
from untold_server.rules.epoch.moment import require_moment, round_length_s
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    moment_of,
    phase_of,
    sheet_of,
    with_moment,
    with_sheet,
    with_turn,
)
from untold_server.rules.epoch.surprise import SurpriseSet
from untold_server.rules.epoch.tracks import set_track
from untold_server.rules.epoch.turn import cannot_stir, grant_turn
from untold_server.rules.epoch.vigor import falling_or_rising, harm, heal
from untold_server.rules.table.clock import in_words
from untold_server.rules.table.concealment import Hid, Revealed
from untold_server.rules.table.dice import read_typed
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell

NUMBERS = {"max_vigor": "full Vigor", "vigor": "Vigor", "ward": "Ward", "aid": "help"}


class SheetEdited(EpochEvent, frozen=True, tag="sheet_edited"):
    character: str
    numbers: dict[str, int]
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}

    def evolve(self, state: EpochState) -> EpochState:
        sheet = sheet_of(state, self.character)
        attributes, skills = sheet.attributes | self.attributes, sheet.skills | self.skills
        return with_sheet(
            state, self.character, attributes=attributes, skills=skills, **self.numbers
        )

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        pack = after.setup.pack
        changes = [
            *(f"{NUMBERS[key]} {value}" for key, value in self.numbers.items()),
            *(f"{pack.attributes[key].name} {value}" for key, value in self.attributes.items()),
            *(f"{pack.skills[key].name} {value}" for key, value in self.skills.items()),
        ]
        yield _privately(after, self.character, ", ".join(changes))
        yield from falling_or_rising(before, after, self.character)


class ApSet(EpochEvent, frozen=True, tag="ap_set"):
    character: str
    ap: int
    spent: int

    def evolve(self, state: EpochState) -> EpochState:
        return with_turn(state, self.character, spent=self.spent)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        yield _privately(after, self.character, f"{self.ap} AP")


class MomentEdited(EpochEvent, frozen=True, tag="moment_edited"):
    difficulty: int
    round_s: int

    def evolve(self, state: EpochState) -> EpochState:
        return with_moment(state, difficulty=self.difficulty, round_s=self.round_s)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        if self.difficulty != moment_of(before).difficulty:
            yield tell(form(f"The Difficulty is now {self.difficulty}."))
        if self.round_s != moment_of(before).round_s:
            yield tell(form(f"A Round now takes {in_words(self.round_s)}."))


def _privately(state: EpochState, character: str, numbers: str) -> Item:
    """A character's numbers are for those who control it."""
    text = f"{state.known_as(character)} now has {numbers}."
    return tell(form(text, character, to=controllers(state, character)))


def edit_sheet(ruling: EpochRuling, command: commands.EditSheet) -> None:
    pack = ruling.state.setup.pack
    if command.attributes.keys() - pack.attributes.keys():
        raise not_found("attribute")
    if command.skills.keys() - pack.skills.keys():
        raise not_found("skill")
    character = overruled(ruling, command.character)
    sheet = sheet_of(ruling.state, character.id)
    most = command.max_vigor or sheet.max_vigor
    if command.vigor is not None and command.vigor > most:
        raise Refused("too_much", f"Full Vigor is {most}. Raise that to go higher.")
    had = {key: getattr(sheet, key) for key in NUMBERS}
    given = {key: value for key in NUMBERS if (value := getattr(command, key)) is not None}
    edit = SheetEdited(
        character.id,
        _changes(had, {"vigor": min(sheet.vigor, most)} | given),
        _changes(sheet.attributes, command.attributes),
        _changes(sheet.skills, command.skills),
    )
    if edit.numbers or edit.attributes or edit.skills:
        ruling.emit(edit)
    if command.ap is not None and command.ap != ap_left(ruling.state, character):
        _set_ap(ruling, character, command.ap)


def _changes(had: dict[str, int], given: dict[str, int]) -> dict[str, int]:
    return {key: value for key, value in given.items() if value != had.get(key, 0)}


def _set_ap(ruling: EpochRuling, character: Character, ap: int) -> None:
    state, moment = ruling.state, ruling.state.play.game.moment
    sheet = sheet_of(state, character.id)
    if (
        not moment
        or sheet.down
        or character.id in moment.surprised
        or turn_is_over(state, character)
    ):
        raise Refused(
            "not_your_turn", f"{character.known_as} needs a Turn to hold AP. Give one first."
        )
    ruling.emit(ApSet(character.id, ap, full_ap(state.setup.pack, sheet) - ap))


def edit_moment(ruling: EpochRuling, command: commands.EditMoment) -> None:
    moment = require_moment(ruling)
    ruling.overrule = True
    asked = {
        "progress": (command.progress, command.progress_goal),
        "peril": (command.peril, command.peril_goal),
    }
    if not moment.tracks and any(pair != (None, None) for pair in asked.values()):
        raise Refused("wrong_moment", "Combat has no Progress or Peril.")
    for name, track in moment.tracks.items():
        value, goal = asked[name]
        set_track(ruling, name, track.value if value is None else value, goal or track.goal)
    edit = MomentEdited(
        moment.difficulty if command.difficulty is None else command.difficulty,
        round_length_s(moment.kind, command.round_s, moment.round_s),
    )
    if edit != MomentEdited(moment.difficulty, moment.round_s):
        ruling.emit(edit)


def deal_damage(ruling: EpochRuling, command: commands.DealDamage) -> None:
    character = overruled(ruling, command.character)
    harm(ruling, character.id, _amount(ruling, "Damage", command.amount), kind=command.kind)


def give_healing(ruling: EpochRuling, command: commands.GiveHealing) -> None:
    character = overruled(ruling, command.character)
    heal(ruling, character.id, _amount(ruling, "Healing", command.amount))


def _amount(ruling: EpochRuling, label: str, amount: int | str) -> Sum:
    read_typed(str(amount), "amount")
    return ruling.dice.roll(label, str(amount))


def set_condition(ruling: EpochRuling, command: commands.SetCondition) -> None:
    condition, on, moment = command.condition, command.on, ruling.state.play.game.moment
    if condition not in (*ruling.state.setup.pack.conditions, SURPRISED.id, HIDDEN.id, DOWN.id):
        raise not_found("condition")
    character = overruled(ruling, command.character)
    if condition == SURPRISED.id:
        _set_surprised(ruling, character, on)
    elif condition == HIDDEN.id:
        if on != character.hidden:
            ruling.emit(Hid(character.id) if on else Revealed(character.id))
    elif condition == DOWN.id:
        if on != sheet_of(ruling.state, character.id).down:
            ruling.emit(SheetEdited(character.id, {"vigor": 0 if on else 1}))
    elif on:
        gain(ruling, character.id, condition, moment.phase if moment else None)
    else:
        lose(ruling, character.id, condition)


def _set_surprised(ruling: EpochRuling, character: Character, on: bool) -> None:
    """Lifting it while the Phase lasts gives back the Turn that it cost."""
    moment = ruling.state.play.game.moment
    if moment is None:
        raise Refused("no_moment", "Surprise belongs to a Moment. Mark it as one begins.")
    if on == (character.id in moment.surprised):
        return
    ruling.emit(SurpriseSet(character.id, on))
    lost = phase_of(character) == moment.phase and not moment.turn_of(character.id).taken
    if not on and lost and not cannot_stir(ruling.state, character):
        grant_turn(ruling, character)


DECIDES: Deciders = {
    commands.EditSheet: edit_sheet,
    commands.EditMoment: edit_moment,
    commands.DealDamage: deal_damage,
    commands.GiveHealing: give_healing,
    commands.SetCondition: set_condition,
}
