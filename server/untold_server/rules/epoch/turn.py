"""Turns: one each a Round, one open at a time, claimed in whatever order a side likes."""

from collections.abc import Iterator
from typing import Literal

from untold_protocol.commands import EndTurn
from untold_protocol.epoch import commands
from untold_protocol.epoch.views import Phase
from untold_protocol.views import Refusal
from untold_server.rules.effects.endings import turn_ends
from untold_server.rules.effects.timers import count_down
from untold_server.rules.epoch.action_points import full_ap, turn_is_over
from untold_server.rules.epoch.cues import cue
from untold_server.rules.epoch.guards import mover
from untold_server.rules.epoch.state import (
    UNTOUCHED,
    EpochEvent,
    EpochRuling,
    EpochState,
    Moment,
    Sheet,
    moment_of,
    phase_of,
    sheet_of,
    with_moment,
    with_turn,
    without,
)
from untold_server.rules.epoch.surprise import SurpriseSet
from untold_server.rules.table.guard import with_move_counted
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import insist
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import controllers, on_stage
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell

PHASE_NAMES = {"player": "Player Phase", "gm": "GM Phase"}
Ending = Literal["ended", "passed", "surprised", "forfeited"]
ENDINGS: dict[Ending, str] = {
    "ended": "{}'s Turn ends.",
    "passed": "{} passes.",
    "surprised": "{} loses their Turn to Surprise.",
    "forfeited": "{} forfeits their Turn.",
}
NO_MOMENT = Refusal("not_your_turn", "There are no Turns until the GM begins a Moment.")


class TurnOpened(EpochEvent, frozen=True, tag="turn_opened"):
    character: str

    def evolve(self, state: EpochState) -> EpochState:
        state = with_turn(_released(state, self.character), self.character, opened=True)
        return with_moment(state, up=self.character)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        yield tell(form(f"{after.known_as(self.character)} is up.", self.character, kind="turn"))


class TurnQueued(EpochEvent, frozen=True, tag="turn_queued"):
    character: str
    behind: str

    def evolve(self, state: EpochState) -> EpochState:
        queue = (*moment_of(state).queue, self.character)
        return with_move_counted(with_moment(state, queue=queue), self.character)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        # A queue behind nobody would give away that someone unseen is up.
        text = f"{after.known_as(self.character)} joins the queue."
        yield tell(
            form(text, self.character, self.behind, kind="turn"),
            form(text, self.character, to=controllers(after, self.character), kind="turn"),
        )


class TurnHeld(EpochEvent, frozen=True, tag="turn_held"):
    character: str

    def evolve(self, state: EpochState) -> EpochState:
        return _released(state, self.character)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} holds back for now."
        yield tell(form(text, self.character, kind="turn"))


class TurnEnded(EpochEvent, frozen=True, tag="turn_ended"):
    character: str
    how: Ending = "ended"

    def evolve(self, state: EpochState) -> EpochState:
        state = _released(state, self.character)
        return with_turn(state, self.character, over=True, opened=True, closed=True)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        text = ENDINGS[self.how].format(after.known_as(self.character))
        yield tell(form(text, self.character, kind="turn"))


class TurnReopened(EpochEvent, frozen=True, tag="turn_reopened"):
    character: str
    refilled: bool
    granted: bool

    def evolve(self, state: EpochState) -> EpochState:
        if self.refilled:
            state = with_turn(state, self.character, spent=0, taken=())
        state = with_turn(state, self.character, over=False, granted=self.granted)
        return with_move_counted(state, self.character)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} is given a Turn."
        yield tell(form(text, self.character, kind="turn"))


def _released(state: EpochState, character: str) -> EpochState:
    """The character is neither up nor in the queue."""
    moment = moment_of(state)
    up = None if moment.up == character else moment.up
    return with_move_counted(
        with_moment(state, up=up, queue=without(moment.queue, character)), character
    )


def cannot_stir(state: EpochState, character: Character) -> Refusal | None:
    if character.id not in on_stage(state):
        return Refusal("not_your_turn", f"{character.known_as} is off stage.")
    if sheet_of(state, character.id).down:
        return Refusal("not_your_turn", f"{character.known_as} is Down until healed.")
    return None


def has_no_turn(state: EpochState, character: Character) -> Refusal | None:
    """Why a character has no Turn coming in this Phase."""
    moment, name = state.play.game.moment, character.known_as
    if moment is None:
        return NO_MOMENT
    if stuck := cannot_stir(state, character):
        return stuck
    if character.id in moment.surprised:
        return Refusal("not_your_turn", f"{name} is Surprised, and cannot act this Round.")
    if phase_of(character) != moment.phase and not moment.turn_of(character.id).granted:
        return Refusal("not_your_turn", f"{name} acts in the {PHASE_NAMES[phase_of(character)]}.")
    if turn_is_over(state, character):
        return Refusal("not_your_turn", f"{name} has had this Round's Turn.")
    return None


def not_up(state: EpochState, character: Character) -> Refusal | None:
    moment = state.play.game.moment
    if moment and moment.up == character.id:
        return None
    return has_no_turn(state, character) or Refusal(
        "not_your_turn", f"{character.known_as} can act once their Turn is open."
    )


