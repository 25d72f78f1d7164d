"""Opening or closing a door. In combat it is done on one's own turn, even when it is free."""

from untold_server.rules.table.checks import enforce
from untold_server.rules.untold.actions import action_checks, spend
from untold_server.rules.untold.guards import action_basis
from untold_server.rules.untold.readiness import out_of_turn
from untold_server.rules.untold.state import Ruling


def use_door(ruling: Ruling, character: str) -> None:
    action = ruling.state.setup.house_rules.door_action
    ruling.fresh(action_basis(ruling.state, character))
    ruling.require(out_of_turn(ruling.state, character))
    enforce(ruling, action_checks(ruling.state, character, action))
    spend(ruling, character, action)
