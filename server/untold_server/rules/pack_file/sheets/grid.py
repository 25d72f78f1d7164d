"""Rows of text, as a spreadsheet holds them, and as CSV does."""

import csv
import re
from collections.abc import Callable
from io import StringIO
from itertools import islice

from msgspec import Struct

from untold_server.rules.pack_file.faults import BadPack, Fault

MAX_COLUMNS = 200
MAX_ROWS = 10_000
"""Of a whole file. A table's pack holds fewer, but the GM may mean to skip some."""
TOO_MANY_CELLS = f"A sheet may fill {MAX_ROWS:,} rows and {MAX_COLUMNS} columns, and this has more."
HEADER_WITHIN_ROWS = 30
_HEADER_WITHIN_CHARACTERS = 50_000
SEPARATORS = "\t;,|"
_FORMULA = re.compile(r"'*\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


class Grid(Struct, frozen=True):
    name: str
    rows: dict[int, list[str]]
    """By their number from 1, without those that are empty."""
    hidden: bool = False
    typed: bool = False
    """It was text, in which a stray separator shifts the cells after it."""


def letter_of(index: int) -> str:
    return (letter_of(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def separator_in(text: str, understood: Callable[[list[str]], int]) -> tuple[str, int]:
    """The separator under which some early line reads best as a header, and that line's score."""
    lines = text[:_HEADER_WITHIN_CHARACTERS].split("\n")

    def merit(separator: str) -> tuple[int, int]:
        rows = (next(csv.reader([line], delimiter=separator), []) for line in lines)
        early = list(islice(filter(filled, rows), HEADER_WITHIN_ROWS)) or [[]]
        return max(understood(row[:MAX_COLUMNS]) for row in early), sum(map(len, early))

    merits = {separator: merit(separator) for separator in SEPARATORS}
    best = max(merits, key=merits.__getitem__)
    return best, merits[best][0]


def read_csv(text: str, separator: str) -> Grid:
    try:
        return _split(text, separator, quoted=True)
    except BadPack:
        if separator != "\t":
            raise
    # Rows copied from a spreadsheet leave a cell's own quotation marks as they are.
    return _split(text, separator, quoted=False)


def _split(text: str, separator: str, quoted: bool) -> Grid:
    reader = csv.reader(
        StringIO(text),
        delimiter=separator,
        quotechar='"' if quoted else None,
        skipinitialspace=True,
        strict=True,
    )
    rows: dict[int, list[str]] = {}
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if filled(cells):
                if len(rows) == MAX_ROWS or filled(cells[MAX_COLUMNS:]):
                    raise BadPack([Fault("", TOO_MANY_CELLS)])
                rows[number] = [_without_guard(cell) for cell in cells[:MAX_COLUMNS]]
    except csv.Error:
        cause = 'A cell opens with a quotation mark (") and does not end with one, or is too long.'
        raise BadPack([Fault(f"Row {number + 1}", cause)]) from None
    return Grid("", rows, typed=True)


def write_csv(rows: list[list[str | int | float]]) -> str:
    """With the mark by which Excel knows UTF-8."""
    file = StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return "\ufeff" + file.getvalue()


def _guarded(cell: str | int | float) -> str | int | float:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _without_guard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
