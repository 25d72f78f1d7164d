"""Exports on file and in memory, and ways to tamper with one."""

import io
from pathlib import Path

from msgspec import Raw, json
from msgspec.structs import replace

from untold_protocol.limits import Limits
from untold_server.live.archive.exporting import export_table
from untold_server.live.archive.importing import import_table
from untold_server.log.export import BlobLine, EntryLine, Packer, Unpacker

FIXTURES = Path(__file__).parent / "fixtures"


async def exported(store, table):
    pieces = []

    async def write(piece):
        pieces.append(piece)

    await export_table(store, table, write)
    return b"".join(pieces)


async def imported(store, data):
    return await import_table(store, io.BytesIO(data), Limits())


def resealed(data, change):
    """The file after `change` has edited its list of entries, with a checksum to match."""
    unpacker = Unpacker(io.BytesIO(data), Limits())
    lines = list(unpacker.lines())
    entries = [json.decode(line.entry) for line in lines if isinstance(line, EntryLine)]
    change(entries)
    packer = Packer()
    return b"".join(
        [
            packer.pack([replace(unpacker.header, entries=len(entries))]),
            packer.pack(EntryLine(Raw(json.encode(entry))) for entry in entries),
            packer.pack(line for line in lines if isinstance(line, BlobLine)),
            packer.finish(),
        ]
    )
