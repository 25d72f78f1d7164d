"""Who stands in a burst, a cone or a line. With no map, whoever acts names them."""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec import Struct

from untold_protocol.base import Square
from untold_protocol.effects import Area, Hits
from untold_protocol.views import Refusal
from untold_server.rules.effects.unseen import knows_of, picks_out
from untold_server.rules.table.maps.ranges import (
    cannot_reach,
    has_line_to_square,
    reaches,
    squares_within,
)
from untold_server.rules.table.maps.squares import distance_ft, off_map, position
from untold_server.rules.table.refusal import Refused, insist
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import AnyState, Character


class Aim(Struct, frozen=True):
    """What a command says of where its area goes."""

    to: Square | None
    target: str | None
    targets: Sequence[str]


def suits(hits: Hits, actor: Character, other: Character) -> bool:
    return hits == "everyone" or actor.opposes(other) == (hits == "enemies")


def is_self_centred(area: Area, range_ft: int | None) -> bool:
    return area.shape == "burst" and range_ft == 0


def aim_reach_ft(area: Area, range_ft: int | None) -> int | None:
    """How far away someone can be for the area to be aimed at them."""
    return range_ft if area.shape == "burst" else area.feet


def footprint(state: AnyState, character: Character) -> list[Square]:
    at, size = position(state, character), state.setup.atlas.token(character.id).size
    return list(product(range(at[0], at[0] + size), range(at[1], at[1] + size))) if at else []


def nearest_square(state: AnyState, character: Character, to: Square) -> Square:
    return min(footprint(state, character), key=lambda at: _length_squared(_step(at, to)))


def covered(
    state: AnyState, actor: Character, area: Area, to: Square | None, as_known: bool = False
) -> set[Square]:
    """The squares of an area aimed at `to`. Without one, a burst spreads from the whole token."""
    if to is None:
        own = footprint(state, actor)
        corners = {own[0], own[-1], (own[0][0], own[-1][1]), (own[-1][0], own[0][1])}
        return set(own).union(*(squares_within(state, at, area.feet, as_known) for at in corners))
    if area.shape == "burst":
        return set(squares_within(state, to, area.feet, as_known))
    origin = nearest_square(state, actor, to)
    heading, holds = _step(origin, to), _in_cone if area.shape == "cone" else _in_line
    near = squares_within(state, origin, area.feet, as_known)
    return {at for at in near if holds(heading, _step(origin, at))} - set(footprint(state, actor))


def standing_in(
    state: AnyState, actor: Character, area: Area, squares: set[Square]
) -> list[Character]:
    """Seen or not. A large token is caught by any of its squares."""
    return [
        other
        for other in on_stage(state).values()
        if suits(area.hits, actor, other) and not squares.isdisjoint(footprint(state, other))
    ]


def around(
    state: AnyState,
    bearer: Character,
    area: Area,
    other: Character | None,
    range_ft: int | None = 0,
) -> list[Character]:
    """Who is caught by an area that nobody aims: round its bearer, or at the other party."""
    here, there = position(state, bearer), position(state, other) if other else None
    if is_self_centred(area, range_ft):
        if here is None:
            return [each for each in on_stage(state).values() if suits(area.hits, bearer, each)]
        there = None
    elif here is None or there is None:
        return [other] if other and suits(area.hits, bearer, other) else []
    return standing_in(state, bearer, area, covered(state, bearer, area, there))


def aimable(
    state: AnyState, actor: Character, area: Area, range_ft: int | None, among: Iterable[Character]
) -> tuple[str, ...]:
    """Whom an area can be aimed at so as to catch them, with enemies first."""
    reach_ft = aim_reach_ft(area, range_ft)
    found = [
        other
        for other in among
        if suits(area.hits, actor, other)
        and (area.shape == "burst" or not _overlap(state, actor, other))
        and picks_out(state, actor, other)
        and reaches(state, actor, other, reach_ft)
    ]
    return tuple(other.id for other in sorted(found, key=lambda other: not actor.opposes(other)))


def _overlap(state: AnyState, actor: Character, other: Character) -> bool:
    """A cone or a line has no direction towards someone in its user's own square."""
    return other.id == actor.id or not set(footprint(state, actor)).isdisjoint(
        footprint(state, other)
    )


