"""Epoch's half of play: the sheets, and the Moment if there is one."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.base import Record
from untold_protocol.epoch.effects import MomentKind
from untold_protocol.epoch.heroes import Gains
from untold_protocol.epoch.pack import EpochPack, Occasion
from untold_protocol.epoch.views import Phase, Track
from untold_server.rules.effects.state import Ongoing
from untold_server.rules.epoch.house_rules import HouseRules
from untold_server.rules.table.event import Event
from untold_server.rules.table.maps.moves import Route
from untold_server.rules.table.ruling import Ruling
from untold_server.rules.table.state import Character, State

Until = Literal["player", "gm", "moment", "removed", "aura"]
"""A condition ends as that Phase next begins, with the Moment, on removal, or out of its aura."""
TrackName = Literal["progress", "peril"]


class Call(Record, frozen=True):
    """A Trial that the GM has asked for."""

    id: str
    skill: str
    attribute: str
    difficulty: int


class Growth(Record, frozen=True):
    story: str = ""
    advances: int = 0
    wish: Gains | None = None
    """What its player has asked to spend them on."""


class Sheet(Record, frozen=True):
    ward: int
    vigor: int
    max_vigor: int
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    items: dict[str, int] = {}
    features: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    conditions: dict[str, Until] = {}
    aid: int = 0
    call: Call | None = None
    idea: str | None = None
    """What it wants to try, until the GM has priced it."""
    growth: Growth | None = None

    @property
    def down(self) -> bool:
        return self.vigor == 0


class Turn(Struct, frozen=True, gc=False):
    """One character's share of a Round."""

    spent: int = 0
    taken: tuple[str, ...] = ()
    over: bool = False
    granted: bool = False
    """The GM allows it outside its side's Phase."""
    opened: bool = False
    closed: bool = False
    """It has opened, or closed, once. Holding or reopening it sets no trigger off again."""


UNTOUCHED = Turn()


class Moment(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    kind: MomentKind
    round_s: int
    difficulty: int
    tracks: dict[TrackName, Track]
    filled: tuple[TrackName, ...] = ()
    """The full tracks, in the order that they filled."""
    round: int = 1
    phase: Phase = "player"
    surprised: tuple[str, ...] = ()
    turns: dict[str, Turn] = {}
    up: str | None = None
    """Whose Turn is open."""
    queue: tuple[str, ...] = ()

    def turn_of(self, character: str) -> Turn:
        return self.turns.get(character, UNTOUCHED)


class Pending(Record, frozen=True, kw_only=True):
    """An attack that waits for reactions."""

    character: str
    action: str
    choice: str | None
    targets: tuple[str, ...]
    route: Route | None
    cost: int
    counted: bool
    faces: tuple[int, ...]


class Epoch(Struct, frozen=True, gc=False):
    sheets: dict[str, Sheet] = {}
    moment: Moment | None = None
    last_moment: str = ""
    last_round_s: dict[MomentKind, int] = {}
    looked: tuple[str, ...] = ()
    effects: Ongoing = Ongoing()
    pending: Pending | None = None
    plans_played: dict[str, tuple[str, int]] = {}
    """For each character, the id of the plan that it last played, and how many steps of it."""

    @property
    def occasion(self) -> Occasion:
        return self.moment.kind if self.moment else "outside"


EpochState = State[EpochPack, HouseRules, Epoch]
EpochRuling = Ruling[EpochPack, HouseRules, Epoch]


class EpochEvent(Event, frozen=True):
    """An event of Untold Epoch."""


def sheet_of(state: EpochState, character: str) -> Sheet:
    return state.play.game.sheets[character]


def moment_of(state: EpochState) -> Moment:
    """For events and rules that come about only within a Moment."""
    moment = state.play.game.moment
    assert moment is not None
    return moment


def phase_of(character: Character) -> Phase:
    """The party acts in the Player Phase, whoever plays it."""
    return "player" if character.side == "party" else "gm"


def with_epoch(state: EpochState, **changes: Any) -> EpochState:
    return state.with_game(replace(state.play.game, **changes))


def with_sheet(state: EpochState, character: str, **changes: Any) -> EpochState:
    sheets = state.play.game.sheets
    return with_epoch(state, sheets=sheets | {character: replace(sheets[character], **changes)})


def with_moment(state: EpochState, **changes: Any) -> EpochState:
    return with_epoch(state, moment=replace(moment_of(state), **changes))


def with_turn(state: EpochState, character: str, **changes: Any) -> EpochState:
    moment = moment_of(state)
    turn = replace(moment.turn_of(character), **changes)
    return with_moment(state, turns=moment.turns | {character: turn})


def without(characters: tuple[str, ...], character: str) -> tuple[str, ...]:
    return tuple(other for other in characters if other != character)
