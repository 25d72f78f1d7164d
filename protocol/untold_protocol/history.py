"""Asking about the past: replay, its chapters, and the recap.

A *step* is one command of which the viewer was told something. Steps and evenings count from 1
and count only what that viewer was told, so two viewers number the same moment differently.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta

from untold_protocol.base import Id, Record, Role, Side, Tagged
from untold_protocol.feed import FeedItem

Ordinal = Annotated[int, Meta(ge=1, le=1_000_000_000)]


class LookingBack(Tagged, frozen=True, kw_only=True):
    """Everyone looks back through their own eyes. A GM may borrow another's."""

    seat: Id | None = None
    public: bool = False


class Replay(LookingBack, frozen=True, tag="replay"):
    """The table at a feed item, a step or a time; by default the latest. Gives a `Replayed`."""

    at: Id | None = None
    step: Ordinal | None = None
    by_ms: int | None = None


class Replayed(Record, frozen=True):
    view: Any
    feed: tuple[FeedItem, ...]
    """The latest items up to the end of this step."""
    role: Role
    """The role that the viewer had then. Before their seat existed, a spectator's."""
    seat: str | None
    step: int
    steps: int
    evening: int
    within: tuple[str, ...]
    """The titles of the encounter and the Round under way."""
    previous_chapter: int
    next_chapter: int
    """The nearest steps that open an evening, an encounter or a Round; or the first and last."""
    evening_ends: int = 0
    """The last step of this evening."""


class ListEvenings(LookingBack, frozen=True, tag="evenings"):
    """Gives `Evenings`."""


class Evening(Record, frozen=True):
    number: int
    first_step: int
    last_step: int
    from_ms: int
    to_ms: int
    played: bool = False
    """The viewer was told of play in it, and not only of talk and preparation."""


class Evenings(Record, frozen=True):
    evenings: tuple[Evening, ...]
    """The latest, oldest first."""


class AboutEvening(LookingBack, frozen=True, kw_only=True):
    evening: Ordinal | None = None
    """By default the latest."""


class ListChapters(AboutEvening, frozen=True, tag="chapters"):
    """An evening's encounters and Rounds, less those undone. Gives `Chapters`."""

    start: Ordinal | None = None


class Chapter(Record, frozen=True):
    kind: Literal["encounter", "round"]
    title: str
    step: int


class Chapters(Record, frozen=True):
    chapters: tuple[Chapter, ...]
    next: int | None = None
    """There are more: ask again with this as `start`."""


class Recap(AboutEvening, frozen=True, tag="recap"):
    """What happened in an evening and still stands. Gives a `RecapPage`."""

    start: Ordinal | None = None
    talk: bool = True
    """Whether chat, whispers and free rolls are included."""


class RecapPage(Record, frozen=True):
    feed: tuple[FeedItem, ...]
    next: int | None = None


class RecapText(Recap, frozen=True, tag="recap_text"):
    """The recap and its totals as Markdown. Gives a `TextPage`; joined, the pages are the file."""

    utc_offset_minutes: Annotated[int, Meta(ge=-1080, le=1080)] = 0


class TextPage(Record, frozen=True):
    text: str
    next: int | None = None
    file_name: str | None = None


class RecapTotals(AboutEvening, frozen=True, tag="recap_totals"):
    """Gives `Totals`."""


class Tally(Record, frozen=True):
    character: str
    name: str
    side: Side
    dealt: int
    taken: int
    d20s: tuple[int, ...]
    """How often each face counted, from 1 to 20."""
    dealt_unknown: bool = False
    taken_unknown: bool = False
    """The viewer saw a blow land, and was not told for how much."""


class Totals(Record, frozen=True):
    tallies: tuple[Tally, ...]
    """The characters who dealt the most damage first."""
    others: int = 0
    """How many more characters there were than an answer holds."""
