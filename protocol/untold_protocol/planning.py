"""Queries about the table as its plans would leave it."""

from typing import Any

from untold_protocol.base import Id, Record, Tagged
from untold_protocol.odds import Odds


class AsPlanned(Tagged, frozen=True, tag="as_planned"):
    """Answers `query` as if the character were up, with its plan and those before it played."""

    character: Id
    query: dict[str, Any]


class AskPlanOdds(Tagged, frozen=True, tag="plan_odds"):
    """Gives `PlanOdds`."""


class PlanOdds(Record, frozen=True):
    plans: dict[str, tuple[Odds | None, ...]]
    """By character, each step's odds if all before it succeed. Null for a refused step."""
