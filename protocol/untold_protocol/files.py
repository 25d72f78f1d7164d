"""The frames on `/files`, a socket that carries one file: an export, a pack or a picture.

The file itself travels as binary frames. Any failure is an `error` frame, and ends the socket.
"""

from typing import Annotated, Literal

from msgspec import Meta

from untold_protocol.base import Id, Name, Record, Role, Tagged
from untold_protocol.frames import Created, Key
from untold_protocol.sheets import Correction, SheetPreview

CHUNK_BYTES = 48 * 1024

Size = Annotated[int, Meta(ge=0, le=2**53)]
Stage = Literal["sending", "checking", "copying"]
Clashes = Literal["refuse", "replace", "keep"]
"""What to do when a table and a pack file have different entries of one id."""


class Export(Tagged, frozen=True, tag="export"):
    """With a GM's key. Answered by the file, then `exported`."""

    table: Key
    key: Key


class Import(Tagged, frozen=True, tag="import"):
    """Answered by `ready`. Then send the file, and wait for `created`."""

    host_key: Key
    size_bytes: Size


class LoadPack(Tagged, frozen=True, tag="load_pack"):
    """With a GM's key. Answered by `ready`. Then send the file, and wait for `pack_loaded`."""

    table: Key
    key: Key
    id: Id
    size_bytes: Size
    clashes: Clashes = "refuse"
    preview: bool = False
    """Say what would be loaded, and load nothing."""
    corrections: dict[str, Correction] = {}
    """For a sheet, by the name of each worksheet."""


class PackLoaded(Tagged, frozen=True, tag="pack_loaded"):
    entries: int
    """How many were new or changed."""
    remarks: tuple[str, ...] = ()
    """What was left out of a sheet, in sentences."""
    preview: bool = False
    sheets: tuple[SheetPreview, ...] = ()
    """In the preview of a sheet, how each worksheet was read."""


class Ready(Tagged, frozen=True, tag="ready"):
    pass


class Progress(Tagged, frozen=True, tag="progress"):
    stage: Stage
    done: int
    total: int


class Exported(Tagged, frozen=True, tag="exported"):
    file_name: str


class SeatKey(Record, frozen=True):
    name: str
    role: Role
    key: str


class Imported(Created, frozen=True, tag="created"):
    """The `created` frame, with a key for each seat that came with the table."""

    name: str
    seats: dict[str, SeatKey]


class LoadPicture(Tagged, frozen=True):
    """Answered by `ready`. Then send the file, and wait for `picture_loaded`."""

    table: Key
    key: Key
    id: Id
    """As a command's: sent again with the same file, it has no second effect."""
    size_bytes: Size


class LoadMap(LoadPicture, frozen=True, tag="load_map"):
    """An image or a Universal VTT file, from a GM. It becomes a map that is not shown."""

    name: Name
    vision: bool = False
    """Its walls count from the start."""


class LoadPortrait(LoadPicture, frozen=True, tag="load_portrait"):
    """From whoever controls the character."""

    character: Id
    disguise: bool = False


class LoadArt(LoadPicture, frozen=True, tag="load_art"):
    """For a note or a journal to name or, from a GM, for the `entry` of that `kind`."""

    kind: Id | None = None
    entry: Id | None = None


class PictureLoaded(Tagged, frozen=True, tag="picture_loaded"):
    created: str
    """The id of the map, or of the portrait."""
    grid_guessed: bool = False
    remarks: tuple[str, ...] = ()
    """What was changed or left out, in sentences."""


class ExportAdventure(Tagged, frozen=True, tag="export_adventure"):
    """With a GM's key. Answered by the file, then `exported`."""

    table: Key
    key: Key


class LoadAdventure(Tagged, frozen=True, tag="load_adventure"):
    """With a GM's key. Answered by `ready`. Then send the file, and wait for `adventure_loaded`."""

    table: Key
    key: Key
    id: Id
    size_bytes: Size
    clashes: Clashes = "refuse"
    starter: bool = False
    """Loads the game's own adventure. No file is sent."""


class AdventureLoaded(Tagged, frozen=True, tag="adventure_loaded"):
    name: str
    scenes: int
    maps: int
    notes: int
    remarks: tuple[str, ...] = ()
