"""Effects still fall on the unseen, and must not give them away."""

from untold_server.rules.table.chance import Chance
from untold_server.rules.table.dice import Dice
from untold_server.rules.table.sight import controllers, notices, sights
from untold_server.rules.table.state import AnyState, Character


def is_the_gms(state: AnyState, character: Character) -> bool:
    return character.side != "party" and not controllers(state, character.id)


def is_unseen(state: AnyState, character: Character) -> bool:
    """One of the GM's that the table cannot see."""
    return character.id not in sights(state).public.seen and is_the_gms(state, character)


def picks_out(state: AnyState, actor: Character, other: Character) -> bool:
    seen = other.id == actor.id or other.id in sights(state).public.seen
    return seen or notices(state, actor, other)


def knows_of(state: AnyState, actor: Character, other: Character) -> bool:
    """Whether what befalls `other` may show in `actor`, as stolen life or a trigger would.

    A creature in plain sight knows where its hidden friends are, and must not let on.
    """
    if is_unseen(state, other) and is_the_gms(state, actor) and not is_unseen(state, actor):
        return False
    return picks_out(state, actor, other)


class _Aside:
    def __init__(self, chance: Chance, target: str) -> None:
        self._chance, self._target = chance, target

    def roll(self, sides: int, who: str = "") -> int:
        return self._chance.roll(sides, self._target)

    def new_id(self, purpose: str = "") -> str:
        return self._chance.new_id(purpose)


def dice_aside(chance: Chance, target: str) -> Dice:
    """For a roll against someone unseen, which takes none of the roller's own faces."""
    return Dice(_Aside(chance, target))
