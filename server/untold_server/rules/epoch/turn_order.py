"""The GM's call on who goes when."""

from collections.abc import Iterator

from untold_protocol.epoch import commands
from untold_server.rules.epoch.guards import overruled, phase_basis
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    moment_of,
    with_moment,
)
from untold_server.rules.epoch.turn import (
    NO_MOMENT,
    TurnHeld,
    claim,
    grant_turn,
    has_begun,
    has_no_turn,
    open_turn,
    require_turn,
)
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused, insist
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.telling import form, tell


class QueueOrdered(EpochEvent, frozen=True, tag="queue_ordered"):
    queue: tuple[str, ...]

    def evolve(self, state: EpochState) -> EpochState:
        return with_moment(state, queue=self.queue)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        first, up = self.queue[0], moment_of(after).up
        text = f"{after.known_as(first)} is next in the queue."
        yield tell(form(text, first, up or first, kind="turn"))


def order_queue(ruling: EpochRuling, command: commands.OrderQueue) -> None:
    named = [ruling.seen(character) for character in command.queue]
    ruling.fresh(phase_basis(ruling.state))
    insist(None if ruling.state.play.game.moment else NO_MOMENT)
    queue = moment_of(ruling.state).queue
    for character in named:
        if character.id not in queue:
            raise Refused("not_queued", f"{character.known_as} is not in the queue.")
    ruling.overrule = True
    if (ordered := tuple(dict.fromkeys(command.queue + queue))) != queue:
        ruling.emit(QueueOrdered(ordered))


def hand_turn(ruling: EpochRuling, command: commands.HandTurn) -> None:
    character = overruled(ruling, command.character)
    require_turn(ruling, character)
    holder = moment_of(ruling.state).up
    if holder == character.id:
        raise Refused("already_claimed", f"{character.known_as} is up already.")
    if holder:
        ruling.require(has_begun(ruling.state, ruling.state.play.characters[holder]))
        ruling.emit(TurnHeld(holder))
    open_turn(ruling, character.id)
    if holder:
        ruling.emit(QueueOrdered((holder, *moment_of(ruling.state).queue)))


def reopen_turn(ruling: EpochRuling, command: commands.ReopenTurn) -> None:
    character = overruled(ruling, command.character)
    if has_no_turn(ruling.state, character) is None:
        raise Refused("turn_to_come", f"{character.known_as} still has this Round's Turn.")
    grant_turn(ruling, character)
    claim(ruling, character.id)


DECIDES: Deciders = {
    commands.OrderQueue: order_queue,
    commands.HandTurn: hand_turn,
    commands.ReopenTurn: reopen_turn,
}
