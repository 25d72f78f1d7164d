"""An adventure out of a running table, and into one. A bad file leaves nothing."""

import hmac
from collections.abc import Awaitable, Callable
from typing import IO, Any

from anyio import to_thread
from msgspec import json
from msgspec.structs import replace

from untold_protocol.adventures import AddAdventure, Adventure
from untold_protocol.files import AdventureLoaded, Clashes, Progress
from untold_protocol.pack import Pack
from untold_server.live.adventures.file import Reader, Writer, blobs_named
from untold_server.live.archive.walk import Report
from untold_server.live.packs.reading import read_file
from untold_server.live.packs.upload import check_no_clash
from untold_server.live.pictures.blobs import PICTURE_ID
from untold_server.live.pictures.uploads import Upload
from untold_server.live.table.loop import LiveTable
from untold_server.rules.pack_file import BadPack, read_pack
from untold_server.rules.table.content import CheckedContent, kinds_in, merged
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.scenes.adventures import adventure_of, check_game
from untold_server.rules.table.state import HOST, AnyState


async def export_adventure(
    table: LiveTable, write: Callable[[bytes], Awaitable[None]], report: Report
) -> None:
    state, _ = await table.shown_to(HOST)
    adventure = await to_thread.run_sync(adventure_of, state)
    tiles, others = await to_thread.run_sync(blobs_named, adventure)
    held = await table.store.blob_sizes(table.id)
    blobs = [*tiles, *(blob for blob in others if blob in held)]
    writer = Writer()
    await write(await to_thread.run_sync(writer.begin, adventure))
    for done, blob in enumerate(blobs, start=1):
        if (data := await table.store.get_blob(table.id, blob)) is None:
            message = "The store has lost part of a picture. Uploading it again mends that."
            raise Refused("damaged", message)
        await write(writer.add(blob, data))
        await report(Progress("copying", done, len(blobs)))
    await write(writer.finish())


async def load_adventure(
    upload: Upload, file: IO[bytes], clashes: Clashes, report: Report
) -> AdventureLoaded:
    table, game = upload.table, upload.table.referee.game
    reader = await to_thread.run_sync(Reader, file, upload.limits)
    theirs = await to_thread.run_sync(reader.adventure)
    check_game(game.id, theirs.game)
    sizes = await to_thread.run_sync(reader.pictures, theirs)

    secret, held = await table.store.secret(table.id), await table.store.blob_sizes(table.id)
    # Knowing a picture's id is the right to see it, so the ids of a published file are not kept.
    new_ids = {
        old: _signed(secret, f"adventure/{old}")
        for blob in sizes.keys() - held
        for old in PICTURE_ID.findall(blob)
    }

    def renamed(text: str) -> str:
        return PICTURE_ID.sub(lambda found: new_ids.get(found[0], found[0]), text)

    def read(state: AnyState) -> Adventure:
        adventure = json.decode(renamed(json.encode(theirs).decode()), type=Adventure)
        ours, content = state.setup.pack, json.encode(adventure.content | {"game": game.id})
        news = read_file(content, game, ours, clashes).news
        if clashes == "refuse":
            check_no_clash(ours, news)
        news = _with_pictures(news, read_pack(content, game.pack), ours, clashes)
        return replace(adventure, content=CheckedContent(news, ours))

    state, _ = await table.shown_to(upload.viewer)
    try:
        adventure = await to_thread.run_sync(read, state)
    except BadPack as bad:
        raise Refused("bad_pack", str(bad)) from None

    in_file = {renamed(blob): blob for blob in sizes}
    numbers = {blob: number for number, blob in enumerate(in_file)}

    async def picture(blob: str) -> bytes:
        await report(Progress("copying", numbers[blob], len(numbers)))
        return await to_thread.run_sync(reader.picture, in_file[blob])

    command = AddAdventure(adventure, _signed(secret, "adventure seal"), clashes == "replace")
    async with upload.storing_from({new: sizes[old] for new, old in in_file.items()}, picture):
        await table.run(upload.viewer, command, upload.command_id)
    counts = len(adventure.scenes), len(adventure.maps), len(adventure.notes)
    return AdventureLoaded(adventure.name, *counts, tuple(_remarks(adventure, state)))


def _with_pictures(news: Pack, theirs: Pack, ours: Pack, clashes: Clashes) -> Pack:
    """Pack files leave pictures out. An entry gets the adventure's, unless it keeps its own."""
    entries, pictured = kinds_in(merged(ours, news)), kinds_in(news)
    for kind, held in kinds_in(theirs).items():
        for key, entry in held.items():
            picture, own = (getattr(each, "picture", "") for each in (entry, entries[kind][key]))
            if picture and picture != own and (clashes == "replace" or not own):
                changes: dict[str, Any] = {"picture": picture}
                pictured[kind] = pictured[kind] | {key: replace(entries[kind][key], **changes)}
    return replace(news, **pictured)


def _remarks(adventure: Adventure, before: AnyState) -> list[str]:
    maps = before.setup.atlas.maps
    kept = [maps[key].name for key in adventure.maps if key in maps]
    parts = (part for layout in adventure.scenes.values() for part in layout.parts)
    built = dict.fromkeys(part.name or "" for part in parts if not part.template)
    return [
        *(f"The table had {name} already, and keeps its own." for name in kept),
        *(
            f"{name} was built at another table and has no template, so must be built again."
            for name in built
        ),
    ]


def _signed(secret: bytes, subject: str) -> str:
    return hmac.digest(secret, subject.encode(), "sha256")[:16].hex()
