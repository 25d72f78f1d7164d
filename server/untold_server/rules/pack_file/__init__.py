"""Packs as files: read as people really save them, checked, and written back."""

from untold_server.rules.pack_file.faults import BadPack, Fault, unknown
from untold_server.rules.pack_file.names import pack_id
from untold_server.rules.pack_file.reading import (
    convert_pack,
    game_of,
    lines_from,
    read_pack,
    with_lines,
)
from untold_server.rules.pack_file.references import check_labels, check_references, references_in
from untold_server.rules.pack_file.writing import pack_schema, write_pack

__all__ = [
    "BadPack",
    "Fault",
    "check_labels",
    "check_references",
    "convert_pack",
    "game_of",
    "lines_from",
    "pack_id",
    "pack_schema",
    "read_pack",
    "references_in",
    "unknown",
    "with_lines",
    "write_pack",
]
