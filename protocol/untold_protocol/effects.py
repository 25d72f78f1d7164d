"""The words that both games' packs share: areas, limits, triggers, auras and kinds of damage."""

from typing import Annotated, Literal

from msgspec import Meta

from untold_protocol.base import Name, Record
from untold_protocol.pack import TemplateId

Hits = Literal["everyone", "enemies", "allies"]
Per = Literal["round", "encounter", "day"]
On = Literal[
    "turn_start", "turn_end", "hit", "missed", "hits", "ally_attacked", "below_half", "down"
]

Span = Annotated[int, Meta(title="Feet", description="A square is 5.", ge=0, le=300)]
Caught = Annotated[
    Hits, Meta(title="Affects", description="Allies include whoever acts, or bears it.")
]


class Area(Record, frozen=True, kw_only=True):
    """Each target is rolled against separately, and damage is rolled once."""

    shape: Annotated[
        Literal["burst", "cone", "line"],
        Meta(title="Shape", description="A burst is round a square. The others start at its user."),
    ]
    feet: Span
    hits: Caught = "everyone"


class Limit(Record, frozen=True, kw_only=True):
    times: Annotated[int, Meta(title="Times", ge=1, le=1000)]
    per: Annotated[
        Per, Meta(title="Per", description="An encounter is an Epoch Moment or an Untold combat.")
    ]


OptionalArea = Annotated[
    Area | None, Meta(title="Area", description="It falls on all who stand in it.")
]
OptionalLimit = Annotated[Limit | None, Meta(title="Limit", description="How often it works.")]


class AnyTrigger(Record, frozen=True, kw_only=True):
    """Each game adds its `effects`."""

    on: Annotated[
        On,
        Meta(
            title="When",
            extra_json_schema={
                "labels": {
                    "turn_start": "Its turn starts",
                    "turn_end": "Its turn ends",
                    "hit": "It is hit",
                    "missed": "It is missed",
                    "hits": "It hits",
                    "ally_attacked": "An ally is attacked",
                    "below_half": "It drops below half",
                    "down": "It falls",
                }
            },
        ),
    ]
    asks: Annotated[
        bool, Meta(title="Asks first", description="Whoever plays its bearer may say no.")
    ] = False
    range_ft: Annotated[
        Span | None, Meta(title="Within, in feet", description="The other party must be this near.")
    ] = None
    limit: OptionalLimit = None
    area: OptionalArea = None


class AnyAura(Record, frozen=True, kw_only=True):
    """Each game adds what those within it have."""

    feet: Span
    hits: Caught = "everyone"


# The fields of effects and entries that read the same in both games

Who = Annotated[
    Literal["target", "self"],
    Meta(title="Who", description="With no target, it falls on whoever acts or bears it."),
]
DamageKind = Annotated[
    Name | None, Meta(title="Kind of damage", description="Any word, such as fire.")
]
OfDamage = Annotated[
    float,
    Meta(title="Share of damage", description="Of that just dealt: 0.5 is half.", ge=0, le=1),
]
ShieldAmount = Annotated[int, Meta(title="Absorbs", ge=1, le=10_000)]
Summoned = Annotated[TemplateId, Meta(title="Creature")]
SummonRounds = Annotated[
    Annotated[int, Meta(ge=1, le=1000)] | None,
    Meta(title="Rounds", description="It then fades. Without this it stays."),
]
GivenId = Annotated[
    str,
    Meta(title="Entry", min_length=1, max_length=128, extra_json_schema={"refers_by": "kind"}),
]
Reminder = Annotated[str, Meta(title="Reminder", min_length=1, max_length=400)]

Resists = Annotated[
    tuple[Name, ...],
    Meta(title="Resists", description="Kinds of damage that are halved.", max_length=20),
]
Immune = Annotated[
    tuple[Name, ...],
    Meta(title="Immune to", description="Kinds of damage that do nothing.", max_length=20),
]
Vulnerable = Annotated[
    tuple[Name, ...],
    Meta(title="Vulnerable to", description="Kinds of damage that are doubled.", max_length=20),
]
