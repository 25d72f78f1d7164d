"""The socket that carries one file: an export or an adventure either way, a pack or a picture."""

import errno
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import BytesIO
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO

import anyio
import anyio.to_thread
from msgspec import json

from untold_protocol.base import Record
from untold_protocol.files import (
    CHUNK_BYTES,
    Export,
    ExportAdventure,
    Exported,
    Import,
    LoadAdventure,
    LoadArt,
    LoadMap,
    LoadPack,
    LoadPortrait,
    Progress,
    Ready,
)
from untold_protocol.frames import Error
from untold_protocol.limits import MIB
from untold_server.live.adventures.file import SUFFIX as ADVENTURE_SUFFIX
from untold_server.live.adventures.starter import starter_file
from untold_server.live.adventures.transfer import export_adventure, load_adventure
from untold_server.live.archive.audit import BadEntry
from untold_server.live.archive.exporting import export_table, file_name
from untold_server.live.archive.importing import import_table
from untold_server.live.node.tables import TableManager
from untold_server.live.packs.upload import load_pack
from untold_server.live.pictures.uploads import Upload, check_key
from untold_server.live.session.frames import decode
from untold_server.live.table.loop import LiveTable
from untold_server.log.export import BadExport, check_size
from untold_server.log.store import LostTail
from untold_server.net.connection import Connection, Gone, Message
from untold_server.net.pace import Pace
from untold_server.rules.pack_file.syntax import MAX_PACK_BYTES, TOO_LARGE
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import Viewer

logger = logging.getLogger(__name__)

KEY_CHECK_EVERY_S = 1

Request = (
    Export | Import | ExportAdventure | LoadAdventure | LoadPack | LoadArt | LoadMap | LoadPortrait
)
_REQUEST: json.Decoder[Request] = json.Decoder(Request)


async def handle(manager: TableManager, connection: Connection) -> None:
    transfer = Transfer(manager, connection)
    try:
        try:
            await transfer.run()
        except (Gone, TimeoutError):
            raise
        except Exception as error:
            refusal = _explain(manager, error)
            await transfer.tell(Error(refusal.code, refusal.message))
        connection.close()
        await connection.ended()
    except (Gone, TimeoutError):
        # Closing politely would wait on the same stalled client.
        connection.abort()


def _explain(manager: TableManager, error: Exception) -> Refused:
    match error:
        case BadExport():
            return Refused(error.code, str(error))
        case BadEntry():
            return Refused("damaged", str(error))
        case LostTail():
            return Refused("unavailable", "The store lost entries meanwhile. Export it again.")
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return Refused("unavailable", "The server has no room for this file.")
    return manager.monitor.explain(error)


