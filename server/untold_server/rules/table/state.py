"""A table at one point in its log.

Undo rewinds `Play` and leaves `Setup` alone. Play names setup by id, so setup is retired and
never deleted.
"""

from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from untold_protocol.base import Record, Role, Side, Square
from untold_protocol.commands import SeatRole
from untold_protocol.pack import Pack
from untold_protocol.scenes import SceneLayout
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.atlas import Atlas
from untold_server.rules.table.walls.state import Vision

P = TypeVar("P", bound=Pack)
"""A game's pack."""
R = TypeVar("R", bound=Record)
"""A game's house rules."""
G = TypeVar("G")
"""A game's own half of play."""


class Viewer(Struct, frozen=True, gc=False):
    seat: str | None
    role: Role


PUBLIC = Viewer(None, "spectator")
HOST = Viewer(None, "gm")
"""The server itself, when it makes a seat for an invitation or a countdown runs out."""


class Seat(Struct, frozen=True):
    name: str
    role: SeatRole
    generation: int = 0
    removed: bool = False


class Guise(Record, frozen=True):
    """A character as players have known it under one name."""

    mask: str | None = None
    known_by: tuple[str, ...] = ()
    """The signs that they saw on it: its marks, cards and portrait, by id."""


class Character(Record, frozen=True):
    """What every game knows of a character. Its sheet belongs to the game."""

    id: str
    name: str
    template: str
    side: Side
    offstage: bool = False
    hidden: bool = False
    detected_by: tuple[str, ...] = ()
    alias: str | None = None
    scene: str | None = None
    map: str | None = None
    at: Square | None = None
    squares: dict[str, Square] = {}
    """Where it last stood on each other map, or is to start."""
    due_on: tuple[str, ...] = ()
    """The maps that it joins, on its square there, as soon as they are shown."""
    mask: str | None = None
    """The id that players get in place of `id`."""
    veiled: tuple[str, ...] = ()
    """The signs that would give away another of its guises."""
    guises: dict[str, Guise] = {}
    """Those that it has left, by alias. Under its own name, the alias is empty."""
    out_of_sight: bool = False
    """The party had no line to it when its map was last shown with vision on."""
    person: str | None = None
    """Whom it plays in prepared scenes, if one of them brought it on."""

    @property
    def known_as(self) -> str:
        """The only name that may go into a feed item, a label or a refusal."""
        return self.alias or self.name

    def standing(self, on_map: str | None, at: Square | None) -> "Character":
        """On that square, or off the maps. It keeps its square on the map that it leaves."""
        left = {self.map: self.at} if self.map and self.at else {}
        squares = {key: kept for key, kept in (self.squares | left).items() if key != on_map}
        # Only the party goes from map to map.
        due_on = tuple(key for key in self.due_on if key != on_map and self.side == "party")
        return replace(self, map=on_map, at=at, squares=squares, due_on=due_on)

    def opposes(self, other: "Character") -> bool:
        """The party and its allies are one side."""
        return (self.side == "foe") != (other.side == "foe")


class Note(Record, frozen=True):
    title: str
    text: str
    scene: str | None = None
    character: str | None = None
    shown_to: tuple[str, ...] = ()
    retired: bool = False
    revision: int = 0
    """How often it has been rewritten."""


class Presented(Record, frozen=True):
    id: str
    note: str


class Page(Record, frozen=True):
    """Of a journal."""

    title: str
    text: str
    author: str
    shared: bool = False
    revision: int = 0


class Clue(Record, frozen=True):
    id: str
    character: str


class Request(Record, frozen=True):
    """A player's wish, until the GM has answered it."""

    seat: str
    label: str
    step: str | None = None
    """The step to undo, by its first feed item."""
    move: str | None = None
    """The command to allow, as JSON."""

    @property
    def kind(self) -> Literal["undo", "move"]:
        return "move" if self.move else "undo"