def has_begun(state: EpochState, character: Character) -> Refusal | None:
    """Holding delays a Turn and never splits one."""
    moment = moment_of(state)
    if moment.up == character.id and moment.turn_of(character.id).taken:
        return Refusal(
            "turn_begun", f"{character.known_as} has spent AP, and must finish the Turn."
        )
    return None


def still_to_act(state: EpochState) -> tuple[str, ...]:
    """All with a Turn open or to come in this Phase. It is `has_no_turn`, without the words."""
    return _to_act(moment_of(state), on_stage(state), state.play.game.sheets)


@reuse
def _to_act(
    moment: Moment, stage: dict[str, Character], sheets: dict[str, Sheet]
) -> tuple[str, ...]:
    due = [
        key
        for key, phase in _phases(stage)
        if not (turn := moment.turns.get(key, UNTOUCHED)).over
        and (phase == moment.phase or turn.granted)
    ]
    return tuple([key for key in due if not (sheets[key].down or key in moment.surprised)])


@reuse
def _phases(stage: dict[str, Character]) -> list[tuple[str, Phase]]:
    return [(key, phase_of(character)) for key, character in stage.items()]


def claim(ruling: EpochRuling, character: str) -> None:
    """The first claim opens its Turn, and later ones queue."""
    if up := moment_of(ruling.state).up:
        ruling.emit(TurnQueued(character, up))
    else:
        open_turn(ruling, character)


def open_turn(ruling: EpochRuling, character: str) -> None:
    _starts(ruling, character)
    ruling.emit(TurnOpened(character))


def close_turn(ruling: EpochRuling, character: str, how: Ending = "ended") -> None:
    let_turn_go_by(ruling, character)
    ruling.emit(TurnEnded(character, how))


def let_turn_go_by(ruling: EpochRuling, character: str) -> None:
    """A Turn that is never opened still starts and ends, so that passing dodges no poison."""
    _starts(ruling, character)
    if not moment_of(ruling.state).turn_of(character).closed:
        turn_ends(ruling, character)
        cue(ruling, "turn_end", character)


def _starts(ruling: EpochRuling, character: str) -> None:
    if not moment_of(ruling.state).turn_of(character).opened:
        count_down(ruling, character)
        cue(ruling, "turn_start", character)


def counts_in_turn(state: EpochState, actor: Character, cost: int) -> bool:
    """A free action outside the actor's own Turn is no part of that Turn."""
    moment = state.play.game.moment
    return moment is not None and (cost > 0 or moment.up == actor.id)


def grant_turn(ruling: EpochRuling, character: Character) -> None:
    """The GM's gift. A Turn that ended with AP to spare carries on, and a spent one is refilled."""
    insist(cannot_stir(ruling.state, character) if ruling.state.play.game.moment else NO_MOMENT)
    state, moment = ruling.state, moment_of(ruling.state)
    if character.id in moment.surprised:
        ruling.emit(SurpriseSet(character.id, on=False))
    full = full_ap(state.setup.pack, sheet_of(state, character.id))
    refilled = moment.turn_of(character.id).spent >= full
    ruling.emit(TurnReopened(character.id, refilled, phase_of(character) != moment.phase))


def require_turn(ruling: EpochRuling, character: Character) -> None:
    if refusal := has_no_turn(ruling.state, character):
        ruling.require(refusal)
        grant_turn(ruling, character)


def take_turn(ruling: EpochRuling, command: commands.TakeTurn) -> None:
    character = mover(ruling, command.character)
    require_turn(ruling, character)
    moment = moment_of(ruling.state)
    if character.id in (moment.up, *moment.queue):
        insist(Refusal("already_claimed", f"{character.known_as} has claimed a Turn already."))
    claim(ruling, character.id)


def hold_turn(ruling: EpochRuling, command: commands.HoldTurn) -> None:
    character = mover(ruling, command.character)
    moment = ruling.state.play.game.moment
    if moment is None or character.id not in moment.queue:
        insist(not_up(ruling.state, character))
    ruling.require(has_begun(ruling.state, character))
    ruling.emit(TurnHeld(character.id))


def pass_turn(ruling: EpochRuling, command: commands.PassTurn) -> None:
    character = mover(ruling, command.character)
    insist(has_no_turn(ruling.state, character))
    ruling.overrule = ruling.sight.gm and character.id in ruling.state.setup.owners
    finish(ruling, character.id)


def end_turn(ruling: EpochRuling, command: EndTurn) -> None:
    character = mover(ruling, command.character)
    insist(has_no_turn(ruling.state, character))
    ruling.require(not_up(ruling.state, character))
    finish(ruling, character.id)


def finish(ruling: EpochRuling, character: str) -> None:
    acted = moment_of(ruling.state).turn_of(character).taken
    close_turn(ruling, character, "ended" if acted else "passed")


DECIDES: Deciders = {
    commands.TakeTurn: take_turn,
    commands.HoldTurn: hold_turn,
    commands.PassTurn: pass_turn,
    EndTurn: end_turn,
}
