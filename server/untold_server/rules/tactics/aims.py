"""Where to aim a power so that it does the most good, given what it is worth on each character."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from math import dist
from typing import NamedTuple

from untold_protocol.base import Square
from untold_protocol.effects import Area
from untold_server.rules.effects.areas import (
    covered,
    footprint,
    is_self_centred,
    nearest_square,
    suits,
)
from untold_server.rules.table.maps.ranges import has_line_to_square
from untold_server.rules.table.maps.squares import SQUARE_FT, distance_ft, position
from untold_server.rules.table.state import Character
from untold_server.rules.tactics.field import Field
from untold_server.rules.tactics.ways import nearest_first

CAUGHT_WITH_NO_MAP = 3
CENTRES_TRIED = 3

Worths = Mapping[str, float]
"""What it would be worth on each character."""


class Shot(NamedTuple):
    worth: float
    target: str | None = None
    to: Square | None = None
    targets: tuple[str, ...] = ()


def best_target(
    field: Field, actor: Character, among: Sequence[Character], reach_ft: int | None, worths: Worths
) -> Shot | None:
    """Of two who are worth the same, the nearer."""
    here = actor.at or (0, 0)
    for other in sorted(among, key=lambda c: (-worths[c.id], dist(c.at or here, here))):
        if worths[other.id] <= 0:
            break
        if other is field.me or field.reaches(actor, other, reach_ft):
            return Shot(worths[other.id], other.id)
    return None


def best_area(
    field: Field,
    actor: Character,
    among: Sequence[Character],
    area: Area,
    range_ft: int | None,
    worths: Worths,
) -> Shot | None:
    """It must catch one of `among`. Friends who would be caught count against it."""
    state = field.state
    worths = {c.id: worths[c.id] for c in field.known if suits(area.hits, actor, c)}
    wanted = [other for other in among if worths.get(other.id, 0) > 0]
    placed = [other for other in wanted if position(state, other)]
    if not (position(state, actor) and placed):
        named = sorted((c.id for c in wanted), key=lambda key: -worths[key])[:CAUGHT_WITH_NO_MAP]
        return Shot(sum(worths[key] for key in named), targets=tuple(named)) if named else None
    standing = {
        c.id: footprint(state, actor if c is field.me else c)
        for c in field.known
        if worths.get(c.id)
    }
    best = None
    for to in _aims(field, actor, nearest_first(field, placed), area, range_ft, worths, standing):
        squares = covered(state, actor, area, to)
        caught = [key for key, own in standing.items() if not squares.isdisjoint(own)]
        total = sum(worths[key] for key in caught)
        if total > (best.worth if best else 0) and any(other.id in caught for other in placed):
            best = Shot(total, to=to)
    return best


def _aims(
    field: Field,
    actor: Character,
    wanted: list[Character],
    area: Area,
    range_ft: int | None,
    worths: Worths,
    standing: dict[str, list[Square]],
) -> Iterator[Square | None]:
    state, here = field.state, standing.get(actor.id, footprint(field.state, actor))[0]
    spots = [nearest_square(state, other, here) for other in wanted]
    if is_self_centred(area, range_ft):
        yield None
    elif area.shape != "burst":
        yield from (at for at in spots if at != here)
    else:
        chart, radius = state.setup.atlas.maps[actor.map or ""], area.feet // SQUARE_FT
        shifts = list(product((0, -radius, radius), repeat=2))
        centres = dict.fromkeys(chart.nearest((x + a, y + d)) for a, d in shifts for x, y in spots)

        def rough_worth(at: Square) -> float:
            near = (key for key, own in standing.items() if distance_ft(at, own[0]) <= area.feet)
            return sum(worths[key] for key in near)

        def can_aim(at: Square) -> bool:
            feet = distance_ft(nearest_square(state, actor, at), at)
            return (range_ft is None or feet <= range_ft) and has_line_to_square(state, actor, at)

        best_first = sorted(centres, key=rough_worth, reverse=True)
        yield from islice(filter(can_aim, best_first), CENTRES_TRIED)
