"""An Untold Epoch pack: all that the rules leave to the table."""

from typing import Annotated, Literal

from msgspec import Meta

from untold_protocol.base import Name, Record
from untold_protocol.effects import (
    AnyAura,
    AnyTrigger,
    Immune,
    OptionalArea,
    OptionalLimit,
    Resists,
    Vulnerable,
)
from untold_protocol.epoch.effects import ActionId as ActionId
from untold_protocol.epoch.effects import Bonus, ConditionId, Effect, Feet, MomentKind
from untold_protocol.pack import Content, DiceText, Pack, Scene, Template, refers

AttributeId = Annotated[str, refers("attributes")]
SkillId = Annotated[str, refers("skills")]
ItemId = Annotated[str, refers("items")]
FeatureId = Annotated[str, refers("features")]

Rating = Annotated[int, Meta(ge=0, le=1000)]
Count = Annotated[int, Meta(ge=1, le=1000)]
RoundLength = Annotated[int, Meta(ge=0, le=366 * 24 * 60 * 60)]

Occasion = Literal["combat", "exploration", "social", "outside"]
"""A kind of Moment, or the time outside them."""
Reach = Literal["enemy", "ally", "standing_ally", "self_or_ally", "anyone"]

Target = Annotated[
    Reach | None,
    Meta(title="Target", description="Whom it is aimed at. A standing ally is not Down."),
]
Range = Annotated[
    Feet | None, Meta(title="Range, in feet", description="Checked on a map. Adjacent is 5.")
]
Effects = Annotated[
    tuple[Effect, ...], Meta(title="Effects", description="In the order given.", max_length=20)
]
Granted = Annotated[
    tuple[ActionId, ...],
    Meta(title="Special actions", description="Beyond those that everyone has.", max_length=50),
]
Open = Annotated[
    bool, Meta(title="In the hero builder", description="Or else it is secret until given.")
]
OpenRating = Annotated[
    bool,
    Meta(title="In the hero builder", description="It also is if a ready-made hero has it."),
]
RatingCost = Annotated[Rating, Meta(title="Cost", description="In the builder's points, for +1.")]
Cost = Annotated[Rating, Meta(title="Cost", description="In the hero builder's points.")]


class Attribute(Content, frozen=True, kw_only=True):
    """What a character is born with."""

    open: OpenRating = False
    cost: RatingCost = 2


class Skill(Content, frozen=True, kw_only=True):
    """What a character has learnt."""

    dice: Annotated[
        DiceText, Meta(title="Trial dice", description="Rolled for each Trial of this skill.")
    ] = "1d20"
    open: OpenRating = False
    cost: RatingCost = 1


class Trial(Record, frozen=True, kw_only=True):
    skill: Annotated[SkillId, Meta(title="Skill", description="It also sets the dice.")]
    attributes: Annotated[
        tuple[AttributeId, ...],
        Meta(
            title="Attribute",
            description="Several give a choice. A weapon brings its own.",
            max_length=10,
        ),
    ] = ()
    against: Annotated[
        Literal["difficulty", "ward", "highest_ward", "hidden_wards"],
        Meta(
            title="Against",
            description="The Difficulty, the target's Ward, the highest Ward among enemies in "
            "sight, or each Hidden enemy's Ward, to Detect it.",
        ),
    ] = "difficulty"
    difficulty: Annotated[
        Rating | None, Meta(title="Fixed Difficulty", description="Used in place of the scene's.")
    ] = None


class Need(Record, frozen=True, kw_only=True):
    condition: Annotated[ConditionId, Meta(title="Condition", description="On whoever acts.")]
    moment: Annotated[
        MomentKind | None, Meta(title="Only in", description="Needed in this kind of Moment alone.")
    ] = None


class Mode(Record, frozen=True, kw_only=True):
    """One of the things that an action can be used for."""

    name: Annotated[Name, Meta(title="Name", description="A word or two for its button.")]
    moment: Annotated[
        MomentKind | None,
        Meta(title="Only in", description="Offered in this kind of Moment alone."),
    ] = None
    target: Target = None
    range_ft: Range = None
    effects: Effects = ()


class Action(Content, frozen=True, kw_only=True):
    """Something to spend AP on."""

    ap: Annotated[
        int, Meta(title="AP", description="Each repeat in a Turn costs one more.", ge=0, le=20)
    ] = 1
    moments: Annotated[
        tuple[Occasion, ...],
        Meta(title="Moments", description="Where it is legal. Outside, it is free.", max_length=4),
    ] = ("combat",)
    everyone: Annotated[
        bool,
        Meta(
            title="Everyone has it",
            description="Otherwise it is secret until a template, a feature or an award gives it.",
        ),
    ] = False
    attack: Annotated[
        bool, Meta(title="An attack", description="It ends Hidden, with a bonus to its Trial.")
    ] = False
    uses: Annotated[
        Literal["weapon", "melee", "ranged", "item"] | None,
        Meta(title="Uses", description="Any weapon, one kind of weapon, or an item's own effects."),
    ] = None
    needs: Annotated[Need | None, Meta(title="Needs", description="A condition to meet.")] = None
    target: Target = None
    range_ft: Range = None
    trial: Annotated[Trial | None, Meta(title="Trial", description="Rolled first.")] = None
    effects: Effects = ()
    modes: Annotated[
        tuple[Mode, ...],
        Meta(title="Modes", description="Whoever acts picks one as well.", max_length=10),
    ] = ()
    area: OptionalArea = None
    limit: OptionalLimit = None


