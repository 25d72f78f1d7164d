"""Moments: how one begins, and how it ends."""

from collections.abc import Iterator

from untold_protocol.epoch import commands
from untold_protocol.epoch.effects import MomentKind
from untold_protocol.epoch.pack import EpochScene
from untold_protocol.epoch.views import Proposal, Track
from untold_protocol.feed import Mark, Outcome
from untold_protocol.views import Refusal
from untold_server.rules.effects.endings import encounter_begins, encounter_ends
from untold_server.rules.epoch.conditions import expire
from untold_server.rules.epoch.guards import phase_basis
from untold_server.rules.epoch.interruption import call_off
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    Moment,
    TrackName,
    moment_of,
    sheet_of,
    with_epoch,
)
from untold_server.rules.epoch.surprise import SurpriseSet, surprise_check
from untold_server.rules.epoch.trial import end_aid, scene_difficulty, staged_scene
from untold_server.rules.table.item import Item
from untold_server.rules.table.outcome import ending, last_side_standing
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.telling import form, tell

FIRST_ROUND_S: dict[MomentKind, int] = {"combat": 15, "exploration": 600, "social": 60}
USUAL_GOAL = 8


class MomentBegan(EpochEvent, frozen=True, tag="moment_began"):
    id: str
    kind: MomentKind
    round_s: int
    difficulty: int
    goals: dict[TrackName, int]

    def evolve(self, state: EpochState) -> EpochState:
        moment = Moment(
            id=self.id,
            kind=self.kind,
            round_s=self.round_s,
            difficulty=self.difficulty,
            tracks={name: Track(0, goal) for name, goal in self.goals.items()},
        )
        return with_epoch(state, moment=moment)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        title = moment_name(self.kind)
        yield tell(form(f"The {title} begins.", kind="turn", mark=Mark("encounter", title)))
        text = "Round 1 begins with the Player Phase."
        yield tell(form(text, kind="turn", mark=Mark("round", "Round 1")))


class MomentEnded(EpochEvent, frozen=True, tag="moment_ended"):
    outcome: Outcome | None = None
    summary: str | None = None

    def evolve(self, state: EpochState) -> EpochState:
        moment = moment_of(state)
        lengths = state.play.game.last_round_s | {moment.kind: moment.round_s}
        return with_epoch(
            state, moment=None, last_moment=moment.id, last_round_s=lengths, looked=()
        )

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        yield ending(f"The {moment_name(moment_of(before).kind)} ends", self.outcome, self.summary)


def moment_name(kind: MomentKind) -> str:
    return f"{kind.title()} Moment"


def round_length_s(kind: MomentKind, given: int | None, last: int) -> int:
    """Combat keeps its own time. Elsewhere the GM sets it, or it stays as it was."""
    if kind == "combat":
        return FIRST_ROUND_S[kind]
    return last if given is None else given


def propose(kind: MomentKind, scene: EpochScene | None, lengths: dict[MomentKind, int]) -> Proposal:
    """A scene's Difficulty always holds, and its other numbers in the Moment that it is for."""
    meant = scene if scene and scene.moment == kind else EpochScene(name="")
    return Proposal(
        round_s=round_length_s(kind, meant.round_s, lengths.get(kind, FIRST_ROUND_S[kind])),
        difficulty=scene_difficulty(scene),
        progress_goal=meant.progress or USUAL_GOAL,
        peril_goal=meant.peril or USUAL_GOAL,
    )


def already_in(state: EpochState, kind: MomentKind) -> Refusal | None:
    if state.play.game.occasion == kind:
        return Refusal("in_moment", f"The {moment_name(kind)} is already under way.")
    return None


def begin_moment(ruling: EpochRuling, command: commands.BeginMoment) -> None:
    """A change of kind is a new Moment, at Round 1 and with its own Surprise check."""
    kind, marked = command.kind, command.surprised
    for character in marked or ():
        ruling.seen(character)
    ruling.fresh(phase_basis(ruling.state))
    ruling.require(already_in(ruling.state, kind))
    if ruling.state.play.game.moment:
        _close(ruling)
    usual = propose(kind, staged_scene(ruling.state), ruling.state.play.game.last_round_s)
    goals: dict[TrackName, int] = {
        "progress": command.progress_goal or usual.progress_goal,
        "peril": command.peril_goal or usual.peril_goal,
    }
    began = MomentBegan(
        id=ruling.chance.new_id("moment"),
        kind=kind,
        round_s=round_length_s(kind, command.round_s, usual.round_s),
        difficulty=usual.difficulty if command.difficulty is None else command.difficulty,
        goals={} if kind == "combat" else goals,
    )
    ruling.emit(began)
    encounter_begins(ruling)
    surprised = surprise_check(ruling.state) if marked is None else marked
    for character in on_stage(ruling.state):
        if character in surprised:
            ruling.emit(SurpriseSet(character, on=True))


def require_moment(ruling: EpochRuling) -> Moment:
    ruling.fresh(phase_basis(ruling.state))
    moment = ruling.state.play.game.moment
    if moment is None:
        raise Refused("no_moment", "No Moment is under way.")
    return moment


def end_moment(ruling: EpochRuling, command: commands.EndMoment) -> None:
    require_moment(ruling)
    _close(ruling, command.outcome, command.summary)


def end_any_moment(ruling: EpochRuling) -> None:
    if ruling.state.play.game.moment:
        _close(ruling)


def _close(ruling: EpochRuling, outcome: Outcome | None = None, summary: str | None = None) -> None:
    call_off(ruling)
    ruling.emit(MomentEnded(outcome or likely_outcome(ruling.state), summary))
    expire(ruling, "player", "gm", "moment")
    encounter_ends(ruling)
    for character in ruling.state.play.game.sheets:
        end_aid(ruling, character)


def likely_outcome(state: EpochState) -> Outcome | None:
    """The first track to fill decides. Foes who are Down decide only a Combat."""
    moment = moment_of(state)
    if moment.filled:
        return "won" if moment.filled[0] == "progress" else "lost"
    outcome = last_side_standing(state, lambda key: sheet_of(state, key).down)
    return outcome if outcome == "lost" or moment.kind == "combat" else None


def suggestion(state: EpochState) -> str | None:
    """Why the Moment may be over. Ending it is always the GM's judgement."""
    outcome = likely_outcome(state)
    if outcome is None:
        return None
    if moment_of(state).filled:
        won = outcome == "won"
        return "Progress filled first: the party prevails." if won else "Peril filled first."
    if outcome == "lost":
        return "The whole party is Down."
    foes = (key for key, character in on_stage(state).items() if character.side == "foe")
    return "Every foe is Down." if all(sheet_of(state, key).down for key in foes) else None


DECIDES: Deciders = {commands.BeginMoment: begin_moment, commands.EndMoment: end_moment}
