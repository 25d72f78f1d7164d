"""The barest WebSocket client, so that the load generator costs far less than any server."""

import asyncio
import struct
from collections.abc import Callable
from typing import Self, cast

TEXT, BINARY, PING, PONG = 0x1, 0x2, 0x9, 0xA
HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\n"
    "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    "Sec-WebSocket-Version: 13\r\n\r\n"
)


class Line(asyncio.Protocol):
    """Frames wait for `next` until the load sets `on_frame`."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self._waiting: asyncio.Queue[bytes] = asyncio.Queue()
        self.on_frame: Callable[[bytes], None] = self._waiting.put_nowait
        self._unread = b""
        self._upgraded = asyncio.Event()

    @classmethod
    async def open(cls, port: int, path: str) -> Self:
        _, line = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        line.transport.write(HANDSHAKE.format(path=path, port=port).encode())
        await asyncio.wait_for(line._upgraded.wait(), 60)
        return line

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        # A mask of zeros spares the generator the masking, and the server none of the unmasking.
        if len(payload) < 126:
            head = struct.pack("!BBI", 0x80 | opcode, 0x80 | len(payload), 0)
        else:
            head = struct.pack("!BBHI", 0x80 | opcode, 0x80 | 126, len(payload), 0)
        self.transport.write(head + payload)

    async def next(self, *starts: bytes) -> bytes:
        """The next frame that begins in one of these ways."""
        async with asyncio.timeout(60):
            while not (frame := await self._waiting.get()).startswith(starts):
                pass
        return frame

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._upgraded.is_set():
            if b"\r\n\r\n" not in data:
                self._unread = data
                return
            data = data.partition(b"\r\n\r\n")[2]
            self._upgraded.set()
        at = 0
        while len(data) - at >= 2:
            length, start = data[at + 1], at + 2
            if length >= 126:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            if start + length > len(data):
                break
            if data[at] & 0xF == PING:
                self.send(data[start : start + length], PONG)
            else:
                self.on_frame(data[start : start + length])
            at = start + length
        self._unread = data[at:]
