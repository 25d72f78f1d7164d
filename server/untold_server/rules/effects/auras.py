"""An aura gives something to all who are near its bearer, for as long as they are."""

from collections.abc import Iterable

from untold_protocol.effects import AnyAura
from untold_server.rules.effects.areas import suits
from untold_server.rules.effects.bearers import Bearers
from untold_server.rules.effects.unseen import is_unseen
from untold_server.rules.table.maps.ranges import reaches
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.reuse import reuse, reuse_while
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.surroundings import surroundings

Shining = tuple[str, AnyAura, str]
"""A bearer, its aura, and the condition or card that the aura gives."""
Held = tuple[str, str]
"""A character, and the condition or card."""


def aura_changes(state: AnyState, bearers: Bearers) -> tuple[list[Held], Iterable[Held]]:
    """What auras gave and no longer do, and all that they now give."""
    shining = _shining(bearers)
    due = _within_auras(state, shining) if shining else {}
    held = [(character, given) for character, own in bearers.items() for given in own.held]
    return [each for each in held if each not in due], due


@reuse
def _shining(bearers: Bearers) -> tuple[Shining, ...]:
    return tuple([(character, *aura) for character, own in bearers.items() for aura in own.auras])


@reuse_while(surroundings)
def _within_auras(state: AnyState, auras: tuple[Shining, ...]) -> dict[Held, None]:
    """In a steady order. An unseen creature's aura would give it away, so it reaches nobody."""
    stage, found = on_stage(state), dict[Held, None]()
    for key, aura, given in auras:
        if (bearer := stage.get(key)) is None or is_unseen(state, bearer):
            continue
        placed = position(state, bearer) is not None
        for other in stage.values():
            if (
                (other.id, given) not in found
                and suits(aura.hits, bearer, other)
                and (not placed or position(state, other) is not None)
                and reaches(state, bearer, other, aura.feet)
            ):
                found[other.id, given] = None
    return found
