"""A Trial that the GM calls for. It waits on the character's sheet until it is rolled."""

from collections.abc import Iterator

from untold_protocol.epoch import commands
from untold_protocol.feed import Sum
from untold_server.rules.epoch.guards import call_basis, phase_basis
from untold_server.rules.epoch.state import (
    Call,
    EpochEvent,
    EpochRuling,
    EpochState,
    sheet_of,
    with_sheet,
)
from untold_server.rules.epoch.trial import difficulty, roll_trial, succeeds, trial_name
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.telling import form, tell


class TrialCalled(EpochEvent, frozen=True, tag="trial_called"):
    character: str
    call: Call

    def evolve(self, state: EpochState) -> EpochState:
        return with_sheet(state, self.character, call=self.call)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        call, who = self.call, after.known_as(self.character)
        trial = trial_name(after.setup.pack, call.skill, call.attribute)
        text = f"The GM asks {who} for a Trial: {trial} against {call.difficulty}."
        yield tell(form(text, self.character))


class TrialAnswered(EpochEvent, frozen=True, tag="trial_answered"):
    character: str
    rolled: Sum | None = None
    """Nothing, when the GM takes the call back."""
    success: bool = False

    def evolve(self, state: EpochState) -> EpochState:
        return with_sheet(state, self.character, call=None)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        who, rolled = after.known_as(self.character), self.rolled
        if rolled is None:
            yield tell(form(f"{who} need not roll after all.", self.character))
        else:
            outcome = "a success" if self.success else "a failure"
            text = f"{who} rolls {rolled.label}: {rolled.total}, {outcome}."
            yield tell(form(text, self.character, sums=(rolled,), total=rolled.total))


def call_trial(ruling: EpochRuling, command: commands.CallTrial) -> None:
    called = [ruling.seen(character) for character in dict.fromkeys(command.characters)]
    _check_trial(ruling.state, command.skill, command.attribute)
    ruling.fresh(phase_basis(ruling.state))
    ruling.overrule = True
    for character in called:
        call_for(ruling, character.id, command.skill, command.attribute, command.difficulty)


def call_for(
    ruling: EpochRuling, character: str, skill: str, attribute: str, against: int | None
) -> None:
    _check_trial(ruling.state, skill, attribute)
    target = difficulty(ruling.state) if against is None else against
    call = Call(ruling.chance.new_id(character), skill, attribute, target)
    ruling.emit(TrialCalled(character, call))


def _check_trial(state: EpochState, skill: str, attribute: str) -> None:
    if skill not in state.setup.pack.skills:
        raise not_found("skill")
    if attribute not in state.setup.pack.attributes:
        raise not_found("attribute")


def answer_call(ruling: EpochRuling, command: commands.RollTrial) -> None:
    call = _open_call(ruling, command.character)
    rolled = roll_trial(ruling, command.character, call.skill, call.attribute)
    success = succeeds(ruling.state, rolled.total, call.difficulty)
    ruling.joins_step = _made_in_latest_step(ruling.state, command.character, call)
    ruling.emit(TrialAnswered(command.character, rolled, success))


def cancel_call(ruling: EpochRuling, command: commands.CancelTrial) -> None:
    _open_call(ruling, command.character)
    ruling.emit(TrialAnswered(command.character))


def _open_call(ruling: EpochRuling, character: str) -> Call:
    called = ruling.controlled(character)
    ruling.fresh(call_basis(ruling.state, character))
    call = sheet_of(ruling.state, character).call
    if call is None:
        raise Refused("no_trial", f"The GM has not asked {called.known_as} for a Trial.")
    return call


def _made_in_latest_step(state: EpochState, character: str, call: Call) -> bool:
    """If play has gone on since the call, its answer is a step of its own to undo."""
    steps = state.history.undo
    earlier = steps[-1].play.game.sheets.get(character) if steps else None
    return earlier is not None and earlier.call != call


DECIDES: Deciders = {
    commands.CallTrial: call_trial,
    commands.RollTrial: answer_call,
    commands.CancelTrial: cancel_call,
}