class Weapon(Record, frozen=True, kw_only=True):
    attribute: Annotated[AttributeId, Meta(title="Attribute", description="To hit and to harm.")]
    ranged: Annotated[bool, Meta(title="Ranged", description="Otherwise melee.")] = False
    range_ft: Annotated[Feet, Meta(title="Range, in feet", description="Adjacent is 5.")] = 5
    dice: Annotated[
        DiceText, Meta(title="Dice", description="They replace each die of the action's damage.")
    ] = ""


class Trigger(AnyTrigger, frozen=True, kw_only=True):
    """Effects that come by themselves. Their target is the other party, or else the bearer."""

    effects: Effects


class Aura(AnyAura, frozen=True, kw_only=True):
    """Those within it have a condition, for as long as they stay."""

    condition: Annotated[ConditionId, Meta(title="Condition")]


class Trait(Content, frozen=True, kw_only=True):
    """What a feature, a condition or an item changes while a character has it."""

    ap: Annotated[Bonus, Meta(title="AP", description="Added to each Turn.")] = 0
    trials: Annotated[Bonus, Meta(title="Trials", description="Added to every Trial.")] = 0
    ward: Annotated[Bonus, Meta(title="Ward", description="Added to Ward.")] = 0
    ranged_ward: Annotated[
        Bonus, Meta(title="Ward at range", description="Added to Ward against ranged attacks.")
    ] = 0
    triggers: Annotated[
        tuple[Trigger, ...],
        Meta(title="Triggers", description="What it does by itself.", max_length=10),
    ] = ()
    aura: Annotated[Aura | None, Meta(title="Aura", description="It follows its bearer.")] = None
    resists: Resists = ()
    immune: Immune = ()
    vulnerable: Vulnerable = ()


class Item(Trait, frozen=True, kw_only=True):
    """A weapon, or anything else that is carried."""

    weapon: Annotated[Weapon | None, Meta(title="Weapon", description="How it is wielded.")] = None
    used_up: Annotated[bool, Meta(title="Used up", description="One use spends it.")] = False
    target: Target = None
    range_ft: Range = None
    effects: Effects = ()
    actions: Granted = ()
    open: Open = False
    cost: Cost = 0


class Feature(Trait, frozen=True, kw_only=True):
    """A lasting talent."""

    actions: Granted = ()
    open: Open = False
    cost: Cost = 0


class Condition(Trait, frozen=True, kw_only=True):
    """A passing state."""

    lasts: Annotated[
        Literal["phase", "moment", "until_removed"],
        Meta(
            title="Lasts",
            description="Until the next Phase of the side that caused it, until the Moment ends, "
            "or until something removes it.",
        ),
    ] = "phase"
    ends_on_move: Annotated[
        bool, Meta(title="Ends on moving", description="Being pushed counts.")
    ] = False


class Creature(Template, frozen=True, kw_only=True):
    """A character or a creature."""

    ward: Annotated[Rating, Meta(title="Ward", description="The target of Trials against it.")] = 12
    vigor: Annotated[Count, Meta(title="Vigor", description="At 0 it is Down.")] = 10
    attributes: Annotated[
        dict[AttributeId, Bonus], Meta(title="Attributes", description="The rest are 0.")
    ] = {}
    skills: Annotated[
        dict[SkillId, Bonus], Meta(title="Skills", description="The rest are 0.")
    ] = {}
    items: Annotated[
        dict[ItemId, Count], Meta(title="Gear", description="How many of each.", max_length=50)
    ] = {}
    features: Annotated[
        tuple[FeatureId, ...], Meta(title="Features", description="Lasting talents.", max_length=50)
    ] = ()
    actions: Granted = ()


class EpochScene(Scene, frozen=True, kw_only=True):
    """A ready cast, with the numbers for its Moment."""

    moment: Annotated[
        MomentKind, Meta(title="Moment", description="The kind that it is meant for.")
    ] = "combat"
    difficulty: Annotated[
        Rating | None, Meta(title="Difficulty", description="Easy is 8, normal 12 and hard 16.")
    ] = None
    progress: Annotated[
        Count | None, Meta(title="Progress", description="How much fills the party's track.")
    ] = None
    peril: Annotated[
        Count | None, Meta(title="Peril", description="How much fills the track against them.")
    ] = None
    round_s: Annotated[
        RoundLength | None,
        Meta(title="Round length, in seconds", description="A Combat Round is always 15."),
    ] = None


class EpochPack(Pack, frozen=True, kw_only=True):
    game: Literal["epoch"] = "epoch"
    actions: Annotated[dict[str, Action], Meta(title="Actions", description="What AP buys.")] = {}
    templates: Annotated[
        dict[str, Creature],
        Meta(title="Characters and creatures", description="An edit changes those added later."),
    ] = {}
    scenes: Annotated[
        dict[str, EpochScene], Meta(title="Scenes", description="Ready casts, with their clues.")
    ] = {}
    items: Annotated[dict[str, Item], Meta(title="Items", description="Weapons and gear.")] = {}
    features: Annotated[
        dict[str, Feature], Meta(title="Features", description="Lasting talents.")
    ] = {}
    conditions: Annotated[
        dict[str, Condition],
        Meta(title="Conditions", description="Beyond Surprised, Hidden and Down."),
    ] = {}
    attributes: Annotated[
        dict[str, Attribute], Meta(title="Attributes", description="One is added to each Trial.")
    ] = {}
    skills: Annotated[
        dict[str, Skill], Meta(title="Skills", description="Each with its Trial dice.")
    ] = {}
