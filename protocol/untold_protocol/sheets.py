"""A spreadsheet of pack entries: how the server read it, and what the GM says to change."""

from typing import Any, Literal

from untold_protocol.base import Record

Change = Literal["new", "same", "different"]
"""How an entry stands to the one of its id at the table."""


class Correction(Record, frozen=True):
    """To one worksheet. Rows go by their number in it, and columns by their letter."""

    kind: str | None = None
    """What its rows are, such as `cards`. Empty, the worksheet is left out."""
    columns: dict[str, str] = {}
    """The field that a column holds. Empty, the column is left out."""
    cells: dict[int, dict[str, str]] = {}
    skip: tuple[int, ...] = ()
    fill: dict[str, str] = {}
    """By field, what a row holds where it says nothing."""


class SheetColumn(Record, frozen=True):
    letter: str
    heading: str
    field: str | None = None


class SheetFault(Record, frozen=True):
    cause: str
    text: str
    """The cause, after its row and column."""
    row: int | None = None
    letter: str | None = None


class SheetRow(Record, frozen=True):
    number: int
    cells: tuple[str, ...]
    """One for each column."""
    id: str | None = None
    entry: Any = None
    """What the row becomes, as the pack would hold it."""
    change: Change | None = None


class SheetPreview(Record, frozen=True):
    name: str
    """The worksheet's, and empty for a text file."""
    kind: str | None = None
    """None if it is left out."""
    fields: dict[str, str] = {}
    """What a column of this kind can hold, each with its label."""
    columns: tuple[SheetColumn, ...] = ()
    rows: tuple[SheetRow, ...] = ()
    faults: tuple[SheetFault, ...] = ()
