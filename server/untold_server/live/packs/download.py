"""The table's pack as a file."""

from base64 import b64encode

from anyio import to_thread

from untold_protocol.pack import Pack
from untold_protocol.queries import PackText
from untold_server.live.packs.workbook import Worksheets, write_workbook
from untold_server.rules.pack_file import write_pack
from untold_server.rules.pack_file.pictures import with_pictures_of
from untold_server.rules.pack_file.sheets.columns import layouts_of
from untold_server.rules.pack_file.sheets.grid import write_csv
from untold_server.rules.pack_file.sheets.writing import rows_of
from untold_server.rules.table.content import kinds_in
from untold_server.rules.table.refusal import Refused, not_found


async def pack_as_text(pack: Pack, query: PackText) -> str:
    if query.format == "toml" or query.format == "json":
        return await to_thread.run_sync(write_pack, with_pictures_of(pack, None), query.format)
    kinds = list(kinds_in(pack))
    if query.kind is not None and query.kind not in kinds:
        raise not_found("kind of entry")
    if query.format == "csv":
        kind = query.kind or kinds[0]
        return await to_thread.run_sync(lambda: write_csv(_worksheets(pack, [kind])[kind]))
    wanted = [query.kind] if query.kind else [kind for kind in kinds if getattr(pack, kind)]
    worksheets = await to_thread.run_sync(_worksheets, pack, wanted or kinds[:1])
    if workbook := await write_workbook(worksheets):
        return b64encode(workbook).decode()
    raise Refused("unavailable", "The workbook could not be written. Try again, or take CSV.")


def _worksheets(pack: Pack, kinds: list[str]) -> Worksheets:
    layouts = layouts_of(pack, {})
    return {kind: rows_of(pack, layouts[kind]) for kind in kinds}
