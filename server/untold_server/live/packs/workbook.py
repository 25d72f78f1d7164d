"""Reading and writing xlsx and ods. Run as a program, it does one job and ends.

A few hundred bytes can describe a billion cells, so this has a process and a limit of its own.
"""

import sys
from datetime import date, time, timedelta
from io import BytesIO

import anyio
from msgspec import msgpack

from untold_protocol.limits import MIB
from untold_server.rules.pack_file import BadPack, Fault
from untold_server.rules.pack_file.sheets.cells import Cell
from untold_server.rules.pack_file.sheets.grid import (
    MAX_COLUMNS,
    MAX_ROWS,
    TOO_MANY_CELLS,
    Grid,
    filled,
)

TIMEOUT_S = 30
MEMORY_BYTES = 512 * MIB
TEXT_CHARACTERS = 4 * MIB
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNREADABLE = "This is no xlsx or ods workbook, or it is damaged, cut short or under a password."
WIDEST_COLUMN = 50

Worksheets = dict[str, list[list[Cell]]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


async def read_workbook(data: bytes) -> list[Grid]:
    answer = await _run("read", data)
    read: list[Grid] | str = msgpack.decode(answer, type=list[Grid] | str) if answer else ""
    if isinstance(read, str):
        raise BadPack([Fault("", read or TOO_MANY_CELLS)])
    return read


async def write_workbook(worksheets: Worksheets) -> bytes | None:
    return await _run("write", msgpack.encode(worksheets))


async def _run(job: str, data: bytes) -> bytes | None:
    with anyio.move_on_after(TIMEOUT_S):
        program = [sys.executable, "-P", "-m", __name__, job]
        ended = await anyio.run_process(program, input=data, check=False)
        return None if ended.returncode else ended.stdout
    return None


def _read(data: bytes) -> list[Grid] | str:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    grids: list[Grid] = []
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                texts = ([_as_text(cell) for cell in row] for row in cells)
                rows = {number: row for number, row in enumerate(texts, 1) if filled(row)}
                grids.append(Grid(sheet.name, rows, sheet.visible != SheetVisibleEnum.Visible))
    except CalamineError as error:
        return TOO_MANY_CELLS if "limit" in str(error) else _UNREADABLE
    every_row = [row for grid in grids for row in grid.rows.values()]
    if len(every_row) > MAX_ROWS or any(len(row) > MAX_COLUMNS for row in every_row):
        return TOO_MANY_CELLS
    if sum(len(cell) for row in every_row for cell in row) > TEXT_CHARACTERS:
        return "The workbook holds more text than a table's pack can."
    return grids


def _as_text(cell: Cell | date | time | timedelta) -> str:
    if isinstance(cell, float):
        # A fourth decimal keeps a true number from being taken for one with a thousands separator.
        text = f"{cell:.15g}"
        return f"{text}0" if len(text.partition(".")[2]) == 3 else text
    return str(cell)


def _write(worksheets: Worksheets) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, file = Workbook(), BytesIO()
    book.remove(book.worksheets[0])
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
        for column in sheet.columns:
            for cell in column:
                if isinstance(cell.value, str):
                    # Text, both now and when it is edited, though it may begin with "=".
                    cell.data_type, cell.number_format = "s", "@"
            column[0].font = Font(bold=True)
            widest = max(len(str(cell.value or "")) for cell in column) + 2
            sheet.column_dimensions[column[0].column_letter].width = min(widest, WIDEST_COLUMN)
        sheet.freeze_panes = "B2"
    book.save(file)
    return file.getvalue()


def main() -> None:
    data = sys.stdin.buffer.read()
    if sys.argv[1] == "read":
        sys.stdout.buffer.write(msgpack.encode(_read(data)))
    else:
        sys.stdout.buffer.write(_write(msgpack.decode(data, type=Worksheets)))


if __name__ == "__main__":
    main()
