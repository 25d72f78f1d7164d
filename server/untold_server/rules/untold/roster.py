"""Facts about the whole cast, worked out once for each state and shared by every viewer."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast

from msgspec import Struct

from untold_protocol.untold.pack import UntoldPack
from untold_protocol.untold.views import Fate
from untold_server.rules.table.reuse import per_state, reuse
from untold_server.rules.table.sight import sights_among
from untold_server.rules.table.state import Character, Setup
from untold_server.rules.untold.numbers import numbers
from untold_server.rules.untold.state import Sheet, State

Value = TypeVar("Value", bound=Hashable)
Fates = tuple[tuple[str, Fate], ...]


class Health(Struct, frozen=True, gc=False):
    fates: Fates
    overdrawn: tuple[str, ...]
    """On their feet, with cards in play that cost more than their UP."""
    unable: tuple[str, ...]
    """Their UP cannot pay for their Race Card."""


class Casting(Struct, frozen=True, gc=False):
    creatures: frozenset[str]
    """Outside the party, and controlled by no player."""
    lurking: frozenset[str]
    """The creatures that the table cannot see."""
    present: tuple[str, ...]
    """On stage, and not lurking."""


@per_state
def health(state: State) -> Health:
    return _health(state.play.game.sheets, state.setup.pack)


@per_state
def casting(state: State) -> Casting:
    return _casting(state.play.characters, state.setup)


@per_state
def combatants(state: State) -> tuple[str, ...]:
    """On stage and on their feet. An unseen creature stays outside the order until it shows."""
    return _standing(casting(state).present, health(state).fates)


def interned(value: Value) -> Value:
    """Equal values become one object, which is what `reuse` and the diff go by."""
    return cast("Value", _first_of_its_kind(value))


@lru_cache(maxsize=4096)
def _first_of_its_kind(value: Hashable) -> Hashable:
    return value


@reuse
def _health(sheets: dict[str, Sheet], pack: UntoldPack) -> Health:
    now = {character: numbers(sheet, pack) for character, sheet in sheets.items()}
    return Health(
        fates=interned(tuple([(c, sheet.fate) for c, sheet in sheets.items() if sheet.fate])),
        overdrawn=tuple([c for c, each in now.items() if each.over_up and not sheets[c].fate]),
        unable=tuple([c for c, each in now.items() if each.up < each.race_up]),
    )


@reuse
def _casting(characters: dict[str, Character], setup: Setup[Any, Any]) -> Casting:
    sights = sights_among(characters, setup)
    played = {c for sight in sights.players.values() for c in sight.controlled}
    creatures = frozenset(c.id for c in characters.values() if c.side != "party") - played
    lurking = creatures - sights.public.seen
    present = tuple(c for c in sights.stage if c not in lurking)
    return Casting(interned(creatures), lurking, interned(present))


@reuse
def _standing(present: tuple[str, ...], fates: Fates) -> tuple[str, ...]:
    fallen = dict(fates)
    return tuple(character for character in present if character not in fallen)
