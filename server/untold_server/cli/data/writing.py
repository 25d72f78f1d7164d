"""Getting a write done: in the store itself, or by the server that holds the folder's lock."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import anyio
from msgspec import json
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from untold_protocol.frames import Error
from untold_server.cli.data.terminal import Failed
from untold_server.cli.options import StoreOptions
from untold_server.log.folder import LockHolder, read_address
from untold_server.log.store import FolderInUse, Store

_LOCK_PATIENCE_S = 20
_RETRY_S = 0.2


@asynccontextmanager
async def store_or_server(options: StoreOptions) -> AsyncIterator[Store | LockHolder]:
    deadline = anyio.current_time() + _LOCK_PATIENCE_S
    async with AsyncExitStack() as stack:
        writer: Store | LockHolder | None = None
        while writer is None:
            try:
                writer = await stack.enter_async_context(options.open())
            except FolderInUse:
                # With no address, the holder is another command or a server still starting.
                if (writer := read_address(options.folder)) is None:
                    if anyio.current_time() > deadline:
                        raise
                    await anyio.sleep(_RETRY_S)
        yield writer


@asynccontextmanager
async def calling(server: LockHolder, path: str) -> AsyncIterator[ClientConnection]:
    try:
        async with connect(f"{server.url}/{path}", proxy=None, max_size=None) as socket:
            yield socket
    except (OSError, WebSocketException) as error:
        advice = "If it is starting or stopping, try again in a moment."
        raise Failed(f"The server at {server.url} did not answer. {advice}") from error


async def hear(socket: ClientConnection) -> bytes:
    """The next frame, unless it is an error."""
    frame = bytes(await socket.recv(decode=False))
    if json.decode(frame)["type"] == "error":
        raise Failed(json.decode(frame, type=Error).message)
    return frame
