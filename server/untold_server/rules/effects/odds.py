"""What both games' odds share: whom they cover, and the form of the answer."""

from collections.abc import Mapping
from typing import NamedTuple

from untold_protocol.effects import Area
from untold_protocol.odds import Odds, SeenTotals, Span
from untold_server.rules.effects.areas import Aim, suits
from untold_server.rules.effects.forecasts import area_forecast
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.sight import Sight, on_stage
from untold_server.rules.table.state import AnyState, Character

DIGITS = 10
"""Enough to be exact, and few enough that a certainty comes out as 1."""


class Prospect(NamedTuple):
    """What an action or a card would do to one target."""

    chance: float
    damage: float | None = None
    """The mean, misses included. None if it deals none, or the target's defences are unknown."""
    fells: float = 0.0


def summed_up(
    prospects: Mapping[str, Prospect | None], roll: Span | None = None, deals: Span | None = None
) -> Odds:
    known = {key: each for key, each in prospects.items() if each}
    return Odds(
        odds={key: round(each.chance, DIGITS) for key, each in known.items()},
        damage={k: round(e.damage, DIGITS) for k, e in known.items() if e.damage is not None},
        fells={key: round(each.fells, DIGITS) for key, each in known.items() if each.fells},
        roll=roll,
        deals=deals,
        unknown={key: SeenTotals() for key in prospects if key not in known},
    )


def asked_of(state: AnyState, sight: Sight, character: str, aim: Aim | None = None) -> Character:
    """The asker's own character. Those who are named are looked up as a command's are."""
    named = (aim.target, *aim.targets) if aim else ()
    if not sight.seen.issuperset(filter(None, (character, *named))):
        raise not_found("character")
    if character not in sight.controlled:
        raise Refused("forbidden", f"{state.known_as(character)} is not yours to play.")
    if character not in on_stage(state):
        raise Refused("offstage", f"{state.known_as(character)} is off stage.")
    return state.play.characters[character]


def within(
    state: AnyState, sight: Sight, actor: Character, area: Area, range_ft: int | None, aim: Aim
) -> list[Character]:
    """Those in sight whom an area would catch or, until it is aimed, all whom it could."""
    stage = on_stage(state)
    if forecast := area_forecast(state, sight, actor, area, range_ft, aim):
        return [stage[key] for key in forecast.caught]
    named = {*filter(None, (aim.target, *aim.targets))} or sight.seen
    return [c for key, c in stage.items() if key in named and suits(area.hits, actor, c)]
