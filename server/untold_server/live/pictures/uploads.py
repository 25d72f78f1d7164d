"""Storing an uploaded picture, and then the command that names it."""

import hashlib
import hmac
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import NamedTuple

import anyio.to_thread

from untold_protocol.files import LoadArt, LoadMap, LoadPortrait, PictureLoaded
from untold_protocol.handouts import SetPicture
from untold_protocol.limits import MIB, Limits
from untold_protocol.maps import AddPictureMap, SetPortrait
from untold_server.live.pictures.blobs import portrait_blob, tile_blob
from untold_server.live.pictures.jobs import Job, Processed
from untold_server.live.pictures.service import PictureService
from untold_server.live.pictures.sweeping import sweep
from untold_server.live.table.loop import LiveTable
from untold_server.log.store import StoreError
from untold_server.rules.table.entry_pictures import check_takes_picture
from untold_server.rules.table.maps.atlas import Picture
from untold_server.rules.table.maps.grid import gridded
from untold_server.rules.table.maps.shelf import check_room
from untold_server.rules.table.masks import unmasked
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.sight import sight_of
from untold_server.rules.table.state import Viewer


class Upload(NamedTuple):
    table: LiveTable
    viewer: Viewer
    command_id: str
    limits: Limits
    key: str | None = None
    """The key that it came with, which must still work when its command is sent."""

    def check(self, request: LoadArt | LoadMap | LoadPortrait) -> None:
        """All that can be refused before a byte is sent."""
        state = self.table.state
        if isinstance(request, LoadMap):
            if self.viewer.role != "gm":
                raise Refused("forbidden", "Only the GM can add a map.")
            check_room(state)
        elif isinstance(request, LoadArt):
            for_entry = request.kind or request.entry
            if self.viewer.role == "spectator" or (for_entry and self.viewer.role != "gm"):
                raise Refused("forbidden", "Only the GM can add that picture.")
            if for_entry:
                check_takes_picture(state, request.kind or "", request.entry or "")
        else:
            sight = sight_of(state, self.viewer)
            character = unmasked(state, self.viewer, request.character)
            if character not in sight.seen:
                raise not_found("character")
            if character not in sight.controlled:
                raise Refused("forbidden", "A portrait is for a character of your own.")
        if request.size_bytes > self.limits.picture_bytes:
            size, most = request.size_bytes / MIB, self.limits.picture_bytes / MIB
            raise Refused("too_large", f"The file is {size:.1f} MB, and the most is {most:g} MB.")

    async def take(
        self, request: LoadArt | LoadMap | LoadPortrait, data: bytes, pictures: PictureService
    ) -> PictureLoaded:
        most_pixels = self.limits.picture_pixels
        if isinstance(request, LoadArt):
            if request.kind and request.entry:
                return PictureLoaded(
                    await self._illustrate(request.kind, request.entry, data, pictures)
                )
            return PictureLoaded(await self.keep_art(data, pictures))
        if isinstance(request, LoadMap):
            processed = await pictures.process(Job("map", data, most_pixels, request.name))
            created = await self.keep_map(request.name, processed, request.vision)
            return PictureLoaded(created, processed.grid_guessed, processed.remarks)
        processed = await pictures.process(Job("portrait", data, most_pixels))
        portrait, _ = await self._secret_names(processed)
        command = SetPortrait(request.character, portrait, request.disguise)
        async with self.storing({portrait_blob(portrait): processed.parts[0]}):
            await self.table.run(self.viewer, command, self.command_id)
        return PictureLoaded(portrait)

    async def keep_art(self, data: bytes, pictures: PictureService) -> str:
        """A picture kept in one piece, for a later command to name. Gives its id."""
        processed = await pictures.process(Job("art", data, self.limits.picture_pixels))
        art, _ = await self._secret_names(processed)
        async with self.storing({portrait_blob(art): processed.parts[0]}):
            return art

    async def _illustrate(self, kind: str, key: str, data: bytes, pictures: PictureService) -> str:
        """A template's picture is the portrait of all who are made from it."""
        job = Job("portrait" if kind == "templates" else "card", data, self.limits.picture_pixels)
        processed = await pictures.process(job)
        picture, _ = await self._secret_names(processed)
        async with self.storing({portrait_blob(picture): processed.parts[0]}):
            await self.table.run(self.viewer, SetPicture(kind, key, picture), self.command_id)
        return picture

    async def keep_map(self, name: str, processed: Processed, vision: bool = False) -> str:
        grid, size = processed.grid, (processed.width_px, processed.height_px)
        assert grid is not None
        picture, seal = await self._secret_names(processed)
        gridded(Picture(picture, seal, *size, 0, 0, 0), grid)  # A bad grid stores nothing.
        tiles = {tile_blob(picture, n): part for n, part in enumerate(processed.parts)}
        command = AddPictureMap(name, picture, seal, *size, grid, processed.plan, vision)
        async with self.storing(tiles):
            created = await self.table.run(self.viewer, command, self.command_id)
        assert created is not None
        return created

    async def _secret_names(self, processed: Processed) -> tuple[str, str]:
        """An id and a seal. They follow from the pixels, so that a resend stores nothing twice,
        and from the table's secret, so that they say nothing of the pixels."""
        secret = await self.table.store.secret(self.table.id)
        signer = hmac.new(secret, f"picture/{processed.width_px}/".encode(), hashlib.sha256)
        await anyio.to_thread.run_sync(lambda: signer.update(b"".join(processed.parts)))
        return signer.hexdigest()[:32], signer.hexdigest()[32:]

    def storing(self, blobs: dict[str, bytes]) -> AbstractAsyncContextManager[None]:
        async def read(name: str) -> bytes:
            return blobs[name]

        return self.storing_from({name: len(data) for name, data in blobs.items()}, read)

    @asynccontextmanager
    async def storing_from(
        self, sizes: dict[str, int], read: Callable[[str], Awaitable[bytes]]
    ) -> AsyncIterator[None]:
        """Stores pictures for the block to name, so the log never names one that is not there.

        If either fails, what was stored is taken away.
        """
        store, table = self.table.store, self.table.id
        new = await self._make_room(sizes)
        try:
            for name in new:
                await store.put_blob(table, name, await read(name))
            if self.key:
                await check_key(self.table, self.key)
            yield
        except Exception:
            with suppress(StoreError):
                await sweep(self.table, new)
            raise
        # A sweep may have come between the storing and the naming.
        for name in sizes.keys() - await store.blob_sizes(table):
            await store.put_blob(table, name, await read(name))

    async def _make_room(self, sizes: dict[str, int]) -> list[str]:
        """Gives those that are new. Replaced pictures are kept for replay until room is short."""
        store, table = self.table.store, self.table.id
        held = await store.blob_sizes(table)
        new = [name for name in sizes if name not in held]
        needed = sum(sizes[name] for name in new)
        if sum(held.values()) + needed > self.limits.table_picture_bytes:
            await sweep(self.table, held.keys() - sizes)
            held = await store.blob_sizes(table)
        if sum(held.values()) + needed > self.limits.table_picture_bytes:
            most = f"{self.limits.table_picture_bytes / MIB:g} MB"
            raise Refused("too_many", f"This table has stored its limit of {most} of pictures.")
        await store.check_room(table, needed)
        return new


async def check_key(table: LiveTable, key: str) -> None:
    """A key can be ended while its file is on the way."""
    try:
        await table.check_key(key)
    except Refused:
        raise Refused("forbidden", "This link stopped working while the file was sent.") from None
