"""What a viewer may know of an Untold table."""

from collections.abc import Mapping
from typing import Literal

from untold_protocol.base import Record
from untold_protocol.feed import Outcome
from untold_protocol.untold.pack import Aspect, Bonus, Card
from untold_protocol.views import CharacterView, Hurt, Option, TableView

Fate = Literal["dead", "knocked_out"]


class UntoldOption(Option, frozen=True, kw_only=True):
    boost: int = 0
    """The most Boost that the card can be given."""
    frees: int = 0
    """The UP that a Downgrade takes out of play."""
    changes: tuple[str, ...] = ()
    """What a Downgrade does to the character's numbers."""
    loses: tuple[str, ...] = ()
    """The attacks and other Powers that it leaves the character without."""


class SheetView(Record, frozen=True, kw_only=True):
    total_up: int
    deck_up: int
    swaps_up: int
    free_up: int
    over_up: int
    bonuses: Mapping[Bonus, int]
    boost: Mapping[Aspect, int]
    """What is left to spend."""
    drained: Mapping[Bonus, int]
    speed_ft: int
    heals_up: int
    """By nature, each day."""
    owned: tuple[str, ...]
    """The whole deck as it was built, each family at its highest rank."""
    deck: tuple[str, ...]
    swaps: tuple[str, ...]
    """The Hot Swaps in play."""
    hand: tuple[str, ...]
    fitting: tuple[str, ...]
    """The cards of the hand that the Buffer has room for."""
    downgraded: tuple[str, ...]
    dropped: tuple[str, ...]
    """Hot Swaps lost to an automatic Downgrade, which the GM may still put back."""
    collection: tuple[str, ...]
    """Every card and rank that it has held, and may use in a reworked deck."""
    always_pass: bool = False
    stalled: bool = False
    working_on: str | None = None
    proposal: tuple[str, ...] | None = None
    awarded: tuple[str, ...] = ()
    """Cards awarded while the proposal waited, which it keeps."""


class UntoldCharacter(CharacterView, frozen=True, kw_only=True):
    marks: tuple[str, ...] = ()
    """Its Bane and Aid Cards."""
    conditions: tuple[str, ...] = ()
    """Their names, in lower case."""
    fate: Fate | None = None
    shown: tuple[str, ...] = ()
    """The cards that it has used in the open."""

    # For those who control it, or for all by a setting.
    up: int | None = None
    buffer: int | None = None
    vit: int | None = None
    sheet: SheetView | None = None
    total_up: int | None = None

    hurt: Hurt | None = None
    """By a setting, for those who do not get its numbers."""


class PlaceView(Record, frozen=True):
    character: str
    initiative: int
    acted: bool = False


class CombatView(Record, frozen=True):
    round: int
    turn: str | None
    order: tuple[PlaceView, ...]
    actions: tuple[Literal["move", "standard"], ...] | None = None
    """What is left of the turn, for those who control its character."""
    outcome: Outcome | None = None
    """For the GM: how it would come out, were it to end now."""


class Wait(Record, frozen=True):
    """A choice that the table is waiting for."""

    kind: Literal["initiative", "answer", "downgrade"]
    character: str
    attacker: str | None = None
    until_ms: int | None = None


class DeckForecast(Record, frozen=True, kw_only=True):
    """What a new or reworked deck would come to."""

    deck_up: int
    total_up: int
    buffer: int
    """With the damage that the character has now."""
    warnings: tuple[str, ...] = ()


class UntoldView(TableView, frozen=True, kw_only=True):
    characters: Mapping[str, UntoldCharacter]
    options: tuple[UntoldOption, ...]
    combat: CombatView | None
    waiting: tuple[Wait, ...]
    ways_out: tuple[UntoldOption, ...]
    """The smallest whole Downgrades, each as one command."""
    cards: Mapping[str, Card]
    """Every card that this viewer knows of."""
    says: Mapping[str, str] = {}
    """What each of those does, in a sentence or two."""
    buildable: tuple[str, ...]
    budget_up: int
