"""Queries for what a map shows while a token is dragged or a distance is asked."""

from typing import Annotated

from msgspec import Meta, field

from untold_protocol import limits
from untold_protocol.base import Amount, Id, Record, Spot, Square, Tagged
from untold_protocol.views import Refusal


class AskReach(Tagged, frozen=True, tag="reach"):
    """Where a character could go with an option's `reach_ft` and `leaps`. Gives a `Reachable`."""

    character: Id
    reach_ft: Amount
    leaps: bool = False


class Reachable(Record, frozen=True):
    squares: tuple[str, ...]
    """A row each, as `fog` is."""


class AskRoute(Tagged, frozen=True, tag="route"):
    """The way that it would take to one square. Gives a `PlannedRoute`."""

    character: Id
    to: Spot
    reach_ft: Amount
    leaps: bool = False


class PlannedRoute(Record, frozen=True):
    path: tuple[Square, ...]
    """Both ends, and the squares in between where there are walls."""
    feet: int
    refusal: Refusal | None = None


class Footprint(Record, frozen=True):
    at: Spot
    size: Annotated[int, Meta(ge=1, le=limits.TOKEN_SQUARES)] = 1
    id: Id | None = None
    """The character who stands there."""


class Measure(Tagged, frozen=True, tag="measure"):
    """Gives `Measures`."""

    start: Footprint = field(name="from")
    ends: Annotated[tuple[Footprint, ...], Meta(max_length=2 * limits.CHARACTERS)] = field(
        name="to"
    )


class Measures(Record, frozen=True):
    feet: tuple[int, ...]
    no_line: tuple[str, ...] = ()
    """The characters that the first one has no line to."""