def aimed(
    ruling: AnyRuling, actor: Character, area: Area, range_ft: int | None, aim: Aim, means: str
) -> list[Character]:
    """Who is caught, once the aim has been checked, with those that the actor knows of first."""
    state = ruling.state
    named = [ruling.seen(key) for key in dict.fromkeys(filter(None, (aim.target, *aim.targets)))]
    for other in named:
        if not picks_out(state, actor, other):
            ruling.require(Refusal("not_found", f"{actor.known_as} cannot see {other.known_as}."))
    here, centred = position(state, actor), is_self_centred(area, range_ft)
    to = aimed_square(state, actor, aim)
    if here is None or (to is None and not centred):
        if here and any(position(state, other) for other in named):
            ruling.require(Refusal("no_square", f"On a map, aim {means} at a square."))
        return known_first(state, actor, _named(state, actor, area, named, centred, means))
    if aim.to and not centred:
        _check_square(ruling, actor, area, range_ft, aim.to, means)
    elif area.shape == "burst" and not centred:
        ruling.require(cannot_reach(state, actor, named[0], range_ft, means))
    squares = covered(state, actor, area, None if centred else to)
    if not squares and to in footprint(state, actor):
        raise Refused("no_square", f"Aim {means} away from {actor.known_as}.")
    if centred and aim.to and _feet_to(state, actor, aim.to) > area.feet:
        message = f"{means} bursts round its user, and cannot be aimed at that square."
        ruling.require(Refusal("out_of_range", message))
    return known_first(state, actor, standing_in(state, actor, area, squares))


def aimed_square(state: AnyState, actor: Character, aim: Aim) -> Square | None:
    here, target = position(state, actor), state.play.characters.get(aim.target or "")
    if aim.to is None and here and target and position(state, target):
        return nearest_square(state, target, here)
    return aim.to


def known_first(state: AnyState, actor: Character, caught: Iterable[Character]) -> list[Character]:
    """So that no face that was entered goes to a roll against someone unseen."""
    return sorted(caught, key=lambda other: not knows_of(state, actor, other))


def _named(
    state: AnyState, actor: Character, area: Area, named: list[Character], centred: bool, means: str
) -> list[Character]:
    if not named and centred:
        return around(state, actor, area, None)
    if not named:
        raise Refused("no_target", f"Aim {means} at a square, or name those whom it catches.")
    return [c for c in named if c.id in on_stage(state) and suits(area.hits, actor, c)]


def _check_square(
    ruling: AnyRuling, actor: Character, area: Area, range_ft: int | None, to: Square, means: str
) -> None:
    insist(off_map(ruling.state, actor, to))
    if area.shape != "burst":
        return
    feet = _feet_to(ruling.state, actor, to)
    if range_ft is not None and feet > range_ft:
        message = f"That square is {feet} ft away, and {means} reaches {range_ft} ft."
        ruling.require(Refusal("out_of_range", message))
    elif not has_line_to_square(ruling.state, actor, to):
        ruling.require(Refusal("no_line_of_sight", f"{actor.known_as} has no line to that square."))


def _feet_to(state: AnyState, actor: Character, to: Square) -> int:
    return distance_ft(nearest_square(state, actor, to), to)


def _step(start: Square, end: Square) -> Square:
    return end[0] - start[0], end[1] - start[1]


def _length_squared(step: Square) -> int:
    return step[0] ** 2 + step[1] ** 2


def _along_and_across(heading: Square, step: Square) -> tuple[int, int]:
    """Each is scaled by the heading's length."""
    return (
        heading[0] * step[0] + heading[1] * step[1],
        abs(heading[0] * step[1] - heading[1] * step[0]),
    )


def _in_cone(heading: Square, step: Square) -> bool:
    """A quarter of a circle."""
    along, across = _along_and_across(heading, step)
    return along > 0 and across <= along


def _in_line(heading: Square, step: Square) -> bool:
    """Within half a square of the middle."""
    along, across = _along_and_across(heading, step)
    return along > 0 and 4 * across**2 <= _length_squared(heading)
