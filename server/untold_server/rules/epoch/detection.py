"""Looking for Hidden enemies. Each observer Detects each of them for itself."""

from collections.abc import Iterator

from untold_protocol.epoch import commands
from untold_protocol.feed import Sum
from untold_protocol.views import Refusal
from untold_server.rules.epoch.guards import mover, overruled, phase_basis
from untold_server.rules.epoch.sheet import ward
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    sheet_of,
    with_epoch,
    without,
)
from untold_server.rules.epoch.trial import roll_trial, succeeds
from untold_server.rules.epoch.turn import cannot_stir
from untold_server.rules.table.concealment import Detected
from untold_server.rules.table.guard import with_move_counted
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.ranges import has_line
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import controllers, notices, on_stage
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell

LOOK = ("awareness", "intellect")


class Looked(EpochEvent, frozen=True, tag="looked"):
    character: str
    rolled: Sum

    def evolve(self, state: EpochState) -> EpochState:
        looked = (*without(state.play.game.looked, self.character), self.character)
        return with_move_counted(with_epoch(state, looked=looked), self.character)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        rolled = self.rolled
        text = f"{after.known_as(self.character)} looks around: {rolled.total}."
        yield tell(form(text, self.character, sums=(rolled,), total=rolled.total))


class NothingNoticed(EpochEvent, frozen=True, tag="nothing_noticed"):
    character: str

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        # Were the others told of this, its absence would tell them of a success.
        text = f"{after.known_as(self.character)} notices nothing new."
        yield tell(form(text, self.character, to=controllers(after, self.character)))


class DetectionLost(EpochEvent, frozen=True, tag="detection_lost"):
    character: str
    by: str

    def evolve(self, state: EpochState) -> EpochState:
        known_to = without(state.play.characters[self.character].detected_by, self.by)
        return state.with_character(self.character, detected_by=known_to)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        text = f"{after.known_as(self.by)} loses sight of {after.known_as(self.character)}."
        yield tell(form(text, self.by, self.character, to=controllers(after, self.by)))


class LooksReset(EpochEvent, frozen=True, tag="looks_reset"):
    def evolve(self, state: EpochState) -> EpochState:
        return with_epoch(state, looked=())

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        yield tell(form("Everyone may look around again."))


def hidden_enemies(state: EpochState, character: Character) -> list[Character]:
    return [c for c in on_stage(state).values() if c.hidden and c.opposes(character)]


def detections(state: EpochState, observer: Character) -> list[Character]:
    return [c for c in hidden_enemies(state, observer) if notices(state, observer, c)]


def detect(ruling: EpochRuling, observer: Character, total: int) -> None:
    """One roll meets every Hidden enemy's Ward. A roll for each would give their number away."""
    state, known = ruling.state, len(detections(ruling.state, observer))
    for enemy in hidden_enemies(state, observer):
        if has_line(state, observer, enemy) and succeeds(
            state, total, ward(state.setup.pack, sheet_of(state, enemy.id))
        ):
            point_out(ruling, enemy.id, observer.id)
    if len(detections(ruling.state, observer)) == known:
        ruling.emit(NothingNoticed(observer.id))


def point_out(ruling: EpochRuling, enemy: str, observer: str) -> None:
    if observer not in ruling.state.play.characters[enemy].detected_by:
        ruling.emit(Detected(enemy, observer))


def cannot_look(state: EpochState, character: Character) -> Refusal | None:
    if state.play.game.moment:
        return Refusal("in_moment", "During a Moment, looking around takes an action.")
    if character.id in state.play.game.looked:
        return Refusal("already_looked", "One look each, until the GM allows another.")
    return cannot_stir(state, character)


def look(ruling: EpochRuling, command: commands.Look) -> None:
    character = mover(ruling, command.character)
    ruling.require(cannot_look(ruling.state, character))
    rolled = roll_trial(ruling, character.id, *LOOK)
    ruling.emit(Looked(character.id, rolled))
    detect(ruling, character, rolled.total)


def reset_looks(ruling: EpochRuling, _: commands.ResetLooks) -> None:
    ruling.fresh(phase_basis(ruling.state))
    ruling.overrule = True
    ruling.emit(LooksReset())


def set_detection(ruling: EpochRuling, command: commands.SetDetection) -> None:
    observer = ruling.seen(command.by)
    hidden = overruled(ruling, command.character)
    if not hidden.hidden:
        raise Refused("not_hidden", f"{hidden.known_as} is not Hidden, so all can see them.")
    if command.on:
        point_out(ruling, hidden.id, observer.id)
    elif observer.id in hidden.detected_by:
        ruling.emit(DetectionLost(hidden.id, observer.id))


DECIDES: Deciders = {
    commands.Look: look,
    commands.ResetLooks: reset_looks,
    commands.SetDetection: set_detection,
}
