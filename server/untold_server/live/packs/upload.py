"""Loads a pack file or a sheet into a running table, or shows what loading it would do."""

from anyio import to_thread

from untold_protocol.commands import SaveContent
from untold_protocol.files import LoadPack, PackLoaded
from untold_protocol.pack import Pack
from untold_server.live.packs.reading import Reading, grids_in, read_file, read_sheets
from untold_server.live.pictures.uploads import check_key
from untold_server.live.table.loop import LiveTable
from untold_server.rules.pack_file import BadPack
from untold_server.rules.table.content import CheckedContent, kinds_in
from untold_server.rules.table.game import AnyGame
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import Viewer

_MOST_NAMED = 12


async def load_pack(table: LiveTable, viewer: Viewer, data: bytes, request: LoadPack) -> PackLoaded:
    """A bad file changes nothing."""
    state, _ = await table.shown_to(viewer)
    ours = state.setup.pack
    try:
        reading = await _read(data, table.referee.game, ours, request)
        count = sum(map(len, kinds_in(reading.news).values()))
        remarks = (*reading.remarks, *still_retired(reading.pack, state.setup.retired))
        if request.preview:
            return PackLoaded(count, remarks, preview=True, sheets=reading.sheets)
        reading.insist()
    except BadPack as bad:
        raise Refused("bad_pack", "\n".join([str(bad), *bad.remarks])) from None
    if request.clashes == "refuse":
        check_no_clash(ours, reading.news)
    if count:
        await check_key(table, request.key)
        save = SaveContent(CheckedContent(reading.news, ours), keep_retired=True)
        await table.run(viewer, save, request.id)
    return PackLoaded(count, remarks)


async def _read(data: bytes, game: AnyGame, ours: Pack, request: LoadPack) -> Reading:
    grids, clashes = await grids_in(data, (game, ours)), request.clashes
    if grids is None:
        return await to_thread.run_sync(read_file, data, game, ours, clashes)
    return await to_thread.run_sync(read_sheets, grids, game, ours, clashes, request.corrections)


def check_no_clash(ours: Pack, news: Pack) -> None:
    held = kinds_in(ours)
    names = [
        held[kind][key].name
        for kind, entries in kinds_in(news).items()
        for key in entries
        if key in held[kind]
    ]
    if names:
        raise Refused("pack_clash", f"The file and this table differ on {_listed(names)}.")


def still_retired(theirs: Pack, retired: frozenset[str]) -> tuple[str, ...]:
    """A remark on the file's entries that the GM will look for, and not find on offer."""
    names = [
        entry.name
        for kind, entries in kinds_in(theirs).items()
        for key, entry in entries.items()
        if f"{kind}/{key}" in retired
    ]
    return (f"Still retired, until you restore them: {_listed(names)}.",) if names else ()


def _listed(names: list[str]) -> str:
    others = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {others} more" if others > 0 else "")
