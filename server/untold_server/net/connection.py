"""One client's socket: the Sans-I/O protocol of `websockets`, joined to a transport.

The library's own asyncio connection keeps two tasks and their queues for each idle spectator.
Its `send` waits for a slow client, and its `broadcast` buffers for one without end.
"""

import asyncio
import logging
import re
import struct
from collections import deque
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple, cast

from websockets import http11
from websockets.exceptions import InvalidMessage
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from untold_protocol.frames import Close
from untold_protocol.limits import KIB
from untold_server.live.node.context import Node
from untold_server.net.backlog import SLICE_BYTES, Backlog
from untold_server.net.http import unreadable

logger = logging.getLogger(__name__)

FINAL = 0x80
MOST_UNREAD = 4
"""With more messages than this waiting, the socket is left unread."""
MOST_PINGS = 2
MOST_REQUEST_BYTES = 256 * KIB
_METHOD = re.compile(rb"[A-Z]*")

# Other programs' cookies for this host all come on one line, and the library stops at 8 KiB.
http11.MAX_LINE_LENGTH = MOST_REQUEST_BYTES // 2


class Gone(Exception):
    """The connection has ended."""


class Message(NamedTuple):
    data: bytes
    binary: bool


def _ignore() -> None:
    pass


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self, node: Node, on_request: "Callable[[Connection, Request], None]") -> None:
        self.gone = False
        self.on_activity: Callable[[], None] = _ignore
        """Called when a message comes, when there is room to write again, and at the end."""
        self._node = node
        self._on_request = on_request
        self._protocol = ServerProtocol(max_size=node.limits.hang_up_bytes)
        self._unread: deque[Message] | None = None
        self._fragments: tuple[bytearray, bool] | None = None
        self._write_paused = False
        self._backlog: Backlog | None = None
        self._method = ""
        self._request_bytes = 0
        self._pings = 0
        self._deadline: asyncio.TimerHandle | None = None

    # Answering the request

    def accept(self, request: Request) -> bool:
        """Opens the WebSocket, or tells the client what is wrong with its handshake."""
        self.respond(self._protocol.accept(request))
        request.headers.clear()  # The parser holds on to them, and they outweigh the rest.
        return self._is_open()

    def respond(self, response: Response) -> None:
        if not (self._transport.is_closing() or self._protocol.close_expected()):
            self._cancel_deadline()
            self._protocol.send_response(response)
            self._flush()

    # Reading

    def take(self) -> Message | None:
        """The next message, if one has come."""
        if not self._unread:
            return None
        message = self._unread.popleft()
        if not self._unread:
            self._read_on()
        return message

    async def receive(self) -> Message:
        while not (message := self.take()):
            await self._activity()
        return message

    # Writing

    def send(self, frame: bytes) -> None:
        """Never waits: a client that has stopped reading is cut off."""
        if self._is_open():
            self._write(_header(Opcode.TEXT, len(frame)), frame)

    async def deliver(self, data: bytes, *, binary: bool) -> None:
        """Goes at the client's pace, as a file must."""
        if not self._is_open():
            raise Gone
        self._write(_header(Opcode.BINARY if binary else Opcode.TEXT, len(data)), data)
        while self._write_paused:
            await self._activity()

    # Ending

    def close(self, code: Close | None = None) -> None:
        """Without a code, the work is done, and a slow link has time to take the rest of it."""
        if not self._is_open():
            return
        if code:
            self._protocol.send_close(code, code.name.lower())
            self._abort_in(self._node.limits.drain_s)
        else:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
        self._read_on()
        self._flush()

    def abort(self) -> None:
        self._transport.abort()

    async def ended(self) -> None:
        while not self.gone:
            await self._activity()

    def send_ping(self) -> None:
        """Pings, and cuts off a client that has let `MOST_PINGS` go by without a word."""
        if not self._is_open() or self._unread:
            return
        if self._pings >= MOST_PINGS:
            self.abort()
        else:
            self._pings += 1
            self._protocol.send_ping(b"")
            self._flush()

    # What the event loop calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._abort_in(self._node.limits.slow_link_s)

    def data_received(self, data: bytes) -> None:
        self._pings = 0
        wanted = self._protocol.state is not State.CLOSING
        if self._protocol.state is State.CONNECTING:
            self._receive_request(data)
        else:
            self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._on_request(self, event)
            elif wanted and isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._gather(event)
        self._flush()
        if self._unread:
            if len(self._unread) > MOST_UNREAD and not self._transport.is_closing():
                self._transport.pause_reading()
            self.on_activity()

    def eof_received(self) -> None:
        # The transport now closes, but only once the client has read all that it is owed.
        self._write_backlog(at_once=True)
        self._abort_in(self._node.limits.slow_link_s)

    def pause_writing(self) -> None:
        self._write_paused = True

    def resume_writing(self) -> None:
        self._write_paused = False
        # A ping may be far back in the backlog, and reading is as good as answering it.
        self._pings = 0
        self._write_backlog()
        self.on_activity()

    def connection_lost(self, exc: Exception | None) -> None:
        self.gone = True
        self._backlog = None
        self._cancel_deadline()
        wake, self.on_activity = self.on_activity, _ignore
        wake()

    def _receive_request(self, data: bytes) -> None:
        """The library hangs up on what it cannot read, which a proxy takes for a dead server."""
        if not self._request_bytes and (method := _METHOD.match(data[:16])):
            self._method = method[0].decode()
        self._request_bytes += len(data)
        if self._protocol.handshake_exc or self._protocol.eof_sent:
            return
        self._protocol.receive_data(data)
        if isinstance(self._protocol.handshake_exc, InvalidMessage) and self._method:
            self._write(unreadable(self._method).serialize())
        elif self._request_bytes > MOST_REQUEST_BYTES and not self._protocol.eof_sent:
            status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self._protocol.send_response(self._protocol.reject(status, f"{status.phrase}.\n"))

    def _gather(self, frame: Frame) -> None:
        data, binary = self._fragments or (bytearray(), frame.opcode is Opcode.BINARY)
        data += frame.data
        self._fragments = None if frame.fin else (data, binary)
        if frame.fin:
            self._unread = self._unread or deque()
            self._unread.append(Message(bytes(data), binary))

    def _read_on(self) -> None:
        self._unread = None
        if not self._transport.is_closing():
            self._transport.resume_reading()

    async def _activity(self) -> None:
        if self.gone:
            raise Gone
        activity = asyncio.Event()
        self.on_activity = activity.set
        await activity.wait()

    def _is_open(self) -> bool:
        return self._protocol.state is State.OPEN and not self._transport.is_closing()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                return
            if data:
                self._write(data)
            else:
                self._end_writing()
        if self._protocol.close_expected():
            self._abort_in(self._node.limits.slow_link_s)

    def _write(self, head: bytes, body: bytes = b"") -> None:
        if not self._write_paused and len(body) <= SLICE_BYTES:
            self._transport.write(head + body)
            return
        if self._backlog is None:
            self._backlog = Backlog(self._node.limits.backlog_bytes)
        if self._backlog.hopeless:
            self._node.metrics.slow_clients.inc()
            logger.warning("cut off a client that was not reading")
            self.abort()
            return
        self._backlog.add(head)
        if body:
            self._backlog.add(body)
        self._write_backlog()

    def _write_backlog(self, *, at_once: bool = False) -> None:
        while self._backlog and not self._transport.is_closing():
            if self._write_paused and not at_once:
                return
            self._transport.write(self._backlog.take())
        self._backlog = None

    def _end_writing(self) -> None:
        self._write_backlog(at_once=True)
        if self._transport.is_closing():
            return
        try:
            self._transport.write_eof()
        except OSError:
            self.abort()

    def _abort_in(self, seconds: float) -> None:
        """A client that has stopped reading would never hang up. The first deadline stands."""
        self._deadline = self._deadline or asyncio.get_running_loop().call_later(
            seconds, self.abort
        )

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None


def _header(opcode: Opcode, length: int) -> bytes:
    """The library would build a Frame and a BytesIO for each of a thousand spectators."""
    if length < 126:
        return bytes((FINAL | opcode, length))
    if length < 1 << 16:
        return struct.pack("!BBH", FINAL | opcode, 126, length)
    return struct.pack("!BBQ", FINAL | opcode, 127, length)
