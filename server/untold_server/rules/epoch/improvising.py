"""Improvising: a player says what they try, and the GM prices it and may call a Trial."""

from collections.abc import Iterator

from untold_protocol.epoch import commands
from untold_server.rules.epoch.action_events import Improvised
from untold_server.rules.epoch.action_points import ap_left, cannot_afford
from untold_server.rules.epoch.called_trial import call_for
from untold_server.rules.epoch.guards import mover, overruled
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    sheet_of,
    with_sheet,
)
from untold_server.rules.epoch.turn import cannot_stir, counts_in_turn, not_up
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused, tidy_name
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.state import Character
from untold_server.rules.table.telling import form, tell


class Proposed(EpochEvent, frozen=True, tag="proposed"):
    character: str
    text: str | None = None
    """Nothing, once it has been answered."""
    dropped: bool = False

    def evolve(self, state: EpochState) -> EpochState:
        return with_sheet(state, self.character, idea=self.text)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        name = after.known_as(self.character)
        if self.text:
            yield tell(form(f"{name} wants to try: {self.text}", self.character))
        elif self.dropped:
            yield tell(form(f"{name}'s idea is dropped, and costs nothing.", self.character))


def propose(ruling: EpochRuling, command: commands.Propose) -> None:
    actor = mover(ruling, command.character)
    _require_turn(ruling, actor)
    ruling.emit(Proposed(actor.id, tidy_name(command.text)))


def drop_proposal(ruling: EpochRuling, command: commands.DropProposal) -> None:
    actor = mover(ruling, command.character)
    if sheet_of(ruling.state, actor.id).idea is None:
        raise Refused("stale", f"{actor.known_as} has no idea waiting.")
    ruling.emit(Proposed(actor.id, dropped=True))


def improvise(ruling: EpochRuling, command: commands.Improvise) -> None:
    """Outside a Moment it is free."""
    actor, state = overruled(ruling, command.character), ruling.state
    _require_turn(ruling, actor)
    cost = 0
    if state.play.game.moment:
        left = ap_left(state, actor)
        ruling.require(cannot_afford("That", command.ap, left))
        cost = min(command.ap, left)
    if sheet_of(state, actor.id).idea:
        ruling.emit(Proposed(actor.id))
    ruling.emit(Improvised(actor.id, command.text, cost, counts_in_turn(state, actor, cost)))
    if command.skill or command.attribute:
        call_for(ruling, actor.id, command.skill or "", command.attribute or "", command.difficulty)


def _require_turn(ruling: EpochRuling, actor: Character) -> None:
    ruling.require((not_up if ruling.state.play.game.moment else cannot_stir)(ruling.state, actor))


DECIDES: Deciders = {
    commands.Propose: propose,
    commands.DropProposal: drop_proposal,
    commands.Improvise: improvise,
}
