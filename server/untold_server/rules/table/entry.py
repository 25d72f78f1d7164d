"""One command's worth of the log."""

from typing import Any, Generic, TypeVar

import msgspec

from untold_protocol.base import Record
from untold_server.rules.misfit import misfit
from untold_server.rules.table.event import Event
from untold_server.rules.table.item import Item

FORMAT = 1

E = TypeVar("E", bound=Event, covariant=True)


class EntryOf(Record, Generic[E], frozen=True):
    format: int
    at_ms: int
    events: tuple[E, ...]
    feed: tuple[Item, ...] = ()
    seat: str | None = None
    command_id: str | None = None
    digest: str | None = None
    """Of the command, to tell a resend from another command under the same id."""
    created: str | None = None
    step: bool = False
    """It opens a step of undo."""
    only_seen: bool = False
    """Of play it changes only what the party sees, so undo and redo stay as they are."""


Entry = EntryOf[Event]


class TooNew(Exception):
    """The entry was written by a later version. It is never skipped."""

    def __init__(self, detail: str) -> None:
        super().__init__(f"This server is too old for this table: {detail}.")


class CorruptLog(Exception):
    """The entry cannot be read, or does not follow from those before it."""


class EventOutline(Record, frozen=True):
    type: str
    game: Any = None
    name: Any = None


class Outline(Record, frozen=True):
    """As much of an entry as can be read without knowing its game."""

    format: int
    at_ms: int = 0
    events: tuple[EventOutline, ...] = ()


def outline(data: bytes) -> Outline:
    try:
        found = msgspec.json.decode(data, type=Outline)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as fault:
        field, cause = misfit(fault)
        raise CorruptLog(f"It cannot be read: {field or 'it'} {cause}.") from None
    check_format(found.format)
    return found


def check_format(written: int) -> None:
    if written > FORMAT:
        raise TooNew(f"its log has format {written}, and this server reads {FORMAT}")
