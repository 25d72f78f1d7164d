"""The frames on `/archive`, a socket that carries one file: an export either way, or a pack.

The file itself travels as binary frames. Any failure is an `error` frame, and ends the socket.
"""

from typing import Annotated, Literal

from msgspec import Meta

from untold_protocol.base import Id, Record, Role, Tagged
from untold_protocol.frames import Created, Key

CHUNK_BYTES = 48 * 1024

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
    size_bytes: Annotated[int, Meta(ge=0, le=2**53)]


class LoadPack(Tagged, frozen=True, tag="load_pack"):
    """With a GM's key. Answered by `ready`. Then send the file, and wait for `pack_loaded`."""

    table: Key
    key: Key
    id: Id
    size_bytes: Annotated[int, Meta(ge=0, le=2**53)]
    clashes: Clashes = "refuse"


class PackLoaded(Tagged, frozen=True, tag="pack_loaded"):
    entries: int
    """How many were new or changed."""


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
