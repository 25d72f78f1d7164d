"""Untold's half of play. Bonuses and the Buffer are never stored: see `numbers`."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.base import Record, Square
from untold_protocol.untold.pack import Aspect, Bonus, UntoldPack
from untold_protocol.untold.views import Fate
from untold_server.rules.effects.state import Ongoing
from untold_server.rules.table import ruling, state
from untold_server.rules.table.event import Event
from untold_server.rules.untold.house_rules import HouseRules

ROUND_S = 12


class Until(Record, frozen=True):
    """The start of its user's `turn`, or `clock_s` if the user is taking no turns."""

    clock_s: int
    turn: int | None = None


class Active(Record, frozen=True):
    """A Hot Swap in play, or a Free card of the deck that has been used."""

    card: str
    until: Until


class Boon(Record, frozen=True):
    """What an Aegis or Augmenting card grants."""

    card: str
    by: str
    boost: int
    until: Until
    amounts: dict[Bonus, int] | None = None
    """What it grants, if that is not simply what the card grants its target."""


class Mark(Record, frozen=True):
    """A Bane or an Aid Card, and the Power that bestowed it."""

    card: str
    by: str | None = None
    parent: str | None = None
    until: Until | None = None
    aura: bool = False


class Drained(Record, frozen=True):
    bonus: Bonus
    points: int
    period_s: int
    since_s: int


class Use(Record, frozen=True):
    """A card as it was committed."""

    by: str
    card: str
    targets: tuple[str, ...]
    boost: int = 0
    to: Square | None = None
    mend: Bonus | None = None
    faces: tuple[int, ...] = ()
    """Entered d20s, the attacker's and then the defender's for each target. 0 is none."""


class Work(Record, frozen=True):
    """An Extended action under way."""

    use: Use
    turns_left: int


class Tending(Record, frozen=True):
    family: str
    target: str
    day: int


class Sheet(Struct, frozen=True, gc=False):
    total_up: int
    owned: tuple[str, ...]
    """The deck as built, Hot Swaps included."""
    deck: tuple[str, ...]
    """Its cards in play now, without the Hot Swaps."""
    collection: tuple[str, ...]
    damage: int = 0
    fate: Fate | None = None
    active: tuple[Active, ...] = ()
    dropped: tuple[Active, ...] = ()
    """Lost to an automatic Downgrade that the GM can still rearrange."""
    boons: tuple[Boon, ...] = ()
    marks: tuple[Mark, ...] = ()
    drains: tuple[Drained, ...] = ()
    tweaks: dict[str, int] = {}
    boost_spent: dict[Aspect, int] = {}
    stalled: bool = False
    work: Work | None = None
    tended: tuple[Tending, ...] = ()
    shown: tuple[str, ...] = ()
    proposal: tuple[str, ...] | None = None
    awarded: tuple[str, ...] = ()
    """Since the proposal was made."""

    @property
    def up(self) -> int:
        return self.total_up - self.damage

    @property
    def swaps(self) -> tuple[str, ...]:
        return tuple([held.card for held in self.active if held.card not in self.deck])

    @property
    def in_play(self) -> tuple[str, ...]:
        return self.deck + self.swaps

    @property
    def borne(self) -> tuple[str, ...]:
        """The cards in play, with the Banes and Aids."""
        return self.in_play + tuple([mark.card for mark in self.marks])

    @property
    def dropped_cards(self) -> tuple[str, ...]:
        return tuple([held.card for held in self.dropped])

    def without_dropped(self, lost: tuple[str, ...]) -> "Sheet":
        """Their bonuses go with them."""
        dropped = tuple(held for held in self.dropped if held.card not in lost)
        boons = tuple(boon for boon in self.boons if boon.card not in lost)
        return replace(self, dropped=dropped, boons=boons)


class Place(Record, frozen=True):
    character: str
    total: int
    bonus: int = 0
    roll_off: int = 0


class Turn(Struct, frozen=True, gc=False):
    move: bool = True
    standard: bool = True
    ended: bool = False


class Combat(Struct, frozen=True, gc=False):
    began: int
    round: int = 1
    under_way: bool = False
    order: tuple[Place, ...] = ()
    turn: str | None = None
    turns: dict[str, Turn] = {}
    """This Round's, so that a reopened one is taken up where it was left."""
    done: frozenset[str] = frozenset()

    def place_of(self, character: str) -> Place | None:
        return next((place for place in self.order if place.character == character), None)


class Attack(Struct, frozen=True, gc=False):
    use: Use
    at_ms: int
    answers: dict[str, int | None] = {}
    """Who has answered, and any face that they entered."""

    @property
    def waiting(self) -> tuple[str, ...]:
        return tuple([target for target in self.use.targets if target not in self.answers])


class Untold(Struct, frozen=True, gc=False):
    sheets: dict[str, Sheet] = {}
    combat: Combat | None = None
    attack: Attack | None = None
    beat: int = 0
    """Counts combats, turns and prompts, but no secret ones: guards are made from it."""
    turns_begun: dict[str, int] = {}
    """By each character. Durations count in these."""
    effects: Ongoing = Ongoing()


State = state.State[UntoldPack, HouseRules, Untold]
Ruling = ruling.Ruling[UntoldPack, HouseRules, Untold]


def sheet_of(table: State, character: str) -> Sheet:
    return table.play.game.sheets[character]


def turns_of(table: State, character: str) -> int:
    return table.play.game.turns_begun.get(character, 0)


def with_untold(table: State, **changes: Any) -> State:
    return table.with_game(replace(table.play.game, **changes))


def with_sheet(table: State, character: str, sheet: Sheet) -> State:
    return with_untold(table, sheets=table.play.game.sheets | {character: sheet})


def combat_of(table: State) -> Combat:
    combat = table.play.game.combat
    assert combat is not None
    return combat


def with_combat(table: State, **changes: Any) -> State:
    return with_untold(table, combat=replace(combat_of(table), **changes))


class UntoldEvent(Event, frozen=True):
    """An event of the card game."""


class SheetEvent(UntoldEvent, frozen=True):
    """An event that changes one sheet and nothing else."""

    character: str

    def change(self, sheet: Sheet) -> Sheet:
        return sheet

    def evolve(self, state: State) -> State:
        return with_sheet(state, self.character, self.change(sheet_of(state, self.character)))
