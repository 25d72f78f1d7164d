"""`untold-table export` and `import`."""

from io import SEEK_END
from json import dumps
from pathlib import Path
from typing import IO, Annotated

from cyclopts import Parameter
from msgspec import json, to_builtins

from untold_protocol.files import CHUNK_BYTES, Import, Imported, Progress, Ready
from untold_protocol.limits import Limits
from untold_server.cli.data.files import reading, replacing
from untold_server.cli.data.options import DEFAULTS, LINK_DEFAULTS, LinkOptions
from untold_server.cli.data.terminal import Bar, command, counted, progress_bar, say
from untold_server.cli.data.writing import calling, hear, store_or_server
from untold_server.cli.options import StoreOptions
from untold_server.live.archive.exporting import export_table
from untold_server.live.archive.importing import import_table
from untold_server.log.export import Header, Unpacker
from untold_server.log.folder import LockHolder

_ANSWER: json.Decoder[Ready | Progress | Imported] = json.Decoder(Ready | Progress | Imported)


@command
async def export(table: str, file: Path, /, options: StoreOptions = DEFAULTS) -> None:
    """Write one table to a file: its whole history, homebrew and pictures, and no keys.

    Parameters
    ----------
    table
        Its id, as in its links and in `untold-table tables`.
    file
        The file to write, such as campaign.untold.
    """
    with replacing(file, options.folder) as draft, draft.open("wb") as output:
        header = await _export(options, table, output)
    say(f"Exported {header.name} to {file}: {counted(header.entries, 'entry', 'entries')}.")


@command
async def import_(
    file: Path,
    /,
    options: LinkOptions = LINK_DEFAULTS,
    *,
    as_json: Annotated[bool, Parameter(name="--json", negative="")] = False,
) -> None:
    """Make a new table from an exported file, and print its new links.

    Parameters
    ----------
    file
        What `untold-table export` or the GM's Export button wrote.
    as_json
        Print the `created` frame in place of the links.
    """
    with reading(file) as source:
        imported = await _import(options, source, file.name)
    if as_json:
        print(dumps(to_builtins(imported)))
        return
    keys = [(seat.name, seat.key) for seat in imported.seats.values()]
    keys += [("New players", imported.keys.player), ("Spectators", imported.keys.spectator)]
    width = max(len(name) for name, _ in keys)
    say(f"Imported {imported.name} as table {imported.table}. Give each person their own link:")
    for name, key in keys:
        say(f"  {name:{width}}  {options.link(imported.table, key)}")


async def _export(options: StoreOptions, table: str, output: IO[bytes]) -> Header:
    async def write(piece: bytes) -> None:
        output.write(piece)

    async with options.open(read_only=True) as store:
        with progress_bar(table) as bar:
            return await export_table(store, table, write, bar.report)


async def _import(options: StoreOptions, source: IO[bytes], name: str) -> Imported:
    # Most wrong files fail on their first line, before a data folder is made for them.
    Unpacker(source, Limits())
    async with store_or_server(options) as writer:
        with progress_bar(name) as bar:
            if isinstance(writer, LockHolder):
                return await _upload(writer, source, bar)
            return await import_table(writer, source, Limits(), bar.report)


async def _upload(server: LockHolder, source: IO[bytes], bar: Bar) -> Imported:
    size_bytes = source.seek(0, SEEK_END)
    source.seek(0)
    async with calling(server, "files") as socket:
        await socket.send(json.encode(Import(server.host_key, size_bytes)), text=True)
        while not isinstance(answer := _ANSWER.decode(await hear(socket)), Imported):
            if isinstance(answer, Progress):
                bar.show(answer)
            if chunk := source.read(CHUNK_BYTES):
                await socket.send(chunk)
        return answer
