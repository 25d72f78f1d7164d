"""What a running table asks of storage, whichever store answers.

A store keeps one append-only log a table and knows nothing of what the entries mean.
Any call may raise `Unavailable`. A call that names a table raises `NoTable` when there
is none, unless it says otherwise.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager
from typing import NamedTuple, Protocol

PAGE_ENTRIES = 500
RESERVE_BYTES = 16 * 1024 * 1024
"""Kept for play: a picture or an import that would leave the store less is refused."""


class Head(NamedTuple):
    """The last entry that a reader has seen.

    Positions count from 1. The mark is random, so an entry that was lost with a store's
    tail is never mistaken for the one that took its place.
    """

    position: int
    mark: int


START = Head(0, 0)


class CommandKey(NamedTuple):
    """Names a command for good. `seat` is "" for a command that no seat sent."""

    seat: str
    command_id: str


class NewEntry(NamedTuple):
    """An entry's bytes, with the keys that it can later be found by."""

    data: bytes
    command: CommandKey | None = None
    feed_ids: Sequence[str] = ()


class Stored(NamedTuple):
    position: int
    mark: int
    data: bytes

    @property
    def head(self) -> Head:
        return Head(self.position, self.mark)


class Overview(NamedTuple):
    table: str
    secret: bytes
    head: Head
    snapshot: bytes | None


class StoreError(Exception):
    """Base of all that a store raises."""


class CannotOpen(StoreError):
    """The store cannot be used at all. The message tells the host why."""


class FolderInUse(CannotOpen):
    """Another process is writing to this data folder."""


class Unavailable(StoreError):
    """The store is down or full. A write may or may not have happened."""


class NoRoom(StoreError):
    """So much would eat into the reserve. Nothing was written, and play can go on."""

    def __init__(self) -> None:
        super().__init__("The server has no room for this file. The host must free some space.")


class NoTable(StoreError):
    """The table never existed, or was deleted."""


class NeverDeleted(NoTable):
    """There is no record of its deletion either. If it was there before, the store has lost it."""


class TableExists(StoreError):
    """The id is taken. The table that holds it is untouched."""


class Conflict(StoreError):
    """The log does not end where the writer thought: catch up and decide again."""


class LostTail(StoreError):
    """The log no longer holds an entry that the reader saw: fold it again from START."""


class Duplicate(StoreError):
    """This seat's command is in the log already, as `earlier`."""

    def __init__(self, earlier: Stored) -> None:
        super().__init__(f"the command is stored at position {earlier.position}")
        self.earlier = earlier


class Grew(NamedTuple):
    """The table's log reached `position`."""

    table: str
    position: int


class Deleted(NamedTuple):
    table: str


class Broadcast(NamedTuple):
    """What another node passed to `broadcast`."""

    table: str
    message: bytes


class Recheck(NamedTuple):
    """Notices may have been lost: catch up on this table, or else on every open one.

    A shared store sends this after each reconnection, and every few seconds regardless.
    """

    table: str | None = None


Notice = Grew | Deleted | Broadcast | Recheck
Listener = Callable[[Notice], None]


class Draft(Protocol):
    """A whole table on its way in. Nobody can see it until it is finished."""

    async def add(self, entries: Sequence[NewEntry]) -> None:
        """Where entries share a key, it finds the first of them."""

    async def put_blob(self, name: str, data: bytes) -> None: ...


class Store(Protocol):
    # Tables

    async def create(self, table: str, secret: bytes, first: NewEntry) -> Head:
        """Make a table with its first entry, or raise `TableExists`."""

    def draft(self, table: str, secret: bytes) -> AbstractAsyncContextManager[Draft]:
        """Make a table from many entries and blobs: all of it on a clean exit, else nothing."""

    async def tables(self) -> list[str]:
        """Every table's id, sorted."""

    async def count(self) -> int:
        """About how many tables there are, at less cost than listing them."""

    async def delete(self, table: str) -> None:
        """Remove a table with all that is kept beside its log, and send `Deleted`."""

    # The log

    async def append(self, table: str, head: Head, entry: NewEntry) -> Head:
        """Store `entry` after `head`, durably, and send `Grew`.

        Raises `Duplicate` if the command is there already, and otherwise `Conflict` if the
        log does not end at `head`. The checks and the write are one atomic step.
        """

    async def head(self, table: str) -> Head: ...

    async def catch_up(self, table: str, head: Head, limit: int = PAGE_ENTRIES) -> list[Stored]:
        """The entries after `head`, oldest first. Raises `LostTail` if `head` is gone."""

    async def read(self, table: str, first: int, limit: int = PAGE_ENTRIES) -> list[Stored]:
        """Entries from position `first` on, oldest first."""

    async def read_back(self, table: str, last: int, limit: int = PAGE_ENTRIES) -> list[Stored]:
        """Entries from position `last` back, newest first."""

    async def find_command(self, table: str, command: CommandKey) -> Stored | None: ...

    async def find_feed_item(self, table: str, feed_id: str) -> Stored | None: ...

    # Beside the log

    async def secret(self, table: str) -> bytes: ...

    async def host_key(self, proposal: str) -> str:
        """The host key that is kept, which becomes `proposal` if there was none."""

    async def put_blob(self, table: str, name: str, data: bytes) -> None:
        """Keep `data` durably, in place of any blob of that name."""

    async def delete_blobs(self, table: str, names: Sequence[str]) -> None: ...

    async def check_room(self, table: str, size_bytes: int) -> None:
        """Raise `NoRoom` if the table cannot be given this much more."""

    async def get_blob(self, table: str, name: str) -> bytes | None: ...

    async def blob_sizes(self, table: str) -> dict[str, int]:
        """The bytes in each of the table's blobs, by name."""

    # Snapshots: whatever can be worked out again from the log. Any of them may be lost.

    async def put_snapshots(self, table: str, snapshots: Mapping[str, bytes]) -> None:
        """Keep each in place of any of that name."""

    async def get_snapshots(self, table: str, names: Sequence[str]) -> list[bytes | None]: ...

    async def overview(self, name: str) -> list[Overview]:
        """Every table that has a log, with its snapshot of this name."""

    # Between nodes

    def watching(self, table: str) -> AbstractAsyncContextManager[None]:
        """Meanwhile, listeners also hear what other nodes do at this table. It never raises."""

    def listening(self, listener: Listener) -> AbstractContextManager[None]:
        """Call `listener` on the event loop with each notice. It must not block or raise.

        A notice is only a hint: it may be lost, late or repeated.
        """

    async def broadcast(self, table: str, message: bytes) -> None:
        """Offer `message` to the other nodes. It is never stored, and this never raises."""

    # Operations

    async def check_health(self) -> None:
        """Raise `Unavailable`, with the cause, unless a write would succeed now."""

    async def warnings(self) -> list[str]:
        """What the store's present settings could lose, in sentences for the host."""
