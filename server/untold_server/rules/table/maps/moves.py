"""Where a move or a push ends. Each game prices its own moves, and tells of them."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from untold_protocol.base import Square
from untold_protocol.views import Refusal
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.ranges import has_line_to_square
from untold_server.rules.table.maps.squares import (
    SQUARE_FT,
    Moved,
    distance_ft,
    gap,
    off_map,
    position,
)
from untold_server.rules.table.refusal import insist
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.telling import form, tell
from untold_server.rules.table.walls.floor import floor_of
from untold_server.rules.table.walls.looking import glance
from untold_server.rules.table.walls.paths import knowledge

STROLL_FT = 1000
"""How far a move goes while nobody is counting turns."""
DETOUR_SQUARES = 40
"""How much farther a way round is looked for, to say how long it is."""
GLANCES = 6
GLANCE_EVERY = 4
"""On the way, the party looks about after this many steps, or more on a long walk."""


class Route(Struct, frozen=True):
    to: Square
    feet: int
    via: tuple[Square, ...] = ()
    """The squares in between, where there are walls to go round."""
    stopped: bool = False
    """It met something that the party did not know of."""


class Stopped(TableEvent, frozen=True, tag="stopped"):
    character: str

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} finds the way blocked, and stops."
        yield tell(form(text, self.character))


def destination(
    ruling: AnyRuling,
    character: Character,
    to: Square | None,
    reach_ft: int,
    means: str,
    leaps: bool = False,
) -> Route | None:
    """The checked way to a square. There is none for a character who is not on the map."""
    state = ruling.state
    here = position(state, character)
    if here is None or to is None:
        return None
    insist(off_map(state, character, to))
    route, refusal = plan_route(state, ruling.sight.gm, character, to, reach_ft, means, leaps)
    ruling.require(refusal)
    if refusal or leaps or not route.feet:
        return route
    return _walked(state, [here, *route.via, route.to]) if state.setup.atlas.walled() else route


def plan_route(
    state: AnyState,
    gm: bool,
    character: Character,
    to: Square,
    reach_ft: int,
    means: str,
    leaps: bool = False,
) -> tuple[Route, Refusal | None]:
    """The way as its sender knows it, and why it will not do. A leap needs a line and no path."""
    atlas, here = state.setup.atlas, position(state, character)
    assert here is not None
    to = atlas.maps[character.map or ""].fitted(to, atlas.token(character.id).size)
    straight, chart = Route(to, distance_ft(here, to)), atlas.walled()
    if straight.feet > reach_ft:
        message = f"That square is {straight.feet} ft away, and {means} goes {reach_ft} ft."
        return straight, Refusal("out_of_range", message)
    if chart is None or to == here or (leaps and has_line_to_square(state, character, to)):
        return straight, None
    if leaps:
        return straight, Refusal(
            "no_line_of_sight", f"{character.known_as} cannot see that square."
        )
    known, most = knowledge(state, chart, gm), reach_ft // SQUARE_FT
    path = known.path(here, to, most) or known.floor.steps.path(here, to, most + DETOUR_SQUARES)
    route = _along(path) if path else straight
    if path and route.feet <= reach_ft:
        return route, None
    message = f"{known.obstacle(here, to)} is in the way."
    if path:
        message += f" The way round is {route.feet} ft, and {means} goes {reach_ft} ft."
    return route, Refusal("blocked", message)


def pushed(state: AnyState, by: Character, target: Character, feet: int) -> Route | None:
    """Straight away from `by`, until something stops it. There is none without a map."""
    apart, start, atlas = gap(state, by, target), position(state, target), state.setup.atlas
    if apart is None or start is None or atlas.shown is None:
        return None
    (across, down), size = map(_sign, apart), atlas.token(target.id).size
    path = [start]
    for _ in range(feet // SQUARE_FT if across or down else 0):
        onward = path[-1][0] + across, path[-1][1] + down
        if atlas.maps[atlas.shown].fitted(onward, size) != onward:
            break
        path.append(onward)
    return _along(_until_blocked(state, path))


def follow(ruling: AnyRuling, character: str, route: Route) -> None:
    every = max(GLANCE_EVERY, len(route.via) // GLANCES + 1)
    for square in route.via[every - 1 :: every]:
        if explored := glance(ruling.state, character, square):
            ruling.emit(explored)
    ruling.emit(Moved(character, route.to))
    if route.stopped:
        ruling.emit(Stopped(character))


def _walked(state: AnyState, path: list[Square]) -> Route:
    walked = _until_blocked(state, path)
    return _along(walked, stopped=len(walked) < len(path))


def _until_blocked(state: AnyState, path: list[Square]) -> list[Square]:
    if chart := state.setup.atlas.walled():
        steps = floor_of(chart, state.play.vision.doors).steps
        for taken, step in enumerate(pairwise(path)):
            if not steps.allows(*step):
                return path[: taken + 1]
    return path


def _along(path: list[Square], stopped: bool = False) -> Route:
    return Route(path[-1], SQUARE_FT * (len(path) - 1), tuple(path[1:-1]), stopped)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
