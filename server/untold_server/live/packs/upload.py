"""Loads a pack file into a running table."""

from anyio import to_thread
from msgspec import json
from msgspec.structs import replace

from untold_protocol.commands import SaveContent
from untold_protocol.files import Clashes
from untold_protocol.pack import Pack
from untold_server.live.table.loop import LiveTable
from untold_server.rules.pack_file import BadPack, lines_from, read_pack
from untold_server.rules.table.content import check_pack, kinds_in, merged
from untold_server.rules.table.game import AnyGame
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import Viewer

_CLASHES_NAMED = 12


async def load_pack(
    table: LiveTable, viewer: Viewer, data: bytes, command_id: str, clashes: Clashes
) -> int:
    """Gives the number of entries that are new or changed. A bad file changes nothing."""
    state, _ = await table.shown_to(viewer)
    game = table.referee.game
    try:
        news = await to_thread.run_sync(_news_in, data, game, state.setup.pack, clashes)
    except BadPack as bad:
        raise Refused("bad_pack", str(bad)) from None
    if count := sum(map(len, kinds_in(news).values())):
        await table.run(viewer, SaveContent(json.decode(json.encode(news))), command_id)
    return count


def _news_in(data: bytes, game: AnyGame, ours: Pack, clashes: Clashes) -> Pack:
    theirs: Pack = read_pack(data, game.pack)
    held = kinds_in(ours)
    news = {
        kind: {
            key: entry
            for key, entry in entries.items()
            if key not in held[kind] or (entry != held[kind][key] and clashes != "keep")
        }
        for kind, entries in kinds_in(theirs).items()
    }
    theirs = replace(theirs, **news)
    with lines_from(data):
        check_pack(game, merged(ours, theirs))
    replaced = [held[kind][key].name for kind in news for key in news[kind] if key in held[kind]]
    if replaced and clashes == "refuse":
        raise Refused("pack_clash", f"The file and this table differ on {_listed(replaced)}.")
    return theirs


def _listed(names: list[str]) -> str:
    others = len(names) - _CLASHES_NAMED
    return ", ".join(names[:_CLASHES_NAMED]) + (f" and {others} more" if others > 0 else "")
