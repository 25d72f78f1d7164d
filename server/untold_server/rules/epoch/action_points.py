"""Action Points: three a Turn, and repeats cost more."""

from untold_protocol.epoch.pack import Action, EpochPack
from untold_protocol.views import Refusal
from untold_server.rules.epoch.sheet import traits_named
from untold_server.rules.epoch.state import EpochState, Sheet, Turn, Until, phase_of, sheet_of
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import Character

BASE_AP = 3


def full_ap(pack: EpochPack, sheet: Sheet) -> int:
    return _full_ap(pack, sheet.features, sheet.conditions, sheet.items)


@reuse
def _full_ap(
    pack: EpochPack, features: tuple[str, ...], conditions: dict[str, Until], items: dict[str, int]
) -> int:
    held = traits_named(pack, features, conditions, items)
    return max(0, BASE_AP + sum([trait.ap for trait in held]))


def turn_is_over(state: EpochState, character: Character) -> bool:
    """It has had this Round's Turn, or its side's Phase has gone by."""
    moment = state.play.game.moment
    if moment is None:
        return False
    turn = moment.turn_of(character.id)
    return turn.over or (moment.phase == "gm" and phase_of(character) != "gm" and not turn.granted)


def ap_left(state: EpochState, character: Character) -> int:
    """Full before a Turn and nothing after it: leftovers are lost."""
    moment, sheet = state.play.game.moment, sheet_of(state, character.id)
    if sheet.down:
        return 0
    if moment is None:
        return full_ap(state.setup.pack, sheet)
    if character.id in moment.surprised or turn_is_over(state, character):
        return 0
    return max(0, full_ap(state.setup.pack, sheet) - moment.turn_of(character.id).spent)


def action_cost(action_id: str, action: Action, turn: Turn) -> int:
    """Each repeat within a Turn costs one AP more than the last."""
    return action.ap + turn.taken.count(action_id)


def price_in(
    turn: Turn | None, action_id: str, action: Action, left: int
) -> tuple[int, Refusal | None]:
    """What an action costs, and whether that is too much. Outside a Turn it is free."""
    if turn is None:
        return 0, None
    cost = action_cost(action_id, action, turn)
    return cost, cannot_afford(action.name, cost, left, repeat=cost > action.ap)


def cannot_afford(name: str, cost: int, left: int, repeat: bool = False) -> Refusal | None:
    if cost <= left:
        return None
    what = f"Repeating {name}" if repeat else name
    return Refusal("not_enough_ap", f"{what} costs {cost} AP, with {left} left.")
