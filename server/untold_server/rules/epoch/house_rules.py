"""Where the rules are silent and groups differ. Each of these is a table setting."""

from typing import Annotated

from msgspec import Meta

from untold_protocol.base import Record


class HouseRules(Record, frozen=True):
    must_detect_all: Annotated[
        bool,
        Meta(
            title="Surprised unless every ambusher is Detected",
            description="Otherwise Detecting one of them is enough.",
        ),
    ] = False
    seen_enemies_warn: Annotated[
        bool,
        Meta(
            title="An enemy in plain sight prevents Surprise",
            description="Otherwise only the Hidden ones matter.",
        ),
    ] = False
    surprise_gm_creatures: Annotated[
        bool,
        Meta(title="The GM's creatures can be Surprised", description="By the party's own test."),
    ] = True
    meeting_succeeds: Annotated[
        bool,
        Meta(title="A Trial succeeds on a tie", description="Otherwise it must beat its target."),
    ] = True
    spent_turns_end: Annotated[
        bool,
        Meta(title="A Turn ends by itself at 0 AP", description="Otherwise its player ends it."),
    ] = True
    ambush_bonus: Annotated[
        int,
        Meta(
            title="Bonus for attacking while Hidden",
            description="Added to the Trial of the attack that ends it.",
            ge=0,
            le=20,
        ),
    ] = 2
    peril_per_round: Annotated[
        int,
        Meta(
            title="Peril added each Round",
            description="It brings Exploration and Social Moments to an end.",
            ge=0,
            le=20,
        ),
    ] = 1
    rest_hours: Annotated[
        int,
        Meta(
            title="Hours in a rest",
            description="Passing this long at once, outside a Moment, restores all Vigor.",
            ge=1,
            le=168,
        ),
    ] = 8
    door_ap: Annotated[
        int,
        Meta(title="AP to open or close a door", description="During a Moment.", ge=0, le=3),
    ] = 1
    hero_points: Annotated[
        int,
        Meta(title="Points for a new hero", description="The builder's budget.", ge=0, le=1000),
    ] = 24
    highest_rating: Annotated[
        int,
        Meta(
            title="Highest attribute or skill",
            description="That a hero can buy, when made or later.",
            ge=1,
            le=100,
        ),
    ] = 5
    ward_cost: Annotated[
        int, Meta(title="Points for +1 Ward", description="Above 12.", ge=1, le=100)
    ] = 2
    vigor_per_point: Annotated[
        int, Meta(title="Vigor for a point", description="Above 10.", ge=1, le=100)
    ] = 2
    approve_advances: Annotated[
        bool,
        Meta(title="The GM approves advances", description="Otherwise players just spend them."),
    ] = True


UNRECORDED = {
    "must_detect_all": False,
    "seen_enemies_warn": False,
    "surprise_gm_creatures": True,
    "meeting_succeeds": True,
    "spent_turns_end": True,
    "ambush_bonus": 2,
    "peril_per_round": 1,
    "rest_hours": 8,
    "hero_points": 24,
    "highest_rating": 5,
    "ward_cost": 2,
    "vigor_per_point": 2,
    "approve_advances": True,
}
"""What a table has whose log is silent on them, whatever the defaults above become."""
