"""The commands of Untold Epoch, beyond those of every table."""

from typing import Annotated, Literal

from msgspec import Meta

from untold_protocol.base import Amount, Faces, Id, Spot
from untold_protocol.commands import GmMove, Move
from untold_protocol.effects import DamageKind
from untold_protocol.epoch.effects import Bonus, MomentKind
from untold_protocol.epoch.pack import Count, Rating, RoundLength
from untold_protocol.feed import Outcome

Characters = Annotated[tuple[Id, ...], Meta(max_length=1000)]


# Moments and Phases


class BeginMoment(GmMove, frozen=True, tag="begin_moment"):
    """What is left out comes from the Surprise check and from the scene on stage."""

    kind: MomentKind
    surprised: Characters | None = None
    round_s: RoundLength | None = None
    difficulty: Rating | None = None
    progress_goal: Count | None = None
    peril_goal: Count | None = None


class EndPhase(GmMove, frozen=True, tag="end_phase"):
    """Whoever has yet to act passes. Outside Combat, `round_s` is this Round's length."""

    round_s: RoundLength | None = None


class EndMoment(GmMove, frozen=True, tag="end_moment"):
    """With no `outcome`, it ends as the view proposes."""

    outcome: Outcome | None = None
    summary: Annotated[str, Meta(max_length=500)] | None = None


# Turns


class TakeTurn(Move, frozen=True, tag="take_turn"):
    character: Id


class HoldTurn(Move, frozen=True, tag="hold_turn"):
    """Hands back an unused Turn, or leaves the queue, to act later in the Phase."""

    character: Id


class PassTurn(Move, frozen=True, tag="pass_turn"):
    """Gives up this Round's Turn without waiting for it. The GM skips a character with it."""

    character: Id


class Act(Move, frozen=True, tag="act"):
    character: Id
    action: Id
    target: Id | None = None
    choice: Annotated[str, Meta(min_length=1, max_length=600)] | None = None
    to: Spot | None = None
    dice: Faces = ()
    free: bool = False
    """The GM waives the cost."""
    targets: Annotated[tuple[Id, ...], Meta(max_length=300)] = ()
    """Whom an area catches, when there is no map."""


class Propose(Move, frozen=True, tag="propose"):
    """Says what a character tries that no action covers. The GM answers with `improvise`."""

    character: Id
    text: Annotated[str, Meta(min_length=1, max_length=400)]


class DropProposal(Move, frozen=True, tag="drop_proposal"):
    character: Id


# Trials


class Look(Move, frozen=True, tag="look"):
    character: Id
    dice: Faces = ()


class CallTrial(GmMove, frozen=True, tag="call_trial"):
    characters: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=1000)]
    skill: Id
    attribute: Id
    difficulty: Rating | None = None


class RollTrial(Move, frozen=True, tag="roll_trial"):
    """Answers the GM's call."""

    character: Id
    dice: Faces = ()


class CancelTrial(GmMove, frozen=True, tag="cancel_trial"):
    character: Id


# Overrules


class HandTurn(GmMove, frozen=True, tag="hand_turn"):
    """Gives the open Turn to this character. Whoever had it goes next."""

    character: Id


class OrderQueue(GmMove, frozen=True, tag="order_queue"):
    """Puts these at the front of the queue, in this order."""

    queue: Characters


class ReopenTurn(GmMove, frozen=True, tag="reopen_turn"):
    character: Id


class Improvise(GmMove, frozen=True, tag="improvise"):
    character: Id
    text: Annotated[str, Meta(min_length=1, max_length=400)]
    ap: Rating = 1
    skill: Id | None = None
    attribute: Id | None = None
    """With both, the character is called to a Trial as well."""
    difficulty: Rating | None = None


class EditSheet(GmMove, frozen=True, tag="edit_sheet"):
    """Sets the numbers that are given, and leaves the rest."""

    character: Id
    vigor: Amount | None = None
    max_vigor: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    ward: Rating | None = None
    ap: Rating | None = None
    aid: Rating | None = None
    attributes: dict[Id, Bonus] = {}
    skills: dict[Id, Bonus] = {}


class EditMoment(GmMove, frozen=True, tag="edit_moment"):
    """Sets the numbers that are given, and leaves the rest."""

    progress: Rating | None = None
    peril: Rating | None = None
    progress_goal: Count | None = None
    peril_goal: Count | None = None
    difficulty: Rating | None = None
    round_s: RoundLength | None = None


class DealDamage(GmMove, frozen=True, tag="deal_damage"):
    character: Id
    amount: Amount | str
    """A number, or dice such as `2d6`."""
    dice: Faces = ()
    kind: DamageKind = None


class GiveHealing(GmMove, frozen=True, tag="give_healing"):
    character: Id
    amount: Amount | str
    dice: Faces = ()


class SetCondition(GmMove, frozen=True, tag="set_condition"):
    character: Id
    condition: Id
    """One from the pack, or `surprised`, `hidden` or `down`."""
    on: bool


class SetDetection(GmMove, frozen=True, tag="set_detection"):
    character: Id
    by: Id
    on: bool


class ResetLooks(GmMove, frozen=True, tag="reset_looks"):
    pass


class Award(GmMove, frozen=True, tag="award"):
    """Gives a character something from the pack. A count below zero takes it away."""

    character: Id
    kind: Literal["items", "features", "actions"]
    id: Id
    count: Annotated[int, Meta(ge=-1000, le=1000)] = 1
