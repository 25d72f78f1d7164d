"""A Trial: dice, an attribute and a skill, against a number."""

from collections.abc import Iterator

from untold_protocol.epoch.pack import EpochPack, EpochScene
from untold_protocol.feed import Part, Sum
from untold_server.rules.epoch.sheet import traits
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    Sheet,
    sheet_of,
    with_sheet,
)
from untold_server.rules.table.item import Item
from untold_server.rules.table.rolls import Roll
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.telling import form, tell

NORMAL_DIFFICULTY = 12


class Aided(EpochEvent, frozen=True, tag="aided"):
    character: str
    bonus: int
    by: str

    def evolve(self, state: EpochState) -> EpochState:
        return with_sheet(state, self.character, aid=self.bonus)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        aided = self.character
        text = f"{after.known_as(aided)} has +{self.bonus} on their next Trial."
        yield tell(form(text, self.by, aided), form(text, aided, to=controllers(after, aided)))


class AidEnded(EpochEvent, frozen=True, tag="aid_ended"):
    character: str

    def evolve(self, state: EpochState) -> EpochState:
        return with_sheet(state, self.character, aid=0)


def aid(ruling: EpochRuling, character: str, bonus: int, by: str) -> None:
    """Help does not stack: the better of the two stands."""
    ruling.emit(Aided(character, max(bonus, sheet_of(ruling.state, character).aid), by))


def end_aid(ruling: EpochRuling, character: str) -> None:
    if sheet_of(ruling.state, character).aid:
        ruling.emit(AidEnded(character))


def trial_name(pack: EpochPack, skill: str, attribute: str | None) -> str:
    """As in "Awareness (Intellect)"."""
    name = pack.skills[skill].name
    return f"{name} ({pack.attributes[attribute].name})" if attribute else name


def attribute_part(pack: EpochPack, sheet: Sheet, attribute: str | None) -> list[Part]:
    if attribute is None:
        return []
    return [Part(pack.attributes[attribute].name, sheet.attributes.get(attribute, 0))]


def trial_bonuses(pack: EpochPack, sheet: Sheet, skill: str, attribute: str | None) -> list[Part]:
    return [
        *attribute_part(pack, sheet, attribute),
        Part(pack.skills[skill].name, sheet.skills.get(skill, 0)),
        *(Part(trait.name, trait.trials) for trait in traits(pack, sheet)),
        Part("Help", sheet.aid),
    ]


def passing_bonus(pack: EpochPack, sheet: Sheet) -> int:
    """The part of every Trial's bonus that comes and goes."""
    return sheet.aid + sum(pack.conditions[key].trials for key in sheet.conditions)


def trial_roll(
    state: EpochState, character: str, skill: str, attribute: str | None, *more: Part
) -> Roll:
    """No face is special."""
    pack, sheet = state.setup.pack, sheet_of(state, character)
    bonuses = (*trial_bonuses(pack, sheet, skill, attribute), *more)
    return Roll(trial_name(pack, skill, attribute), pack.skills[skill].dice, bonuses, character)


def roll_trial(ruling: EpochRuling, character: str, skill: str, attribute: str | None) -> Sum:
    """Any help that the character had is spent."""
    rolled = trial_roll(ruling.state, character, skill, attribute).rolled(ruling.dice)
    end_aid(ruling, character)
    return rolled


def least_to_succeed(state: EpochState, target: int) -> int:
    return target if state.setup.house_rules.meeting_succeeds else target + 1


def succeeds(state: EpochState, total: int, target: int) -> bool:
    return total >= least_to_succeed(state, target)


def staged_scene(state: EpochState) -> EpochScene | None:
    return state.setup.pack.scenes.get(state.play.scene or "")


def difficulty(state: EpochState) -> int:
    """The Moment's, or outside one the scene's."""
    if moment := state.play.game.moment:
        return moment.difficulty
    return scene_difficulty(staged_scene(state))


def scene_difficulty(scene: EpochScene | None) -> int:
    return NORMAL_DIFFICULTY if scene is None or scene.difficulty is None else scene.difficulty
