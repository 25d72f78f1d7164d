"""A node's work on pictures, all of it off the event loop and a little at a time."""

import logging
import os
import sys
from collections import OrderedDict

import anyio
import anyio.to_thread
from msgspec import msgpack

from untold_server.live.node.context import Node
from untold_server.live.pictures.blobs import tile_blob
from untold_server.live.pictures.jobs import Job, Processed, Rejected
from untold_server.live.pictures.tiles import render_tile
from untold_server.rules.table.maps.atlas import Picture
from untold_server.rules.table.maps.tiles import read_name
from untold_server.rules.table.refusal import Refused

logger = logging.getLogger(__name__)

TILES_AT_ONCE = 2
_WORKER = (sys.executable, "-P", "-m", f"{__package__}.worker")
_RESULT: msgpack.Decoder[Processed | Rejected] = msgpack.Decoder(Processed | Rejected)


class PictureService:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._uploads = anyio.Semaphore(1)
        self._tiles = anyio.Semaphore(TILES_AT_ONCE)
        self._rendered: OrderedDict[tuple[str, str, str], bytes] = OrderedDict()
        self._rendered_bytes = 0

    async def process(self, job: Job) -> Processed:
        # Each thread of libvips would hold rows of its own.
        env = os.environ | {"VIPS_CONCURRENCY": "1"}
        with anyio.move_on_after(self._node.limits.picture_timeout_s):
            async with self._uploads:
                ended = await anyio.run_process(
                    _WORKER, input=msgpack.encode(job), check=False, env=env
                )
            if ended.returncode:
                logger.error("a picture failed", extra={"cause": ended.stderr[-2000:]})
                raise Refused("bad_picture", "The server could not read it. Try a smaller image.")
            result = _RESULT.decode(ended.stdout)
            if isinstance(result, Rejected):
                raise Refused(result.code, result.message)
            return result
        raise Refused("unavailable", "The picture took too long. Try again, or try a smaller one.")

    async def tile(self, table: str, picture: Picture, name: str) -> bytes | None:
        """As WebP. None unless the name was in somebody's view."""
        tile, key = read_name(picture, name), (table, picture.id, name)
        if tile is None:
            return None
        if known := self._recall(key):
            return known
        async with self._tiles:
            # After a stroke, every player asks for the same tile at once.
            if known := self._recall(key):
                return known
            stored = await self._node.store.get_blob(table, tile_blob(picture.id, tile.number))
            rendered = stored and await anyio.to_thread.run_sync(render_tile, stored, tile.stencil)
        if rendered:
            self._remember(key, rendered)
        return rendered

    def _recall(self, key: tuple[str, str, str]) -> bytes | None:
        if key in self._rendered:
            self._rendered.move_to_end(key)
        return self._rendered.get(key)

    def _remember(self, key: tuple[str, str, str], rendered: bytes) -> None:
        self._rendered_bytes += len(rendered) - len(self._rendered.get(key, b""))
        self._rendered[key] = rendered
        while self._rendered_bytes > self._node.limits.tile_cache_bytes:
            self._rendered_bytes -= len(self._rendered.popitem(last=False)[1])
