"""A file's worksheets as a pack, with an account of how each was read."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from untold_protocol.pack import Content, Pack
from untold_protocol.sheets import Correction, SheetFault, SheetPreview, SheetRow
from untold_server.rules.pack_file.faults import MAX_FAULTS, BadPack, Fault, shorten, unknown
from untold_server.rules.pack_file.pictures import with_picture_of
from untold_server.rules.pack_file.sheets.columns import Layout
from untold_server.rules.pack_file.sheets.grid import SEPARATORS, Grid, read_csv, separator_in
from untold_server.rules.pack_file.sheets.worksheet import Worksheet, header_of, likely_layouts
from untold_server.rules.pack_file.syntax import decode, load

_BEGINS_AS_A_PACK = re.compile(r"\s*+(#.*\s+)*+(?!sep=)([\[{`]|//|[\w\"'. -]+=)")


def grid_in(data: bytes, layouts: Iterable[Layout]) -> Grid | None:
    """The rows of a text file, unless it is TOML or JSON, whether sound or broken."""
    text, known = decode(data), list(layouts)
    separator, score = separator_in(text, lambda row: max(each.understood(row) for each in known))
    if _BEGINS_AS_A_PACK.match(text):
        is_sheet = score > 1
    else:
        is_sheet = score > 0 or any(each in text.lstrip().partition("\n")[0] for each in SEPARATORS)
    return read_csv(text, separator) if is_sheet and not _parses(text) else None


def _parses(text: str) -> bool:
    try:
        load(text)
    except BadPack:
        return False
    return True


class Collection:
    def __init__(
        self,
        grids: list[Grid],
        layouts: Mapping[str, Layout],
        corrections: Mapping[str, Correction],
    ) -> None:
        self.sheets: list[Worksheet] = []
        self.remarks: list[str] = []
        self._left_out: list[str] = []
        self._other_faults: list[Fault] = []
        headers = [(grid, *header_of(grid, layouts)) for grid in grids if grid.rows]
        if not headers:
            raise BadPack([Fault("", "The file is empty.")])
        any_header = any(score and not grid.hidden for grid, _, score in headers)
        for grid, header, score in headers:
            correction = corrections.get(grid.name, Correction())
            if correction.kind is None and any_header and (grid.hidden or not score):
                why = "is hidden" if grid.hidden else "has no column headed Name"
                self.remarks.append(f'Worksheet "{shorten(grid.name)}" {why}, and is left out.')
                correction = Correction(kind="")
            if correction.kind == "":
                self._left_out.append(grid.name)
            else:
                layout = self._layout(grid, header, layouts, correction.kind)
                self._add(Worksheet(grid, header, layout, correction))

    def pack(self, blank: Pack) -> Pack:
        """Of the rows that have no fault of their own."""
        kinds = {sheet.layout.kind: dict[str, object]() for sheet in self.sheets}
        for sheet in self.sheets:
            kinds[sheet.layout.kind] |= sheet.entries
        return replace(blank, **kinds)

    def blame(self, faults: Iterable[Fault]) -> None:
        """Takes faults that were found in the pack as a whole back to their rows."""
        unmade = {key for s in self.sheets for key in s.row_of.keys() - s.entries.keys()}
        for fault in faults:
            missing = re.match(r'Unknown \w+ "(.*?)"', fault.cause)
            if not (missing and missing[1] in unmade) and not self._blame_a_row(fault):
                self._other_faults.append(fault)

    def faults(self) -> list[Fault]:
        found = [Fault("", fault.text) for sheet in self.sheets for fault in _in_order(sheet)]
        return found + self._other_faults

    def previews(self, table: Pack) -> tuple[SheetPreview, ...]:
        others = [SheetFault(str(fault), str(fault)) for fault in self._other_faults]
        read = [
            SheetPreview(
                sheet.name,
                sheet.layout.kind,
                {path: field.label for path, field in sheet.layout.fields.items()},
                tuple(sheet.columns.values()),
                tuple(_compared(row, getattr(table, sheet.layout.kind)) for row in sheet.rows),
                (*others, *_in_order(sheet)[:MAX_FAULTS]),
            )
            for sheet in self.sheets
        ]
        return (*read, *map(SheetPreview, self._left_out))

    def _layout(
        self, grid: Grid, header: int, layouts: Mapping[str, Layout], kind: str | None
    ) -> Layout:
        if kind is not None:
            if kind not in layouts:
                raise BadPack([unknown("kind", kind, layouts, "kind")])
            return layouts[kind]
        first, *others = likely_layouts(grid, header, layouts)
        if others:
            rivals = " or ".join(layout.label.lower() for layout in others)
            self.remarks.append(
                f"The rows are read as {first.label.lower()}. The header would also suit {rivals}."
            )
        return first

    def _add(self, sheet: Worksheet) -> None:
        for earlier in self.sheets:
            if earlier.layout is sheet.layout:
                for key in earlier.row_of.keys() & sheet.row_of.keys():
                    where = f'Row {earlier.row_of[key]} of "{shorten(earlier.name)}"'
                    sheet.blame(sheet.row_of[key], "name", f"{where} has the same name.")
        self.sheets.append(sheet)
        self.remarks += sheet.remarks[:MAX_FAULTS]

    def _blame_a_row(self, fault: Fault) -> bool:
        kind, _, rest = fault.place.partition(".")
        named, _, path = rest.partition(".")
        for sheet in self.sheets:
            if sheet.layout.kind == kind:
                for key, row in sheet.row_of.items():
                    if named in (key, shorten(key)):
                        sheet.blame(row, path, fault.cause)
                        return True
        return False


def _in_order(sheet: Worksheet) -> list[SheetFault]:
    return sorted(sheet.faults, key=lambda fault: fault.row or 0)


def _compared(row: SheetRow, held: Mapping[str, Content]) -> SheetRow:
    if row.id is None or row.entry is None:
        return row
    if row.id not in held:
        return replace(row, change="new")
    entry = with_picture_of(row.entry, held[row.id])
    return replace(row, entry=entry, change="same" if entry == held[row.id] else "different")
