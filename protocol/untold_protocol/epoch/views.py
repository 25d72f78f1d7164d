"""What a viewer may know of a game of Untold Epoch."""

from collections.abc import Mapping
from typing import Literal

from untold_protocol.base import Record
from untold_protocol.epoch.effects import MomentKind
from untold_protocol.epoch.heroes import BuilderView, GrowthView
from untold_protocol.epoch.plans import PlanView
from untold_protocol.feed import Outcome
from untold_protocol.views import CharacterView, Hurt, Option, TableView

Phase = Literal["player", "gm"]
Nature = Literal["strike", "shoot", "move", "heal", "help", "hide", "look", "track", "stance"]


class ActOption(Option, frozen=True, kw_only=True):
    ap: int
    """What it costs now, repeats included."""
    way: str | None = None
    """The weapon, item, attribute or mode, in words."""
    bonus: int | None = None
    """What is added to its Trial's dice."""
    nature: Nature | None = None
    """What it mostly does, for its icon."""


class Described(Record, frozen=True):
    """A pack entry that a character has."""

    id: str
    name: str
    text: str = ""
    value: int | None = None
    """Its rating, its count or its price."""
    says: str = ""


class SheetView(Record, frozen=True):
    attributes: tuple[Described, ...]
    skills: tuple[Described, ...]
    items: tuple[Described, ...]
    features: tuple[Described, ...]
    actions: tuple[Described, ...]
    """Those that not everyone has."""
    base_ward: int


class EpochCharacterView(CharacterView, frozen=True, kw_only=True):
    marks: tuple[Described, ...] = ()
    """Its conditions, as anyone who sees it can tell."""
    acted: bool = False
    """Its Turn in this Round is over."""
    hurt: Hurt | None = None
    """Shown for the party and its allies, and by a setting for foes."""

    # For those who control it. Settings can open Vigor, Ward, `aid` and `sheet` to all.
    vigor: int | None = None
    max_vigor: int | None = None
    ward: int | None = None
    ap: int | None = None
    max_ap: int | None = None
    aid: int | None = None
    conditions: tuple[str, ...] | None = None
    sheet: SheetView | None = None
    idea: str | None = None
    """What it wants to try, until the GM has priced it."""
    growth: GrowthView | None = None
    """For those who control it."""


class Track(Record, frozen=True):
    value: int
    goal: int


class MomentView(Record, frozen=True):
    kind: MomentKind
    round: int
    phase: Phase
    turn: str | None
    queue: tuple[str, ...]
    waiting: tuple[str, ...]
    """Who has yet to claim a Turn in this Phase."""
    round_s: int
    difficulty: int
    progress: Track | None = None
    peril: Track | None = None
    suggestion: str | None = None
    """For the GM: why the Moment may be over."""
    outcome: Outcome | None = None
    """For the GM: how it would come out, were it to end now."""
    against_wards: bool = False
    """Its Trials are rolled against the foes' Wards, and the Difficulty counts for nothing."""


class Proposal(Record, frozen=True):
    """The numbers that a Moment would begin with."""

    round_s: int
    difficulty: int
    progress_goal: int
    peril_goal: int


class EpochView(TableView, frozen=True, kw_only=True):
    characters: Mapping[str, EpochCharacterView]
    moment: MomentView | None
    actions: Mapping[str, Described]
    """The actions that everyone has, with their base price."""

    # For the GM.
    surprise: tuple[str, ...] = ()
    """Who would be Surprised if a Moment began now."""
    proposals: Mapping[MomentKind, Proposal] | None = None

    builder: BuilderView | None = None
    """What a hero can be made of."""
    plans: Mapping[str, PlanView] | None = None
    """By character."""
