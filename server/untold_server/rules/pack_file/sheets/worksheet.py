"""One worksheet being read: its header is found, its columns matched, and its rows made entries."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import cast

import msgspec
from msgspec.structs import replace

from untold_protocol.pack import Content
from untold_protocol.sheets import Correction, SheetColumn, SheetFault, SheetRow
from untold_server.rules.pack_file.faults import BadPack, Fault, shorten
from untold_server.rules.pack_file.names import pack_id
from untold_server.rules.pack_file.scalars import Unfit
from untold_server.rules.pack_file.sheets.cells import read_cell
from untold_server.rules.pack_file.sheets.columns import Draft, Layout, spelt
from untold_server.rules.pack_file.sheets.grid import HEADER_WITHIN_ROWS, Grid, filled, letter_of
from untold_server.rules.pack_file.tidying import Tidier

MAX_ID = 128


def header_of(grid: Grid, layouts: Mapping[str, Layout]) -> tuple[int, int]:
    """The early row that names the most fields, and how many. Failing any, the fullest."""

    def merit(number: int) -> tuple[int, int]:
        cells = grid.rows[number]
        return max(layout.understood(cells) for layout in layouts.values()), filled(cells)

    merits = {number: merit(number) for number in islice(grid.rows, HEADER_WITHIN_ROWS)}
    best = max(merits, key=lambda number: merits[number][0])
    if not merits[best][0]:
        widest = max(width for _, width in merits.values())
        best = next(number for number, (_, width) in merits.items() if 2 * width > widest)
    return best, merits[best][0]


def likely_layouts(grid: Grid, header: int, layouts: Mapping[str, Layout]) -> list[Layout]:
    """The kind that the worksheet is named for, or else those that it fits best."""
    for layout in layouts.values():
        if spelt(grid.name) in map(spelt, (layout.kind, layout.label, *layout.shorthand.titles)):
            return [layout]
    headings = grid.rows[header]
    fits = {kind: sum(map(bool, map(each.match, headings))) for kind, each in layouts.items()}
    best = [kind for kind, fit in fits.items() if fit == max(fits.values())]
    early = replace(grid, rows=dict(islice(grid.rows.items(), HEADER_WITHIN_ROWS + 1)))
    faults = {k: len(Worksheet(early, header, layouts[k], Correction()).faults) for k in best}
    return [layouts[kind] for kind in best if faults[kind] == min(faults.values())]


class Worksheet:
    def __init__(self, grid: Grid, header: int, layout: Layout, correction: Correction) -> None:
        self.name, self.layout = grid.name, layout
        self.faults: list[SheetFault] = []
        self.remarks: list[str] = []
        self.rows: list[SheetRow] = []
        self.row_of: dict[str, int] = {}
        """The row of each id, whether or not it made an entry."""
        self._correction = correction
        headings = grid.rows[header]
        below = ((n, cells) for n, cells in grid.rows.items() if n > header)
        body = {n: cells for n, cells in below if cells != headings and not _is_a_rule(cells)}
        self.columns = self._match(headings, body)
        self._holding = {column.field: column for column in self.columns.values() if column.field}
        if "name" not in self._holding:
            found = ", ".join(shorten(each.strip()) for each in headings[:12] if each.strip())
            self._fault(f"No column is headed Name. The header seems to be: {found}.", header)
        elif not body:
            self._fault("There are no rows under the header.", header)
        for number, cells in body.items():
            self._add_row(number, cells, spills=grid.typed and filled(cells[len(headings) :]) > 0)

    @property
    def entries(self) -> dict[str, Content]:
        return {row.id: row.entry for row in self.rows if row.id and row.entry}

    def blame(self, row: int, path: str, cause: str) -> None:
        """Notes a fault at a place in a row's entry, under the column that it came from."""
        steps = re.split(r"[.\[]", path)
        sources = self.layout.shorthand.sources
        fields = [".".join(steps[:2]), steps[0], sources.get(steps[0], "")]
        fields += [field for field in self._holding if field.startswith(f"{path}.")]
        column = next((self._holding[each] for each in fields if each in self._holding), None)
        if column is None and (wanted := self.layout.fields.get(fields[0])):
            cause = f"{cause} No column holds {wanted.label}."
        self._fault(cause, row, column)

    def _match(self, headings: list[str], body: dict[int, list[str]]) -> dict[int, SheetColumn]:
        used = {n for cells in (headings, *body.values()) for n, c in enumerate(cells) if c.strip()}
        named = {n: headings[n].strip() if n < len(headings) else "" for n in sorted(used)}
        matches = {n: self._field_for(letter_of(n), heading) for n, heading in named.items()}
        columns: dict[int, SheetColumn] = {}
        for index, heading in named.items():
            match, column = matches[index], SheetColumn(letter_of(index), shorten(heading))
            rivals = [m for m in matches.values() if m and match and m[1] == match[1]]
            if match and match == min(rivals):
                column = SheetColumn(column.letter, column.heading, match[1])
                if any(other.field == column.field for other in columns.values()):
                    self._fault("An earlier column holds the same. Leave one out.", None, column)
            elif column.letter not in self._correction.columns:
                why = "repeats another" if match else "is not understood"
                self.remarks.append(f"{self._place(None, column)} {why}, and is left out.")
            columns[index] = column
        return columns

    def _field_for(self, letter: str, heading: str) -> tuple[int, str] | None:
        chosen = self._correction.columns.get(letter)
        if chosen is None:
            return self.layout.match(heading)
        return (-1, chosen) if chosen in self.layout.fields else None

    def _add_row(self, number: int, written: list[str], spills: bool) -> None:
        edits, found = self._correction.cells.get(number, {}), len(self.faults)
        cells = {
            column: edits.get(column.letter, written[index] if index < len(written) else "")
            for index, column in self.columns.items()
        }
        key = entry = None
        taken = number not in self._correction.skip and "name" in self._holding
        if taken and _is_a_total(cells):
            self.remarks.append(f"{self._place(number, None)} is a total, and is left out.")
        elif taken:
            if spills:
                cause = "It has more cells than the header. Put quotes around text with separators."
                self._fault(cause, number)
            draft = self._draft(number, cells)
            key = self._id(number, draft)
            entry = self._entry(number, draft)
        shown = tuple(text if column.field else shorten(text) for column, text in cells.items())
        self.rows.append(SheetRow(number, shown, key, None if self.faults[found:] else entry))

    def _draft(self, number: int, cells: dict[SheetColumn, str]) -> Draft:
        layout, draft = self.layout, Draft()
        given = [(column.field, text) for column, text in cells.items() if column.field]
        # The whole of a record goes in before its parts.
        for path, text in sorted([*self._correction.fill.items(), *given], key=lambda c: c[0]):
            try:
                if path in layout.fields:
                    _put(draft, path, read_cell(text, layout.fields[path].shape))
            except Unfit as unfit:
                self.blame(number, path, str(unfit))
        for path, why in layout.shorthand.expand(draft):
            self.remarks.append(f"{self._place(number, self._holding.get(path))}: {why}")
        return draft

    def _id(self, number: int, draft: Draft) -> str | None:
        source = "id" if "id" in draft else "name"
        words = draft.pop("id", None) or draft.get("name")
        key = pack_id(words[: 2 * MAX_ID])[:MAX_ID] if words else None
        if key in self.row_of:
            self.blame(number, source, f"Row {self.row_of[key]} has the same {source}.")
        elif key:
            self.row_of[key] = number
            return key
        elif words:
            self.blame(number, source, "It needs a letter or a digit.")
        return None

    def _entry(self, number: int, draft: Draft) -> Content | None:
        tidier, at = Tidier(), "kind.id"
        try:
            tidied = tidier.tidy(draft, self.layout.shape, at)
            if not tidier.faults:
                return cast(Content, msgspec.convert(tidied, self.layout.shape.cls))
        except msgspec.ValidationError as error:
            tidier.faults.append(Fault(at, str(error)))
        except BadPack:
            pass  # The tidier has stopped at its limit of faults.
        for fault in tidier.faults:
            self.blame(number, fault.place.removeprefix(at).lstrip("."), fault.cause)
        return None

    def _fault(self, cause: str, row: int | None, column: SheetColumn | None = None) -> None:
        text = f"{self._place(row, column)}: {cause}"
        self.faults.append(SheetFault(cause, text, row, column.letter if column else None))

    def _place(self, row: int | None, column: SheetColumn | None) -> str:
        heading = f" ({column.heading})" if column and column.heading else ""
        parts = [
            self.name and f'worksheet "{shorten(self.name)}"',
            row and f"row {row}",
            column and f"column {column.letter}{heading}",
        ]
        place = ", ".join(str(part) for part in parts if part)
        return place[0].upper() + place[1:]


def _is_a_rule(cells: list[str]) -> bool:
    """Such as a table in Markdown has under its header, or the fence that closes it."""
    return all(re.fullmatch(r"[-=:`\s]*", cell) for cell in cells)


def _is_a_total(cells: dict[SheetColumn, str]) -> bool:
    words = [text for text in cells.values() if re.search(r"[^\W\d]", text)]
    return len(words) == 1 and spelt(words[0]) in (
        "total",
        "totals",
        "subtotal",
        "grandtotal",
        "sum",
    )


def _put(draft: Draft, path: str, value: object) -> None:
    outer, _, inner = path.partition(".")
    if value is None:
        return
    if not inner:
        draft[outer] = value
    elif isinstance(draft.setdefault(outer, {}), dict):
        draft[outer][inner] = value
