"""A pack as rows, under its own keys, so that it reads back the same."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import inspect, json

from untold_protocol.pack import Content, Pack
from untold_server.rules.pack_file.shapes import without_null
from untold_server.rules.pack_file.sheets.cells import Cell, write_cell
from untold_server.rules.pack_file.sheets.columns import Layout


def rows_of(pack: Pack, layout: Layout) -> list[list[Cell]]:
    """A header, then each entry of one kind. A field that no entry uses gets no column."""
    entries: Mapping[str, Content] = getattr(pack, layout.kind)
    rows = [{"id": key} | dict(_cells(entry, layout)) for key, entry in entries.items()]
    used = {path for row in rows for path in row} | {"text"}
    header = ["name", *(path for path in layout.fields if path in used - {"name", "id"}), "id"]
    return [list(header), *([row.get(path, "") for path in header] for row in rows)]


def _cells(entry: Content, layout: Layout) -> Iterator[tuple[str, Cell]]:
    plain: dict[str, Any] = json.decode(json.encode(entry))
    for key, value in plain.items():
        if key not in layout.fields:
            continue
        is_record = isinstance(without_null(layout.fields[key].shape), inspect.StructType)
        parts = {f"{key}.{k}": v for k, v in value.items()} if is_record and value else {key: value}
        yield from ((path, write_cell(v, layout.fields[path].shape)) for path, v in parts.items())
