"""What an action or an item can do. Whatever these cannot say is free text."""

from typing import Annotated, Literal

from msgspec import Meta, field

from untold_protocol import effects
from untold_protocol.base import Tagged
from untold_protocol.pack import DiceText, refers, suggested

MomentKind = Literal["combat", "exploration", "social"]
ConditionId = Annotated[str, refers("conditions")]
ActionId = Annotated[str, refers("actions")]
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
    who: effects.Who = "target"


class Damage(EffectOnSomeone, frozen=True, kw_only=True, tag="damage"):
    """Takes Vigor away."""

    dice: Annotated[DiceText, Meta(title="Dice", description="Such as 2d6.")]
    add_attribute: Annotated[
        bool, Meta(title="Add the attribute", description="The Trial's or the weapon's.")
    ] = False
    kind: effects.DamageKind = None


class Heal(EffectOnSomeone, frozen=True, kw_only=True, tag="heal"):
    """Gives Vigor back, up to its maximum."""

    # A factory's value is always written out, and the first release's types require this field.
    dice: Annotated[DiceText, Meta(title="Dice", description="Such as 1d6+2.")] = field(
        default_factory=str
    )
    of_damage: effects.OfDamage = 0


class Gain(EffectOnSomeone, frozen=True, kw_only=True, tag="gain"):
    """Gives a condition."""

    condition: Annotated[ConditionId, Meta(title="Condition", description="The one to give.")]
    rounds: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None,
        Meta(title="Rounds", description="It lasts this many of its bearer's Turns."),
    ] = None


class Lose(EffectOnSomeone, frozen=True, kw_only=True, tag="lose"):
    """Ends a condition."""

    condition: Annotated[ConditionId, Meta(title="Condition", description="The one to end.")]


class Aid(EffectOnSomeone, frozen=True, kw_only=True, tag="aid"):
    """Adds to the next Trial in this Moment, without stacking."""

    bonus: Annotated[int, Meta(title="Bonus", description="Added to the roll.", ge=1, le=100)] = 2


class Travel(AnyEffect, frozen=True, kw_only=True, tag="move"):
    """Moves whoever acts."""

    feet: Annotated[Feet, Meta(title="Feet", description="The farthest that they can go.")]


class Push(EffectOnSomeone, frozen=True, kw_only=True, tag="push"):
    """Pushes the target straight away."""

    feet: Annotated[Feet, Meta(title="Feet", description="A wall or the map's edge stops it.")]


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


class Shield(EffectOnSomeone, frozen=True, kw_only=True, tag="shield"):
    """Gives a pool that takes damage first, until the Moment ends. The larger of two stands."""

    amount: effects.ShieldAmount


class Summon(AnyEffect, frozen=True, kw_only=True, tag="summon"):
    """Calls a creature to the side of whoever acts, for them to play."""

    template: effects.Summoned
    rounds: effects.SummonRounds = None


class Give(EffectOnSomeone, frozen=True, kw_only=True, tag="give"):
    """Gives an item, a feature or an action, as an award does."""

    kind: Annotated[Literal["items", "features", "actions"], Meta(title="From")]
    id: effects.GivenId


class Use(AnyEffect, frozen=True, kw_only=True, tag="use"):
    """Has a trigger's bearer take an action at once, for no AP. An attack goes to the opponent."""

    action: Annotated[ActionId, Meta(title="Action")]


class Remind(AnyEffect, frozen=True, kw_only=True, tag="remind"):
    """Tells the GM alone of something to settle."""

    text: effects.Reminder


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
    | Shield
    | Summon
    | Give
    | Use
    | Remind
)
