"""Handing an item to someone within reach. In a Moment it takes 1 AP of the giver's Turn."""

from collections.abc import Iterator

from untold_protocol.commands import HandOver
from untold_protocol.views import Refusal
from untold_server.rules.effects.prompts import awaits_reaction
from untold_server.rules.epoch.action_events import paid
from untold_server.rules.epoch.action_points import ap_left, cannot_afford
from untold_server.rules.epoch.gear import HoldingSet
from untold_server.rules.epoch.guards import mover
from untold_server.rules.epoch.state import EpochEvent, EpochRuling, EpochState, sheet_of
from untold_server.rules.epoch.turn import cannot_stir, counts_in_turn, not_up
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.ranges import cannot_reach
from untold_server.rules.table.maps.squares import SQUARE_FT
from untold_server.rules.table.refusal import Refused, insist, not_found
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import notices
from untold_server.rules.table.telling import form, tell

HAND_OVER_AP = 1


class HandedOver(EpochEvent, frozen=True, tag="handed_over"):
    character: str
    target: str
    item: str
    kept: int
    held: int
    """How many the giver has now, and how many the target has."""
    cost: int
    counted: bool

    def evolve(self, state: EpochState) -> EpochState:
        state = HoldingSet(self.character, "items", self.item, self.kept).evolve(state)
        state = HoldingSet(self.target, "items", self.item, self.held).evolve(state)
        return paid(state, self.character, "", self.cost, self.counted)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        item = after.setup.pack.items[self.item].name
        text = f"{after.known_as(self.character)} hands {item} to {after.known_as(self.target)}."
        yield tell(form(text, self.character, self.target))


def hand_over(ruling: EpochRuling, command: HandOver) -> None:
    target = ruling.seen(command.target)
    giver, state = mover(ruling, command.character), ruling.state
    if not (carried := sheet_of(state, giver.id).items.get(command.id)):
        raise not_found("item")
    if target.id == giver.id:
        raise Refused("bad_target", f"{giver.known_as} has it already.")
    insist(awaits_reaction(state))
    cost = 0
    if state.play.game.moment:
        ruling.require(not_up(state, giver))
        ruling.require(cannot_afford("Handing it over", HAND_OVER_AP, ap_left(state, giver)))
        cost = min(HAND_OVER_AP, ap_left(state, giver))
        ruling.require(cannot_reach(state, giver, target, SQUARE_FT, "a hand"))
    else:
        ruling.require(cannot_stir(state, giver))
    if not notices(state, giver, target):
        ruling.require(Refusal("bad_target", f"{giver.known_as} cannot see {target.known_as}."))
    held = sheet_of(state, target.id).items.get(command.id, 0) + 1
    counted = counts_in_turn(state, giver, cost)
    ruling.emit(HandedOver(giver.id, target.id, command.id, carried - 1, held, cost, counted))


DECIDES: Deciders = {HandOver: hand_over}
