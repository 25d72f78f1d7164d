"""Pictures that nothing names: the tiles of an upload cut short, and portraits since replaced."""

from collections.abc import Collection

from msgspec import json

from untold_server.live.archive.walk import pages
from untold_server.live.pictures.blobs import PICTURE_ID, tiled_picture
from untold_server.live.table.loop import LiveTable
from untold_server.log.store import Head, Store
from untold_server.rules.table.state import HOST

_BATCH_BLOBS = 16


async def sweep_tiles(table: LiveTable) -> None:
    held = await table.store.blob_sizes(table.id)
    await sweep(table, [blob for blob in held if tiled_picture(blob)])


async def sweep(table: LiveTable, blobs: Collection[str]) -> None:
    """Deletes those of these blobs that the table, as it is now, does not name."""
    store, unnamed = table.store, await _unnamed(table, blobs)
    for start in range(0, len(unnamed), _BATCH_BLOBS):
        batch = unnamed[start : start + _BATCH_BLOBS]
        held = {blob: await store.get_blob(table.id, blob) for blob in batch}
        await store.delete_blobs(table.id, batch)
        # An upload may name one at any moment. If that was before this look, it is put back here;
        # if after, the upload finds it gone, and stores it again.
        for blob in held.keys() - await _unnamed(table, batch):
            if data := held[blob]:
                await store.put_blob(table.id, blob, data)


async def _unnamed(table: LiveTable, blobs: Collection[str]) -> list[str]:
    if not blobs:
        return []
    state, _ = await table.shown_to(HOST)
    charts = state.setup.atlas.maps.values()
    named = {chart.picture.id for chart in charts if chart.picture}
    if not all(map(tiled_picture, blobs)):
        # Tokens, notes, scenes and pack entries all name pictures.
        named |= set(PICTURE_ID.findall(json.encode([state.setup, state.play]).decode()))
    return [blob for blob in blobs if (found := PICTURE_ID.search(blob)) and found[0] not in named]


async def blobs_in_use(store: Store, table: str, last: Head) -> list[str]:
    """All but the tiles of pictures that the log, as far as `last`, never names."""
    held = sorted(await store.blob_sizes(table))
    unnamed = {picture for blob in held if (picture := tiled_picture(blob))}
    if unnamed:
        async for page in pages(store, table, last):
            written = b"".join(stored.data for stored in page)
            if not (unnamed := {each for each in unnamed if each.encode() not in written}):
                break
    return [blob for blob in held if tiled_picture(blob) not in unnamed]