class TableSettings(Record, frozen=True):
    player_dice: Annotated[
        bool,
        Meta(title="Players enter real dice", description="The feed marks every entered roll."),
    ] = False
    players_add_characters: Annotated[
        bool,
        Meta(title="Players add their own characters", description="Or else the GM gives them."),
    ] = True
    spectating: Annotated[
        bool, Meta(title="Allow spectators", description="Switching this off sends them away.")
    ] = True
    spectator_delay_s: Annotated[
        int,
        Meta(
            title="Spectator delay, in seconds",
            description="Spectators see everything this much later, up to 30 minutes.",
            ge=0,
            le=30 * 60,
        ),
    ] = 0
    open_sheets: Annotated[
        bool,
        Meta(title="The party's sheets are open", description="To players and spectators alike."),
    ] = False
    foes_look_hurt: Annotated[
        bool,
        Meta(title="Foes look hurt", description="Hurt, or badly hurt at half. Never a number."),
    ] = False
    open_numbers: Annotated[
        bool,
        Meta(
            title="Foes' numbers are open",
            description="Players see their health and defence, and the odds against them.",
        ),
    ] = False


class Setup(Struct, Generic[P, R], frozen=True, kw_only=True):
    pack: P
    house_rules: R
    name: str = ""
    settings: TableSettings = TableSettings()
    seats: dict[str, Seat] = {}
    invitations: dict[str, int] = {}
    """The generation of the player invitation and of the spectator one."""
    owners: dict[str, str] = {}
    loans: dict[str, str] = {}
    retired: frozenset[str] = frozenset()
    notes: dict[str, Note] = {}
    settled_clues: frozenset[str] = frozenset()
    unmet: frozenset[str] = frozenset()
    """The characters that no player has ever seen."""
    atlas: Atlas = Atlas()
    requests: dict[str, Request] = {}
    layouts: dict[str, SceneLayout] = {}
    running_order: tuple[str, ...] = ()
    """Of the scenes that have a layout."""
    presented: Presented | None = None
    journal: dict[str, Page] = {}
    plans: dict[str, Any] = {}
    """By character and in order, the game's own record of each Turn that has been drafted."""


class Play(Struct, Generic[G], frozen=True, gc=False):
    game: G
    characters: dict[str, Character] = {}
    clock_s: int = 0
    scene: str | None = None
    clues: tuple[Clue, ...] = ()
    """Those earned, the oldest first. The GM may have settled some."""
    moves: dict[str, int] = {}
    """How many each character has made. Guards count in these."""
    vision: Vision = Vision()


class Step(Struct, frozen=True, gc=False):
    play: Play[Any]
    """What play becomes when the step is undone or, once it has been, redone."""
    items: tuple[Item, ...]
    at_ms: int
    shown: str | None = None
    """The map that goes with `play`."""
    removed_maps: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    """The seats whose commands it is made of."""


class History(Struct, frozen=True, gc=False):
    undo: tuple[Step, ...] = ()
    redo: tuple[Step, ...] = ()
    marks: dict[str, str] = {}
    """The latest undo that each seat saw; under "" the public's, and under "gm" the GM's."""
    asked_by: tuple[str, ...] = ()


class State(Struct, Generic[P, R, G], frozen=True, gc=False):
    setup: Setup[P, R]
    play: Play[G]
    history: History = History()

    def with_setup(self, **changes: Any) -> Self:
        return replace(self, setup=replace(self.setup, **changes))

    def with_play(self, **changes: Any) -> Self:
        return replace(self, play=replace(self.play, **changes))

    def with_game(self, game: G) -> Self:
        return replace(self, play=replace(self.play, game=game))

    def with_character(self, character: str, **changes: Any) -> Self:
        cast = self.play.characters
        return self.with_play(characters=cast | {character: replace(cast[character], **changes)})

    def with_token(self, character: str, on_map: str | None, at: Square | None) -> Self:
        cast = self.play.characters
        return self.with_play(characters=cast | {character: cast[character].standing(on_map, at)})

    def unveiling(self, character: str, sign: str | None) -> Self:
        """A sign that is gained or shown afresh belongs to the present guise too."""
        veiled = self.play.characters[character].veiled
        if sign not in veiled:
            return self
        return self.with_character(character, veiled=tuple(s for s in veiled if s != sign))

    def veils(self, character: str, sign: str) -> bool:
        return sign in self.play.characters[character].veiled

    def known_as(self, character: str) -> str:
        return self.play.characters[character].known_as

    def is_retired(self, kind: str, content: str) -> bool:
        return f"{kind}/{content}" in self.setup.retired


AnyState = State[Any, Any, Any]


def viewer_at(state: AnyState, seat: str | None) -> Viewer:
    """A seat that does not exist yet, or no longer does, sees what the public sees."""
    found = state.setup.seats.get(seat or "")
    return Viewer(seat, found.role) if found and not found.removed else PUBLIC
