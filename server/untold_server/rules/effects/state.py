"""What effects leave behind. A game keeps one `Ongoing` in its half of play, as `effects`."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.base import Record
from untold_protocol.effects import On, Per
from untold_server.rules.table.state import AnyState

Value = TypeVar("Value")


class Source(Record, frozen=True):
    """An entry of the pack."""

    kind: str
    id: str


class Firing(Record, frozen=True):
    """A trigger that has been set off."""

    bearer: str
    source: Source
    index: int
    on: On
    other: str | None = None
    damage: int = 0
    """What the blow that set it off dealt."""
    chain: tuple[str, ...] = ()
    """The links of the firings that led to it."""
    attacker: str | None = None
    """Who attacks the ally, for `ally_attacked`."""

    @property
    def key(self) -> str:
        """What its uses are counted under."""
        return f"{self.source.kind}/{self.source.id}/{self.index}"

    @property
    def link(self) -> str:
        return f"{self.bearer}/{self.key}"


class Prompt(Record, frozen=True):
    id: str
    firing: Firing
    holds: bool
    """Play waits for it. It does not where a pause would give a secret away."""


class Tally(Record, frozen=True):
    used: int
    per: Per
    day: int


class Ongoing(Struct, frozen=True, gc=False):
    prompts: tuple[Prompt, ...] = ()
    uses: dict[str, dict[str, Tally]] = {}
    shields: dict[str, int] = {}
    timers: dict[str, dict[str, int]] = {}
    """For each condition, Bane or Aid that is timed, how many turns have yet to start under it."""
    summons: dict[str, str] = {}
    """Who called each summoned creature."""
    fading: dict[str, int] = {}
    """The Rounds that a summoned creature has left, this one included."""


def ongoing(state: AnyState) -> Ongoing:
    found: Ongoing = state.play.game.effects
    return found


def with_ongoing(state: AnyState, **changes: Any) -> AnyState:
    return state.with_game(replace(state.play.game, effects=replace(ongoing(state), **changes)))


def put(held: Mapping[str, Value], key: str, value: Value | None) -> dict[str, Value]:
    """A copy with the value under `key`, or with no such key for None."""
    if value is None:
        return {other: kept for other, kept in held.items() if other != key}
    return {**held, key: value}
