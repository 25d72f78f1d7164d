"""What a viewer may know of a table. A field that is not listed here stays on the server."""

from collections.abc import Mapping
from typing import Any, Literal

from untold_protocol.base import Record, Role, Side, Square
from untold_protocol.effects import Area
from untold_protocol.handouts import PageView, PresentedView
from untold_protocol.maps import AtlasView

SettingValue = bool | int | str
Hurt = Literal["hurt", "badly_hurt"]


class Refusal(Record, frozen=True):
    code: str
    message: str


class Option(Record, frozen=True, kw_only=True):
    """A move, ready to send. A game may subclass it to say more."""

    label: str
    command: Any
    targets: tuple[str, ...] | None = None
    reach_ft: int | None = None
    refusal: Refusal | None = None
    cost: str | None = None
    hint: str | None = None
    primary: bool = False
    """The natural next step."""
    remarks: Mapping[str, str] | None = None
    """By character: the state of one of the `targets`, or why another is not among them."""
    faces: str | None = None
    """Which real dice to enter, in words."""
    drag: bool = False
    """Dragging the character's token to a square means this option."""
    leaps: bool = False
    """Its square needs a line, and no path."""
    says: str | None = None
    """What it does, in a sentence or two."""
    uses: str | None = None
    """How many are left, in words."""
    area: Area | None = None
    """It can also be aimed with `to` on a map, and with several `targets` off one."""


class Lasting(Record, frozen=True):
    """Something that is on a character for a while."""

    name: str
    lasts: str
    says: str = ""
    left: int | None = None
    """The turns or Rounds to come, or what a shield has left."""


class SeatView(Record, frozen=True):
    name: str
    role: Role


class CharacterView(Record, frozen=True, kw_only=True):
    name: str
    side: Side
    owner: str | None = None
    lent_to: str | None = None
    mine: bool = False
    """This viewer controls it."""
    hidden: bool = False
    offstage: bool = False
    at: Square | None = None
    """Its square, on the shown map or, for the GM, on `map`."""
    size: int | None = None
    """Its width in squares, when more than one."""
    portrait: str | None = None
    light_ft: int = 0
    """How far the light that it carries reaches."""
    lasting: tuple[Lasting, ...] = ()

    # For those who control it.
    template: str | None = None
    alias: str | None = None

    # For the GM.
    map: str | None = None
    scene: str | None = None
    detected_by: tuple[str, ...] = ()
    secret: bool = False
    """The public cannot see it."""

    squares: dict[str, Square] = {}
    """By map, where it will stand if it comes there."""
    false_face: bool = False
    """For those who control it: `portrait` is its disguise's."""


class TemplateView(Record, frozen=True):
    name: str
    text: str
    playable: bool
    picture: str = ""


class SettingView(Record, frozen=True):
    id: str
    label: str
    help: str
    value: SettingValue
    house_rule: bool
    choices: tuple[str, ...] = ()
    most: int | None = None


class NoteView(Record, frozen=True):
    title: str
    text: str
    character: str | None = None

    # For the GM.
    scene: str | None = None
    shown_to: tuple[str, ...] = ()
    revision: int = 0


class CluesView(Record, frozen=True):
    """A character has earned a clue; these notes are the ones at hand."""

    character: str
    notes: tuple[str, ...]
    queue: tuple[str, ...] = ()
    """Who has earned each further clue that is owed."""


class SceneView(Record, frozen=True):
    """A prepared scene. Its name, text and cast are in the pack."""

    id: str
    map: str | None = None
    backdrop: str | None = None


class StepView(Record, frozen=True):
    """What an undo or redo would do."""

    label: str
    guard: str
    revealed: bool = False
    """Players have seen a secret in this step, and an undo cannot make them forget it."""


class RequestView(Record, frozen=True):
    """What a player has asked of the GM."""

    seat: str
    kind: Literal["undo", "move"]
    label: str
    later: int = 0
    """How many steps have come after the one to undo. They would go with it."""


class TableView(Record, frozen=True, kw_only=True):
    """Each game subclasses this, and `CharacterView`."""

    game: str
    name: str
    seats: Mapping[str, SeatView]
    characters: Mapping[str, CharacterView]
    clock_s: int
    options: tuple[Option, ...]
    templates: Mapping[str, TemplateView]
    """What this viewer may add a character from."""
    settings: tuple[SettingView, ...]
    notes: Mapping[str, NoteView]
    atlas: AtlasView
    reacting: tuple[str, ...] = ()
    """Whose reaction play is waiting for."""

    # For the GM.
    pack: Any = None
    retired: tuple[str, ...] = ()
    """Pack entries that can no longer be picked, as `kind/id`."""
    scene: str | None = None
    clues: CluesView | None = None
    undo: StepView | None = None
    redo: StepView | None = None
    undo_asked_by: tuple[str, ...] = ()
    requests: Mapping[str, RequestView] = {}
    options_deferred: bool = False
    """Outside a fight, the characters' options are left out. The `options` query gives them."""
    scenes: tuple[SceneView, ...] = ()
    backdrop: str | None = None
    """For everyone: the picture of a scene that has no map."""

    presented: PresentedView | None = None
    """The note that is on everyone's screen."""
    journal: Mapping[str, PageView] = {}
