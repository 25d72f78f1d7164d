"""Opening or closing a door. In a Moment it takes an open Turn, and a repeat costs no more AP."""

from untold_server.rules.epoch.action_points import ap_left, cannot_afford
from untold_server.rules.epoch.guards import mover
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    moment_of,
    with_turn,
)
from untold_server.rules.epoch.turn import cannot_stir, not_up
from untold_server.rules.table.guard import with_move_counted


class DoorPaidFor(EpochEvent, frozen=True, tag="door_paid_for"):
    character: str
    cost: int

    def evolve(self, state: EpochState) -> EpochState:
        turn = moment_of(state).turn_of(self.character)
        state = with_turn(
            state, self.character, spent=turn.spent + self.cost, taken=(*turn.taken, "")
        )
        return with_move_counted(state, self.character)


def use_door(ruling: EpochRuling, character: str) -> None:
    actor, state = mover(ruling, character), ruling.state
    if state.play.game.moment is None:
        ruling.require(cannot_stir(state, actor))
        return
    ruling.require(not_up(state, actor))
    cost, left = state.setup.house_rules.door_ap, ap_left(state, actor)
    ruling.require(cannot_afford("A door", cost, left))
    ruling.emit(DoorPaidFor(character, min(cost, left)))
