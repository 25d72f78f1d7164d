"""The feed: what happened, as one viewer is told it."""

from typing import Literal

from untold_protocol.base import Record


class Die(Record, frozen=True):
    sides: int
    face: int
    dropped: bool = False


class Part(Record, frozen=True):
    """One addend of a sum: a handful of dice, or a bonus and where it comes from."""

    label: str
    value: int
    dice: tuple[Die, ...] = ()


class Sum(Record, frozen=True):
    """A number with its working. `parts` is empty for a viewer who may know only the total."""

    label: str
    total: int
    parts: tuple[Part, ...]
    entered: bool = False
    """Some faces were rolled on a real table and typed in."""
    by: str | None = None
    """The character who rolled it."""


class Damage(Record, frozen=True):
    target: str
    amount: int
    by: str | None = None


Outcome = Literal["won", "lost", "drawn"]
"""How an encounter came out for the party."""


class Mark(Record, frozen=True):
    """A boundary in play. An `encounter` is an Epoch Moment or an Untold combat."""

    kind: Literal["encounter", "round", "phase", "end"]
    title: str
    outcome: Outcome | None = None


Kind = Literal["say", "whisper", "roll", "play", "turn", "table", "note", "undo", "redo"]


class FeedItem(Record, frozen=True):
    id: str
    at_ms: int
    kind: Kind
    text: str
    """The whole item in plain words, enough for a client that reads nothing else."""
    seat: str | None = None
    """Who spoke or rolled."""
    speaker: str | None = None
    """That seat's name at the time."""
    said: str | None = None
    """Their words alone."""
    about: tuple[str, ...] = ()
    """The characters that it concerns, the one who acts first."""
    total: int | None = None
    sums: tuple[Sum, ...] = ()
    damage: Damage | None = None
    mark: Mark | None = None
    secret: bool = False
    """The public is told less than this, or nothing."""
    overrule: bool = False
    undoes: tuple[str, ...] = ()
    redoes: tuple[str, ...] = ()
    reminder: bool = False
    """An entry of the pack has left something for the GM to settle."""
    markdown: str | None = None
    """A note's text as it was written. `speaker` is then the words that go before it."""
    hit: bool | None = None
    """Whether the first of `sums` got past the defence of the second of `about`."""
