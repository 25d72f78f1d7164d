"""Storing an uploaded picture, and then the command that names it."""

import hashlib
import hmac
from typing import NamedTuple

import anyio.to_thread

from untold_protocol.files import LoadMap, LoadPortrait, PictureLoaded
from untold_protocol.limits import MIB, Limits
from untold_protocol.maps import AddPictureMap, SetPortrait
from untold_server.live.pictures.service import PictureService, portrait_blob, tile_blob
from untold_server.live.pictures.worker import Job, Processed
from untold_server.live.table.loop import LiveTable
from untold_server.rules.table.maps.atlas import Picture
from untold_server.rules.table.maps.grid import gridded
from untold_server.rules.table.maps.shelf import check_room
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.sight import sight_of
from untold_server.rules.table.state import Viewer


class Upload(NamedTuple):
    table: LiveTable
    viewer: Viewer
    command_id: str
    limits: Limits

    def check(self, request: LoadMap | LoadPortrait) -> None:
        """All that can be refused before a byte is sent."""
        state = self.table.state
        if isinstance(request, LoadMap):
            if self.viewer.role != "gm":
                raise Refused("forbidden", "Only the GM can add a map.")
            check_room(state)
        else:
            sight = sight_of(state, self.viewer)
            if request.character not in sight.seen:
                raise not_found("character")
            if request.character not in sight.controlled:
                raise Refused("forbidden", "A portrait is for a character of your own.")
        if request.size_bytes > self.limits.picture_bytes:
            size, most = request.size_bytes / MIB, self.limits.picture_bytes / MIB
            raise Refused("too_large", f"The file is {size:.1f} MB, and the most is {most:g} MB.")

    async def take(
        self, request: LoadMap | LoadPortrait, data: bytes, pictures: PictureService
    ) -> PictureLoaded:
        most_pixels = self.limits.picture_pixels
        if isinstance(request, LoadMap):
            processed = await pictures.process(Job("map", data, most_pixels, request.name))
            created = await self.keep_map(request.name, processed)
            return PictureLoaded(created, processed.grid_guessed, processed.remarks)
        processed = await pictures.process(Job("portrait", data, most_pixels))
        portrait, _ = await self._secret_names(processed)
        await self._store({portrait_blob(portrait): processed.parts[0]})
        command = SetPortrait(request.character, portrait, request.disguise)
        await self.table.run(self.viewer, command, self.command_id)
        return PictureLoaded(portrait)

    async def keep_map(self, name: str, processed: Processed) -> str:
        """The tiles are stored first, so the log never names a picture that is not there."""
        grid, size = processed.grid, (processed.width_px, processed.height_px)
        assert grid is not None
        picture, seal = await self._secret_names(processed)
        gridded(Picture(picture, seal, *size, 0, 0, 0), grid)  # A bad grid stores nothing.
        await self._store({tile_blob(picture, n): part for n, part in enumerate(processed.parts)})
        command = AddPictureMap(name, picture, seal, *size, grid)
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

    async def _store(self, blobs: dict[str, bytes]) -> None:
        store, table = self.table.store, self.table.id
        held = await store.blob_sizes(table)
        new = {name: blob for name, blob in blobs.items() if name not in held}
        if sum(held.values()) + sum(map(len, new.values())) > self.limits.table_picture_bytes:
            most = f"{self.limits.table_picture_bytes / MIB:g} MB"
            raise Refused("too_many", f"This table has stored its limit of {most} of pictures.")
        for name, blob in new.items():
            await store.put_blob(table, name, blob)
