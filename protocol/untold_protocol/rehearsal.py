"""Asking the referee about a command without giving it."""

from typing import Any

from untold_protocol.base import Record, Square, Tagged
from untold_protocol.views import Refusal


class Rehearse(Tagged, frozen=True, tag="rehearse"):
    """Whether the command would be accepted now. Nothing is stored. Gives a `Verdict`."""

    command: dict[str, Any]


class Verdict(Record, frozen=True):
    refusal: Refusal | None = None
    forecast: Any = None
    """The numbers that the command would lead to, where its game gives them."""


class AreaForecast(Record, frozen=True):
    """Where an area would fall, as far as the viewer sees."""

    squares: tuple[Square, ...]
    caught: tuple[str, ...]


class EntryForecast(Record, frozen=True):
    says: dict[str, str]
    """What each entry to be saved would do, by `kind/id`."""
