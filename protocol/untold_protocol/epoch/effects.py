"""What an action or an item can do. Whatever these cannot say is free text."""

from typing import Annotated, Literal

from msgspec import Meta

from untold_protocol.base import Tagged
from untold_protocol.pack import DiceText, refers, suggested

MomentKind = Literal["combat", "exploration", "social"]
ConditionId = Annotated[str, refers("conditions")]
Feet = Annotated[int, Meta(ge=0, le=10_000)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]


class AnyEffect(Tagged, frozen=True, kw_only=True):
    when: Annotated[
        Literal["always", "success", "failure"],
        Meta(title="When", description="Which outcome of the action's Trial brings it about."),
        suggested("success", given="trial"),
    ] = "always"
    moment: Annotated[
        MomentKind | None,
        Meta(title="Only in", description="It happens in this kind of Moment alone."),
    ] = None


class EffectOnSomeone(AnyEffect, frozen=True, kw_only=True):
    who: Annotated[
        Literal["target", "self"],
        Meta(title="Who", description="With no target, it falls on whoever acts."),
    ] = "target"


class Damage(EffectOnSomeone, frozen=True, kw_only=True, tag="damage"):
    """Takes Vigor away."""

    dice: Annotated[DiceText, Meta(title="Dice", description="Such as 2d6.")]
    add_attribute: Annotated[
        bool, Meta(title="Add the attribute", description="The Trial's or the weapon's.")
    ] = False


class Heal(EffectOnSomeone, frozen=True, kw_only=True, tag="heal"):
    """Gives Vigor back, up to its maximum."""

    dice: Annotated[DiceText, Meta(title="Dice", description="Such as 1d6+2.")]


class Gain(EffectOnSomeone, frozen=True, kw_only=True, tag="gain"):
    """Gives a condition."""

    condition: Annotated[ConditionId, Meta(title="Condition", description="The one to give.")]


class Lose(EffectOnSomeone, frozen=True, kw_only=True, tag="lose"):
    """Ends a condition."""

    condition: Annotated[ConditionId, Meta(title="Condition", description="The one to end.")]


class Aid(EffectOnSomeone, frozen=True, kw_only=True, tag="aid"):
    """Adds to the next Trial in this Moment, without stacking."""

    bonus: Annotated[int, Meta(title="Bonus", description="Added to the roll.", ge=1, le=100)] = 2


class Travel(AnyEffect, frozen=True, kw_only=True, tag="move"):
    """Moves whoever acts."""

    feet: Annotated[Feet, Meta(title="Feet", description="The farthest that they can go.")]


class Push(AnyEffect, frozen=True, kw_only=True, tag="push"):
    """Pushes the target straight away."""

    feet: Annotated[Feet, Meta(title="Feet", description="The map's edge stops it short.")]


class Hide(EffectOnSomeone, frozen=True, kw_only=True, tag="hide"):
    """Makes someone Hidden."""


class ShareDetection(AnyEffect, frozen=True, kw_only=True, tag="share_detection"):
    """Shows the target one Hidden enemy that whoever acts has Detected."""


class Progress(AnyEffect, frozen=True, kw_only=True, tag="progress"):
    """Moves Progress, or Peril when a foe acts."""

    amount: Annotated[Bonus, Meta(title="Amount", description="Below zero, it falls.")] = 1


class Peril(AnyEffect, frozen=True, kw_only=True, tag="peril"):
    """Moves Peril, or Progress when a foe acts."""

    amount: Annotated[Bonus, Meta(title="Amount", description="Below zero, it falls.")] = 1


class Clue(AnyEffect, frozen=True, kw_only=True, tag="clue"):
    """Offers the GM the scene's clues to reveal."""


Effect = (
    Damage
    | Heal
    | Gain
    | Lose
    | Aid
    | Travel
    | Push
    | Hide
    | ShareDetection
    | Progress
    | Peril
    | Clue
)
