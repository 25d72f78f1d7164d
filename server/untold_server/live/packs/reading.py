"""Any file of entries, be it TOML, JSON or a sheet, read against the pack that it is to join."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from anyio import to_thread
from msgspec.structs import replace

from untold_protocol.files import Clashes
from untold_protocol.pack import Pack
from untold_protocol.sheets import Correction, SheetPreview
from untold_server.live.packs.workbook import is_workbook, read_workbook
from untold_server.rules.pack_file import BadPack, Fault, lines_from, read_pack
from untold_server.rules.pack_file.pictures import with_pictures_of
from untold_server.rules.pack_file.sheets.columns import layouts_of
from untold_server.rules.pack_file.sheets.grid import Grid
from untold_server.rules.pack_file.sheets.reading import Collection, grid_in
from untold_server.rules.pack_file.syntax import check_size
from untold_server.rules.table.content import check_addition, kinds_in
from untold_server.rules.table.game import AnyGame


class Reading(NamedTuple):
    pack: Pack
    """All that the file holds."""
    news: Pack
    """What loading it would add or change."""
    remarks: tuple[str, ...] = ()
    sheets: tuple[SheetPreview, ...] = ()
    faults: tuple[Fault, ...] = ()
    """A sheet's, which can still be shown. Any other fault is raised."""

    def insist(self) -> Self:
        if self.faults:
            raise BadPack(self.faults, self.remarks)
        return self


async def grids_in(data: bytes, *tables: tuple[AnyGame, Pack]) -> list[Grid] | None:
    """The file's worksheets, if it is a sheet for one of these games."""
    check_size(data)
    if is_workbook(data):
        return await read_workbook(data)

    def from_text() -> Grid | None:
        known = (layouts_of(pack, game.shorthands).values() for game, pack in tables)
        return grid_in(data, (layout for layouts in known for layout in layouts))

    grid = await to_thread.run_sync(from_text)
    return None if grid is None else [grid]


def read_file(data: bytes, game: AnyGame, ours: Pack, clashes: Clashes) -> Reading:
    theirs: Pack = with_pictures_of(read_pack(data, game.pack), ours)
    news = _news_in(theirs, ours, clashes)
    with lines_from(data):
        check_addition(game, ours, news)
    return Reading(theirs, news)


def read_sheets(
    grids: list[Grid],
    game: AnyGame,
    ours: Pack,
    clashes: Clashes,
    corrections: Mapping[str, Correction],
) -> Reading:
    collection = Collection(grids, layouts_of(ours, game.shorthands), corrections)
    theirs = with_pictures_of(collection.pack(game.pack(game=game.id, name="A sheet")), ours)
    news = _news_in(theirs, ours, clashes)
    try:
        check_addition(game, ours, news)
    except BadPack as bad:
        collection.blame(bad.faults)
    remarks, faults = tuple(collection.remarks), tuple(collection.faults())
    return Reading(theirs, news, remarks, collection.previews(ours), faults)


def _news_in(theirs: Pack, ours: Pack, clashes: Clashes) -> Pack:
    held = kinds_in(ours)
    news = {
        kind: {
            key: entry
            for key, entry in entries.items()
            if key not in held[kind] or (entry != held[kind][key] and clashes != "keep")
        }
        for kind, entries in kinds_in(theirs).items()
    }
    return replace(theirs, **news)
