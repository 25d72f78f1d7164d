"""Untold's content. A card is composed from a few effects; the rest is text for the GM."""

from typing import Annotated, Literal

from msgspec import Meta, field

from untold_protocol import pack
from untold_protocol.base import Name, Record, Tagged
from untold_protocol.effects import (
    AnyAura,
    AnyTrigger,
    DamageKind,
    GivenId,
    Immune,
    OfDamage,
    OptionalArea,
    OptionalLimit,
    Reminder,
    Resists,
    ShieldAmount,
    Summoned,
    SummonRounds,
    Vulnerable,
    Who,
)

Aspect = Literal["body", "mind", "soul"]
Bonus = Literal[
    "body_atk",
    "body_def",
    "body_boost",
    "mind_atk",
    "mind_def",
    "mind_boost",
    "soul_atk",
    "soul_def",
    "soul_boost",
    "vit",
    "initiative",
]
CardKind = Literal["race", "minion", "aspect", "power", "bane", "aid"]
PowerType = Literal[
    "aegis", "augmenting", "condition", "damaging", "dominion", "draining", "healing", "transition"
]
ActionType = Literal["standard", "move", "free", "full", "extended"]
Duration = Literal["instant", "round", "rounds", "encounter", "constant", "until_overcome"]
Range = Literal["self", "touch", "near", "far", "sight"]

CardId = Annotated[str, pack.refers("cards")]
Points = Annotated[int, Meta(ge=0, le=1000)]
Count = Annotated[int, Meta(ge=1, le=1000)]
Change = Annotated[int, Meta(ge=-1000, le=1000)]
Mag = Annotated[Points, Meta(title="MAG")]
PerBoost = Annotated[Points, Meta(title="Per Boost", description="Added for each point spent.")]


class Damage(Tagged, frozen=True, tag="damage"):
    """Takes MAG, less the target's VIT, off the target's UP."""

    mag: Mag
    per_boost: PerBoost = 0
    piercing: Annotated[bool, Meta(title="Piercing", description="Half VIT counts.")] = False
    kind: DamageKind = None
    who: Who = "target"


class Grant(Tagged, frozen=True, tag="grant"):
    """Raises one of the target's bonuses, or its VIT, for the card's duration."""

    bonus: Annotated[Bonus, Meta(title="Bonus")]
    amount: Annotated[Points, Meta(title="Amount")]
    per_boost: PerBoost = 0
    who: Who = "target"


class Bestow(Tagged, frozen=True, tag="bestow"):
    """Gives the target a Bane or an Aid Card for the card's duration."""

    card: Annotated[CardId, Meta(title="Bane or Aid")]
    overcome_at_once: Annotated[
        bool, Meta(title="Overcome at once", description="The target gets a first roll now.")
    ] = False
    rounds: Annotated[
        Count | None, Meta(title="Rounds", description="It lasts this many of its bearer's turns.")
    ] = None
    who: Who = "target"


class Drain(Tagged, frozen=True, tag="drain"):
    """Takes MAG off one of the target's bonuses, which comes back a point at a time."""

    bonus: Annotated[Bonus, Meta(title="Bonus")]
    mag: Mag
    per_boost: PerBoost = 0
    return_minutes: Annotated[
        int, Meta(title="Minutes a point", description="How fast it returns.", ge=1, le=1_000_000)
    ] = 60
    who: Who = "target"


class Heal(Tagged, frozen=True, tag="heal"):
    """Gives back MAG in UP, or one drained point for every 3 MAG, once a day for each target."""

    # A factory's value is always written out, and the first release's types require this field.
    mag: Mag = field(default_factory=int)
    of_damage: OfDamage = 0
    who: Who = "target"


class Stall(Tagged, frozen=True, tag="stall"):
    """Makes the target lose its next Standard Action."""

    who: Who = "target"


class Teleport(Tagged, frozen=True, tag="teleport"):
    """Puts the card's user on a square of their choice."""

    feet: Annotated[Count, Meta(title="Feet")]


class Push(Tagged, frozen=True, tag="push"):
    """Pushes the target straight away."""

    feet: Annotated[Count, Meta(title="Feet", description="A wall or the map's edge stops it.")]
    who: Who = "target"


class Shield(Tagged, frozen=True, tag="shield"):
    """Gives a pool that takes damage first, until the combat ends. The larger of two stands."""

    amount: ShieldAmount
    who: Who = "target"


class Summon(Tagged, frozen=True, tag="summon"):
    """Calls a Minion to the side of the card's user, for them to play."""

    template: Summoned
    rounds: SummonRounds = None


class Give(Tagged, frozen=True, kw_only=True, tag="give"):
    """Gives a card, as an award does."""

    kind: Annotated[Literal["cards"], Meta(title="From")] = "cards"
    id: GivenId
    who: Who = "target"


class Use(Tagged, frozen=True, tag="use"):
    """Has a trigger's bearer play a card at once, for nothing. An attack goes to the opponent."""

    card: Annotated[CardId, Meta(title="Card")]


class Remind(Tagged, frozen=True, tag="remind"):
    """Tells the GM alone of something to settle."""

    text: Reminder


Effect = (
    Damage
    | Grant
    | Bestow
    | Drain
    | Heal
    | Stall
    | Teleport
    | Push
    | Shield
    | Summon
    | Give
    | Use
    | Remind
)
Effects = Annotated[tuple[Effect, ...], Meta(title="Effects", max_length=10)]


class Trigger(AnyTrigger, frozen=True, kw_only=True):
    """Effects that come by themselves. Their target is the other party, or else the bearer."""

    effects: Effects


