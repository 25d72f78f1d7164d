"""A client for bots, tests and benchmarks. It keeps its view by patches and heals its link."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

from msgspec import json
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from untold_protocol.frames import PROTOCOL, Close
from untold_protocol.limits import KIB, Limits
from untold_protocol.patching import patched

Json = dict[str, Any]

FIRST_RETRY_S = 0.05
LONGEST_RETRY_S = 2.0
PONG_WITHIN_S = 20
WELCOME_WITHIN_S = 15 * 60
"""A pong waits behind the welcome, and a large table's can take minutes on a slow link."""
PASSING = ("unavailable", "rate_limited")
"""Codes that mean "not now" rather than "no"."""


class Refused(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code
        self.message = message


def socket_url(base_url: str, path: str = "ws") -> str:
    """From the address of the page, as in `https://example.org/table/`."""
    return f"ws{base_url.removeprefix('http').rstrip('/')}/{path}"


async def create_table(base_url: str, host_key: str, game: str, name: str) -> Json:
    """Gives the `created` frame."""
    frame = {"type": "create", "host_key": host_key, "game": game, "name": name}
    async with _connect(base_url) as socket:
        await socket.send(json.encode(frame), text=True)
        answer: Json = json.decode(await socket.recv())
    if answer["type"] == "error":
        raise Refused(answer["code"], answer["message"])
    return answer


@asynccontextmanager
async def join(
    base_url: str, table: str, key: str, name: str | None = None, *, lean: bool = False
) -> AsyncIterator["Client"]:
    client = await Client(base_url, table, key, name, lean=lean).open()
    try:
        yield client
    finally:
        await client.close()


class Client:
    """One place at a table. Frames, views and commands are plain JSON objects."""

    def __init__(
        self, base_url: str, table: str, key: str, name: str | None = None, *, lean: bool = False
    ) -> None:
        self.base_url = base_url
        self.table = table
        self.key = key
        self.seat: str | None = None
        self.role = ""
        self.view: Json = {}
        """Replaced by each patch and never changed, so an old one can be kept."""
        self.feed: list[Json] = []
        self.latest: dict[str, Json] = {}
        """The last frame of each type, such as `links` and `presence`."""
        self.on_frame: Callable[[Json], None] = lambda _frame: None
        self.gone: Refused | None = None
        """Why the client has stopped for good."""
        asked = {field: value for field, value in (("name", name), ("lean", lean)) if value}
        self._introduction = {"id": secrets.token_hex(16), **asked}
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, tuple[bytes, asyncio.Future[Json]]] = {}
        self._changed = asyncio.Event()

    @property
    def connected(self) -> bool:
        return self._socket is not None

    async def open(self) -> Self:
        """Returns once welcomed. It keeps trying while the server cannot be reached."""
        self._task = asyncio.create_task(self._stay_connected())
        try:
            await self.until(lambda: self.role)
        except BaseException:
            await self.close()
            raise
        return self

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def do(self, kind: str, /, **fields: Any) -> str | None:
        """Sends a command, and gives the id of what it made. Raises `Refused`."""
        return (await self.send({"type": kind, **fields})).get("created")

    async def send(self, command: Json, command_id: str | None = None) -> Json:
        """Gives the `done` frame, resending under the same id for as long as it takes."""
        frame = {"type": "command", "id": command_id or secrets.token_hex(12), "command": command}
        return await self._request(frame)

    async def ask(self, kind: str, /, **fields: Any) -> Any:
        frame = {"type": "ask", "id": secrets.token_hex(12), "query": {"type": kind, **fields}}
        return (await self._request(frame))["result"]

    async def until(self, condition: Callable[[], object]) -> None:
        """Waits for a condition, which is tried again after each frame."""
        while not condition():
            if self.gone:
                raise self.gone
            self._changed.clear()
            await self._changed.wait()

    async def _request(self, frame: Json) -> Json:
        data, wait_s = json.encode(frame), FIRST_RETRY_S
        if len(data) > Limits.hang_up_bytes:
            # The server would hang up with no answer, and each new link would send it again.
            raise Refused("too_large", f"A frame may hold {Limits.frame_bytes // KIB} KiB at most.")
        while (answer := await self._exchange(frame["id"], data)).get("code"):
            if answer["code"] not in PASSING:
                raise Refused(answer["code"], answer["message"])
            await asyncio.sleep(wait_s)
            wait_s = min(2 * wait_s, LONGEST_RETRY_S)
        return answer

    async def _exchange(self, request_id: str, data: bytes) -> Json:
        if self.gone:
            raise self.gone
        answer: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._unanswered[request_id] = (data, answer)
        try:
            if self._socket:
                with suppress(WebSocketException):
                    await self._socket.send(data, text=True)
            return await answer
        finally:
            self._unanswered.pop(request_id, None)

    async def _stay_connected(self) -> None:
        gone, wait_s = Refused("closed", "The client was closed."), FIRST_RETRY_S
        try:
            while True:
                with suppress(OSError, WebSocketException):
                    async with _connect(self.base_url) as socket:
                        await self._listen(socket)
                wait_s = FIRST_RETRY_S if self._socket else min(2 * wait_s, LONGEST_RETRY_S)
                self._socket = None
                self._changed.set()
                await asyncio.sleep(wait_s)
        except Refused as refusal:
            gone = refusal
        except Exception as fault:
            gone = Refused("fault", repr(fault))
        finally:
            self.gone, self._socket = gone, None
            self._changed.set()
            for _, answer in self._unanswered.values():
                if not answer.done():
                    answer.set_exception(gone)

    async def _listen(self, socket: ClientConnection) -> None:
        hello = {"type": "join", "protocol": PROTOCOL, "table": self.table, "key": self.key}
        with suppress(WebSocketException):
            await socket.send(json.encode(hello | self._introduction), text=True)
            async for data in socket:
                frame = json.decode(data)
                self._take(frame)
                if frame["type"] == "welcome":
                    self._socket, socket.ping_timeout = socket, PONG_WITHIN_S
                    for request, _ in list(self._unanswered.values()):
                        await socket.send(request, text=True)
                elif frame["type"] == "error" and not self._socket:
                    if frame["code"] in PASSING:
                        return
                    raise Refused(frame["code"], frame["message"])
        if (socket.close_code or 0) >= Close.KEY_DEAD:
            raise Refused(self.latest["error"]["code"], self.latest["error"]["message"])

    def _take(self, frame: Json) -> None:
        self.latest[frame["type"]] = frame
        match frame["type"]:
            case "welcome":
                self.seat, self.role, self.key = frame["seat"], frame["role"], frame["key"]
                self.view, self.feed = frame["view"], list(frame["feed"])
            case "done" | "update":
                self.view = patched(self.view, frame.get("patch", ()))
                self.feed += frame.get("feed", ())
            case "links":
                self.key = frame["seats"][self.seat]
        if (waiting := self._unanswered.get(frame.get("id", ""))) and not waiting[1].done():
            waiting[1].set_result(frame)
        self.on_frame(frame)
        self._changed.set()


def _connect(base_url: str) -> connect:
    url = socket_url(base_url)
    return connect(url, compression=None, max_size=None, proxy=None, ping_timeout=WELCOME_WITHIN_S)
