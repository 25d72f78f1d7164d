"""Writing to a socket without ever waiting for it.

This is the one place that goes under the public API of `websockets`. Its `send` waits for a
slow client, and its `broadcast` buffers for one without end.
"""

import asyncio
import logging
import struct

from websockets.asyncio.server import ServerConnection
from websockets.protocol import State

from untold_protocol.frames import Close
from untold_server.live.node import Node

logger = logging.getLogger(__name__)

FINAL_TEXT_FRAME = 0x81


class Wire:
    __slots__ = ("_node", "_socket")

    def __init__(self, node: Node, socket: ServerConnection) -> None:
        self._node = node
        self._socket = socket

    def send(self, frame: bytes) -> None:
        transport = self._socket.transport
        if self._socket.protocol.state is not State.OPEN or transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._node.limits.backlog_bytes:
            self._node.metrics.slow_clients.inc()
            logger.warning("cut off a client that was not reading")
            transport.abort()
        else:
            transport.write(header(len(frame)) + frame)

    def close(self, code: Close) -> None:
        socket = self._socket
        if socket.protocol.state is State.OPEN and not socket.transport.is_closing():
            socket.protocol.send_close(code, code.name.lower())
            socket.send_data()
            # A client that has stopped reading would never answer the close.
            asyncio.get_running_loop().call_later(self._node.limits.drain_s, socket.transport.abort)


def header(length: int) -> bytes:
    if length < 126:
        return bytes((FINAL_TEXT_FRAME, length))
    if length < 1 << 16:
        return struct.pack("!BBH", FINAL_TEXT_FRAME, 126, length)
    return struct.pack("!BBQ", FINAL_TEXT_FRAME, 127, length)
