"""Asking the referee about a command without giving it."""

from typing import Any

from untold_protocol.base import Record, Tagged
from untold_protocol.views import Refusal


class Rehearse(Tagged, frozen=True, tag="rehearse"):
    """Whether the command would be accepted now. Nothing is stored. Gives a `Verdict`."""

    command: dict[str, Any]


class Verdict(Record, frozen=True):
    refusal: Refusal | None = None
    forecast: Any = None
    """The numbers that the command would lead to, where its game gives them."""
