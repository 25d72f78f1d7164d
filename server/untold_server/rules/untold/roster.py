"""Facts about the whole cast, worked out once for each state and shared by every viewer."""

from operator import attrgetter
from typing import Any

from msgspec import Struct

from untold_protocol.untold.pack import UntoldPack
from untold_protocol.untold.views import Fate
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import on_stage, sights_among
from untold_server.rules.table.state import Character, Setup
from untold_server.rules.untold.numbers import numbers
from untold_server.rules.untold.state import Place, Sheet, State

Fates = tuple[tuple[str, Fate], ...]


class Health(Struct, frozen=True, gc=False):
    fates: Fates
    overdrawn: tuple[str, ...]
    """On their feet, with cards in play that cost more than their UP."""
    unable: tuple[str, ...]
    """Their UP cannot pay for their Race Card."""
    drained: bool
    """Whether anyone is. A creature's drains are secret, and a Healing card is offered for each."""


class Casting(Struct, frozen=True, gc=False):
    creatures: frozenset[str]
    """Outside the party, and controlled by no player."""
    lurking: frozenset[str]
    """The creatures that the table cannot see."""
    present: tuple[str, ...]
    """On stage, and not lurking."""


@reuse
def health(state: State) -> Health:
    return _health(state.play.game.sheets, state.setup.pack)


@reuse
def casting(state: State) -> Casting:
    return _casting(state.play.characters, state.setup)


@reuse
def combatants(state: State) -> tuple[str, ...]:
    """On stage and on their feet. An unseen creature stays outside the order until it shows.

    Once it has a place there, it keeps it while a wall or the dark hides it.
    """
    present, combat = casting(state).present, state.play.game.combat
    if combat and state.setup.atlas.walled():
        present = _with_those_out_of_sight(present, combat.order, on_stage(state))
    return _standing(present, health(state).fates)


@reuse
def _health(sheets: dict[str, Sheet], pack: UntoldPack) -> Health:
    now = {character: numbers(sheet, pack) for character, sheet in sheets.items()}
    return Health(
        fates=_fates(sheets),
        overdrawn=tuple([c for c, each in now.items() if each.over_up and not sheets[c].fate]),
        unable=tuple([c for c, each in now.items() if each.up < each.race_up]),
        drained=any(map(attrgetter("drains"), sheets.values())),
    )


@reuse
def _fates(sheets: dict[str, Sheet]) -> Fates:
    return tuple([(c, sheet.fate) for c, sheet in sheets.items() if sheet.fate])


@reuse
def _casting(characters: dict[str, Character], setup: Setup[Any, Any]) -> Casting:
    sights = sights_among(characters, setup)
    played = {c for sight in sights.players.values() for c in sight.controlled}
    creatures = frozenset(c.id for c in characters.values() if c.side != "party") - played
    lurking = creatures - sights.public.seen
    present = tuple(c for c in sights.stage if c not in lurking)
    return Casting(creatures, lurking, present)


@reuse
def _with_those_out_of_sight(
    present: tuple[str, ...], order: tuple[Place, ...], stage: dict[str, Character]
) -> tuple[str, ...]:
    placed = (stage[place.character] for place in order if place.character in stage)
    kept = {*present, *(each.id for each in placed if each.out_of_sight and not each.hidden)}
    return tuple(character for character in stage if character in kept)


@reuse
def _standing(present: tuple[str, ...], fates: Fates) -> tuple[str, ...]:
    fallen = dict(fates)
    return tuple(character for character in present if character not in fallen)
