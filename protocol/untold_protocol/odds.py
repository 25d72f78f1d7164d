"""The odds of a command, before it is given."""

from typing import Any

from untold_protocol.base import Record, Tagged


class AskOdds(Tagged, frozen=True, tag="odds"):
    """For an option's command. With no target or square, it covers each target. Gives `Odds`."""

    command: dict[str, Any]


class Span(Record, frozen=True):
    low: int
    high: int


class SeenTotals(Record, frozen=True):
    """The totals that the viewer has lately seen rolled against someone, from low to high."""

    hit: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()


class Odds(Record, frozen=True):
    odds: dict[str, float]
    """The chance of success on each target whose numbers the viewer knows. "" is no target."""
    damage: dict[str, float] = {}
    """The damage to expect on each of those, with misses and defences counted."""
    fells: dict[str, float] = {}
    """The chance that this damage brings them down."""
    roll: Span | None = None
    """What the roll can come to, if there is one."""
    deals: Span | None = None
    """The damage of a success, before any defence."""
    unknown: dict[str, SeenTotals] = {}
    """The other targets."""
