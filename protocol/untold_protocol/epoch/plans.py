"""Plans: the Turns that a party drafts ahead, and plays with one command each."""

from typing import Annotated

from msgspec import Meta

from untold_protocol import limits
from untold_protocol.base import Faces, Id, Record, Square
from untold_protocol.commands import Command, Move
from untold_protocol.epoch.commands import Act, Characters
from untold_protocol.views import Refusal


class Plan(Command, frozen=True, tag="plan"):
    """Drafts a character's next Turn, in place of any earlier draft. No steps clears it."""

    character: Id
    steps: Annotated[tuple[Act, ...], Meta(max_length=limits.PLAN_STEPS)] = ()


class OrderPlans(Command, frozen=True, tag="order_plans"):
    """These characters' plans share out the places that they hold, in this order."""

    characters: Characters


class RunPlan(Move, frozen=True, tag="run_plan"):
    """Claims the Turn and plays the plan. Behind someone else's Turn, it only queues."""

    character: Id
    end_turn: bool = False
    """Once every step is played, the Turn ends though AP are left."""
    dice: Faces = ()


class PlannedMove(Record, frozen=True):
    character: str
    path: tuple[Square, ...]
    """Both ends, and the squares in between where there are walls."""


class PlanStepView(Record, frozen=True):
    command: Act
    ap: int
    """Its own price, repeats included, even if it is refused."""
    label: str
    refusal: Refusal | None = None
    at: Square | None = None
    """Where the character would stand as it begins."""
    aim: Square | None = None
    """Where its target would stand, or its area be pointed."""
    moves: tuple[PlannedMove, ...] = ()
    counts_on: tuple[str, ...] = ()
    """What earlier steps would have done to the character or its target, in words."""


class PlanView(Record, frozen=True):
    steps: tuple[PlanStepView, ...]
    ap: int
    place: int
    """From 1, in the order that the plans are priced in."""
    round: int
    """The Round of the Turn that it is for."""