class Aura(AnyAura, frozen=True, kw_only=True):
    """Those within it have a Bane or an Aid, for as long as they stay."""

    card: Annotated[CardId, Meta(title="Bane or Aid")]


class Bonuses(Record, frozen=True):
    body_atk: Annotated[Change, Meta(title="Body ATK")] = 0
    body_def: Annotated[Change, Meta(title="Body DEF")] = 0
    body_boost: Annotated[Change, Meta(title="Body Boost")] = 0
    mind_atk: Annotated[Change, Meta(title="Mind ATK")] = 0
    mind_def: Annotated[Change, Meta(title="Mind DEF")] = 0
    mind_boost: Annotated[Change, Meta(title="Mind Boost")] = 0
    soul_atk: Annotated[Change, Meta(title="Soul ATK")] = 0
    soul_def: Annotated[Change, Meta(title="Soul DEF")] = 0
    soul_boost: Annotated[Change, Meta(title="Soul Boost")] = 0
    vit: Annotated[Change, Meta(title="VIT")] = 0
    initiative: Annotated[Change, Meta(title="Initiative")] = 0


class OpposedRoll(Record, frozen=True):
    attack: Annotated[Aspect, Meta(title="User's ATK")]
    defence: Annotated[Aspect, Meta(title="Target's DEF")]
    kind: Annotated[Literal["to_hit", "contest"], Meta(title="Roll")] = "to_hit"


class Overcome(Record, frozen=True):
    aspect: Annotated[Aspect, Meta(title="Victim's DEF")]
    target: Annotated[Count, Meta(title="Total to meet")]


class Talent(Record, frozen=True):
    kind: Annotated[Literal["skill", "trait"], Meta(title="Skill or Trait")]
    bonus: Annotated[Change, Meta(title="Bonus", description="On Checks and Contests.")] = 0
    applies: Annotated[
        Name | None, Meta(title="Used to", description="Such as: swim, climb or balance.")
    ] = None


class Card(pack.Content, frozen=True, kw_only=True):
    """A Race, Minion, Aspect, Power, Bane or Aid Card."""

    kind: Annotated[CardKind, Meta(title="Kind")] = "power"
    power: Annotated[PowerType | None, Meta(title="Power type")] = None
    up: Annotated[Points, Meta(title="UP", description="At least 1; a Bane or Aid costs 0.")] = 0
    hot: Annotated[
        bool,
        Meta(title="Hot Swap", description="It waits in the hand, and the Buffer pays for it."),
    ] = False
    open: Annotated[
        bool,
        Meta(title="In the deck builder", description="Or else it is secret until given or used."),
    ] = False
    action: Annotated[
        ActionType | None, Meta(title="Action", description="None for a card that is always on.")
    ] = None
    turns: Annotated[
        Count | None, Meta(title="Turns", description="The Full turns of an Extended action.")
    ] = None
    duration: Annotated[Duration, Meta(title="Duration")] = "instant"
    rounds: Annotated[
        Count | None, Meta(title="Rounds", description="For a duration of several Rounds.")
    ] = None
    range: Annotated[
        Range, Meta(title="Range", description="Touch is 5 ft, Near 30 ft and Far 120 ft.")
    ] = "self"
    target: Annotated[
        Literal["anyone", "ally", "every_foe"],
        Meta(title="Target", description="Who in range it is played on."),
    ] = "anyone"
    roll: Annotated[
        OpposedRoll | None, Meta(title="Roll", description="Without one it simply takes effect.")
    ] = None
    boost: Annotated[
        Aspect | None, Meta(title="Boosted by", description="The Aspect whose Boost it spends.")
    ] = None
    effects: Effects = ()
    bonuses: Annotated[
        Bonuses | None, Meta(title="Bonuses", description="They count while it is in play.")
    ] = None
    speed_ft: Annotated[
        Points | None, Meta(title="Movement, in feet", description="In place of the usual 30.")
    ] = None
    talent: Annotated[Talent | None, Meta(title="Skill or Trait")] = None
    overcome: Annotated[
        Overcome | None, Meta(title="Overcome Roll", description="How a Bane is thrown off.")
    ] = None
    family: Annotated[
        Name | None, Meta(title="Family", description="The name that all its ranks share.")
    ] = None
    rank: Annotated[Count | None, Meta(title="Rank", description="Its place in the family.")] = None
    power_name: Annotated[
        Name | None, Meta(title="Power's name", description="For a Race's own attack.")
    ] = None
    area: OptionalArea = None
    limit: OptionalLimit = None
    triggers: Annotated[
        tuple[Trigger, ...],
        Meta(title="Triggers", description="What it does by itself while in play.", max_length=10),
    ] = ()
    aura: Annotated[Aura | None, Meta(title="Aura", description="It follows its bearer.")] = None
    resists: Resists = ()
    immune: Immune = ()
    vulnerable: Vulnerable = ()
    picture: pack.PictureId = ""


class Template(pack.Template, frozen=True, kw_only=True):
    """A ready-made deck."""

    up: Annotated[Count, Meta(title="Total UP")]
    cards: Annotated[
        tuple[CardId, ...],
        Meta(
            title="Cards",
            description="The deck and its Hot Swaps. A rank includes those below it.",
            max_length=60,
        ),
    ]


class UntoldPack(pack.Pack, frozen=True, kw_only=True):
    game: Literal["untold"]
    cards: Annotated[dict[str, Card], Meta(title="Cards")] = field(default_factory=dict)
    templates: Annotated[dict[str, Template], Meta(title="Characters and creatures")] = field(
        default_factory=dict
    )
    scenes: Annotated[dict[str, pack.Scene], Meta(title="Scenes")] = field(default_factory=dict)