class Transfer:
    def __init__(self, manager: TableManager, connection: Connection) -> None:
        self._manager = manager
        self._connection = connection
        self._pace = Pace(manager.limits)
        self._keyed: tuple[LiveTable, str] | None = None
        self._checked_at_s = anyio.current_time()

    async def run(self) -> None:
        with anyio.fail_after(self._manager.limits.join_timeout_s):
            request = decode(_REQUEST, (await self._connection.receive()).data)
        if isinstance(request, Export):
            await self._export(request)
        elif isinstance(request, LoadPack):
            await self._load_pack(request)
        elif isinstance(request, ExportAdventure):
            await self._export_adventure(request)
        elif isinstance(request, LoadAdventure):
            await self._load_adventure(request)
        elif isinstance(request, Import):
            await self._import(request)
        else:
            await self._load_picture(request)

    async def tell(self, frame: Record) -> None:
        await self._send(json.encode(frame), binary=False)

    async def _export(self, request: Export) -> None:
        async with self._borrow(request.table, request.key) as (table, viewer):
            if viewer.role != "gm":
                raise Refused("forbidden", "Only the GM can export a table.")
            async with self._place():
                await export_table(self._manager.store, table.id, self._send_piece, self.tell)
            await self.tell(Exported(file_name(table.state.setup.name)))

    async def _import(self, request: Import) -> None:
        manager = self._manager
        manager.check_host(request.host_key)
        check_size(request.size_bytes, manager.limits)
        if len(await manager.store.tables()) >= manager.limits.tables:
            raise Refused(
                "too_many", f"This server holds its limit of {manager.limits.tables} tables."
            )
        async with self._place():
            with TemporaryFile() as file:
                await self._receive(file, request.size_bytes)
                imported = await import_table(manager.store, file, manager.limits, self.tell)
        logger.info("table imported", extra={"table": imported.table})
        await self.tell(imported)

    async def _load_pack(self, request: LoadPack) -> None:
        async with self._borrow(request.table, request.key) as (table, viewer):
            if viewer.role != "gm":
                raise Refused("forbidden", "Only the GM can load a pack.")
            if request.size_bytes > MAX_PACK_BYTES:
                raise Refused("too_large", TOO_LARGE)
            async with self._place():
                file = BytesIO()
                await self._receive(file, request.size_bytes)
                loaded = await load_pack(table, viewer, file.getvalue(), request)
            await self.tell(loaded)

    async def _export_adventure(self, request: ExportAdventure) -> None:
        async with self._borrow(request.table, request.key) as (table, viewer):
            if viewer.role != "gm":
                raise Refused("forbidden", "Only the GM can download the adventure.")
            async with self._place():
                await export_adventure(table, self._send_piece, self.tell)
            name = PurePath(file_name(table.state.setup.name)).with_suffix(ADVENTURE_SUFFIX)
            await self.tell(Exported(str(name)))

    async def _load_adventure(self, request: LoadAdventure) -> None:
        limits = self._manager.limits
        async with self._borrow(request.table, request.key) as (table, viewer):
            if viewer.role != "gm":
                raise Refused("forbidden", "Only the GM can load an adventure.")
            if request.size_bytes > (
                most := limits.table_picture_bytes + limits.adventure_text_bytes
            ):
                raise Refused("too_large", f"An adventure file can be {most / MIB:.0f} MB at most.")
            upload = Upload(table, viewer, request.id, limits, request.key)
            async with self._place():
                with TemporaryFile() as file:
                    if request.starter:
                        game = table.referee.game.id
                        await anyio.to_thread.run_sync(lambda: file.write(starter_file(game)))
                    else:
                        await table.store.check_room(table.id, request.size_bytes)
                        await self._receive(file, request.size_bytes)
                    loaded = await load_adventure(upload, file, request.clashes, self.tell)
            await self.tell(loaded)

    async def _load_picture(self, request: LoadArt | LoadMap | LoadPortrait) -> None:
        manager = self._manager
        async with self._borrow(request.table, request.key) as (table, viewer):
            upload = Upload(table, viewer, request.id, manager.limits, request.key)
            upload.check(request)
            async with self._place(for_player=viewer.role != "gm"):
                file = BytesIO()
                await self._receive(file, request.size_bytes)
                await self.tell(Progress("checking", request.size_bytes, request.size_bytes))
                loaded = await upload.take(request, file.getvalue(), manager.pictures)
            await self.tell(loaded)

    @asynccontextmanager
    async def _borrow(self, table_id: str, key: str) -> AsyncIterator[tuple[LiveTable, Viewer]]:
        """From here on, the transfer ends if the key does."""
        async with self._manager.borrow(table_id, key) as (table, viewer):
            self._keyed = table, key
            yield table, viewer

    @asynccontextmanager
    async def _place(self, *, for_player: bool = False) -> AsyncIterator[None]:
        """Players get only half the places, so that slow portraits never shut the GMs out."""
        kept_back = self._manager.limits.transfers // 2 if for_player else 0
        if self._manager.transfers.available_tokens <= kept_back:
            raise Refused("rate_limited", "The server is busy with other files. Try again shortly.")
        async with self._manager.transfers:
            yield

    async def _receive(self, file: IO[bytes], size_bytes: int) -> None:
        await self.tell(Ready())
        received = 0
        while received < size_bytes:
            chunk, binary = await self._next_message()
            self._pace.moved(len(chunk))
            received += len(chunk)
            if not binary or not chunk or received > size_bytes:
                raise Refused("bad_message", f"Send {size_bytes} bytes, in binary frames.")
            await anyio.to_thread.run_sync(file.write, chunk)
            await self.tell(Progress("sending", received, size_bytes))

    async def _next_message(self) -> Message:
        while True:
            await self._check_key()
            with self._pace.waiting(), anyio.move_on_after(KEY_CHECK_EVERY_S):
                return await self._connection.receive()

    async def _check_key(self) -> None:
        if self._keyed and anyio.current_time() >= self._checked_at_s + KEY_CHECK_EVERY_S:
            self._checked_at_s = anyio.current_time()
            await check_key(*self._keyed)

    async def _send_piece(self, piece: bytes) -> None:
        await self._check_key()
        for start in range(0, len(piece), CHUNK_BYTES):
            await self._send(piece[start : start + CHUNK_BYTES], binary=True)

    async def _send(self, data: bytes, *, binary: bool) -> None:
        if binary:
            self._pace.moved(len(data))
        with self._pace.waiting():
            await self._connection.deliver(data, binary=binary)
