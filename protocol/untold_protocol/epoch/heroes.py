"""Making a hero, and growing one. The rules have no builder, so all of this is a house rule."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from untold_protocol.base import Id, Name, Record, Side
from untold_protocol.commands import GmMove, Move
from untold_protocol.epoch.effects import Bonus
from untold_protocol.epoch.pack import Count, Rating

Story = Annotated[str, Meta(max_length=1000)]
Ratings = Annotated[dict[Id, Bonus], Meta(max_length=100)]
Raises = Annotated[dict[Id, Annotated[int, Meta(ge=0, le=100)]], Meta(max_length=100)]
Gear = Annotated[dict[Id, Count], Meta(max_length=50)]
Features = Annotated[tuple[Id, ...], Meta(max_length=50)]


class Gains(Record, frozen=True):
    """What points buy, beyond what a hero has or starts with."""

    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    ward: int = 0
    vigor: int = 0
    items: dict[str, int] = {}
    features: tuple[str, ...] = ()


class BuildHero(Move, frozen=True, tag="build_hero"):
    """In the shapes of a pack's creature. Only the GM gives `owner` or `side`."""

    name: Name
    attributes: Ratings = {}
    skills: Ratings = {}
    ward: Rating | None = None
    vigor: Count | None = None
    items: Gear = {}
    features: Features = ()
    story: Story = ""
    owner: Id | None = None
    side: Side | None = None


class AwardAdvances(GmMove, frozen=True, tag="award_advances"):
    """An advance is a point to spend, at the builder's prices. Below zero, it takes them away."""

    characters: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=300)]
    advances: Annotated[int, Meta(ge=-1000, le=1000)]


class SpendAdvances(Move, frozen=True, tag="spend_advances"):
    """Each number is what to add."""

    character: Id
    attributes: Raises = {}
    skills: Raises = {}
    ward: Rating = 0
    vigor: Rating = 0
    items: Gear = {}
    features: Features = ()


class JudgeAdvances(GmMove, frozen=True, tag="judge_advances"):
    character: Id
    approved: bool
    wish: Gains | None = None
    """As the GM saw it. The move is `stale` if the player has asked for something else since."""


class TellStory(Move, frozen=True, tag="tell_story"):
    character: Id
    story: Story


class Offer(Record, frozen=True):
    name: str
    cost: int
    text: str = ""
    group: str | None = None
    """What sort of gear it is, in words."""


class BuilderView(Record, frozen=True, kw_only=True):
    budget: int
    highest: int
    """That an attribute or a skill can be bought up to."""
    base_ward: int
    base_vigor: int
    ward_cost: int
    vigor_per_point: int
    attributes: Mapping[str, Offer]
    skills: Mapping[str, Offer]
    items: Mapping[str, Offer]
    features: Mapping[str, Offer]
    ready_made: Mapping[str, Gains]
    """By template, what to buy to start from that hero."""


class GrowthView(Record, frozen=True):
    story: str = ""
    advances: int = 0
    wish: Gains | None = None
    """It waits for the GM's approval."""
    wish_text: str | None = None


class HeroForecast(Record, frozen=True):
    points: int
    spent: int
