"""Each server under test: how it starts, and how clients sit down at one of its tables."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count, cycle
from pathlib import Path
from typing import Any, Self

import psutil

from benchmarks.line import BINARY, Line
from benchmarks.load import Script, Table
from benchmarks.scenes import SCENES
from tests.support.redis import RedisServer, free_port

PEERS = Path(__file__).parent / "peers"
CLIENTS = 6
CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, GENERATOR_CORE = CORES[0], CORES[-1]
NOTE = "a move of about a hundred bytes".ljust(80, ".")


class Contender:
    name: str
    port: int
    pid: int

    def command(self, folder: Path, stack: ExitStack) -> list[str]:
        raise NotImplementedError

    async def table(self, crowd: int = 0) -> Table:
        """A table with six clients, and `crowd` more who only watch."""
        raise NotImplementedError

    @property
    def resident_kib(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1024

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        """Every thread of the server stays on one core."""
        self.port = free_port()
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            command = ["taskset", "-c", str(SERVER_CORE), *self.command(folder, stack)]
            log = stack.enter_context((folder / "log").open("w"))
            process = subprocess.Popen(command, stdout=log, stderr=log)  # noqa: ASYNC220
            stack.callback(process.wait)
            stack.callback(process.kill)
            self.pid = process.pid
            while not await self._listening():
                if process.poll() is not None:
                    raise RuntimeError((folder / "log").read_text())
                await asyncio.sleep(0.05)
            yield self

    async def _listening(self) -> bool:
        try:
            _, writer = await asyncio.open_connection("127.0.0.1", self.port)
        except OSError:
            return False
        writer.close()
        return True


class Ours(Contender):
    """The shipped command with its real settings, but for the rate limit."""

    HOST_KEY = "a-host-key-for-the-benchmark"

    def __init__(self, game: str, redis: bool = False) -> None:
        self.game, self.redis = game, redis
        self.name = f"{game.title()} on {'Redis' if redis else 'SQLite'}"
        self._ids = count()

    def command(self, folder: Path, stack: ExitStack) -> list[str]:
        flags = ["--port", str(self.port), "--command-rate", "100000", "--data", str(folder)]
        if self.redis:
            flags += ["--redis", stack.enter_context(RedisServer(folder)).url]
        serve = [sys.executable, "-m", "untold_server", "serve", *flags]
        return ["env", f"UNTOLD_HOST_KEY={self.HOST_KEY}", *serve]

    async def table(self, crowd: int = 0) -> Table:
        line, made = await self.open(
            type="create", host_key=self.HOST_KEY, game=self.game, name="T"
        )
        line.transport.abort()

        async def join(role: str) -> Line:
            key = made["keys"][role]
            frame = {"type": "join", "protocol": 1, "table": made["table"], "key": key}
            named = {"name": "P"} if role == "player" else {}
            return (await self.open(**frame, **named, lean=True))[0]

        async def do(seat: int, kind: str, /, **fields: Any) -> str:
            self.submit(lines[seat], json.dumps({"type": kind, **fields}).encode())
            frame = await lines[seat].next(b'{"type":"done"', b'{"type":"refused"')
            self.is_news(lines[seat], frame)
            return str(json.loads(frame).get("created"))

        lines = [await join(role) for role in ("gm", *["player"] * 4)]
        moves = await SCENES[self.game](do)
        lines += [await join("spectator")]
        sends = [partial(self.submit, lines[n], json.dumps(move).encode()) for n, move in moves]
        watchers = [await join("spectator") for _ in range(crowd)]
        return Table(lines, cycle(sends), self.is_news, watchers)

    async def open(self, **frame: Any) -> tuple[Line, Any]:
        line = await Line.open(self.port, "/ws")
        line.send(json.dumps(frame).encode())
        return line, json.loads(await line.next(b'{"type":"created"', b'{"type":"welcome"'))

    def submit(self, line: Line, command: bytes) -> None:
        line.send(b'{"type":"command","id":"%d","command":%s}' % (next(self._ids), command))

    def is_news(self, _: Line, frame: bytes) -> bool:
        if frame.startswith(b'{"type":"refused"'):
            raise SystemExit(f"The benchmark's play must be legal: {frame.decode()}")
        return frame.startswith((b'{"type":"update"', b'{"type":"done"'))


class Relay(Contender):
    """No rules. The durable one is the floor; the bare one shows what the generator can take."""

    def __init__(self, durable: bool) -> None:
        self.durable, self._rooms = durable, count()
        self.name = "Durable relay" if durable else "Bare relay"

    def command(self, folder: Path, stack: ExitStack) -> list[str]:
        database = [str(folder / "relay.db")] if self.durable else []
        return [sys.executable, str(PEERS / "relay.py"), str(self.port), *database]

    async def table(self, crowd: int = 0) -> Table:
        room = f"/{next(self._rooms)}"
        lines = [await Line.open(self.port, room) for _ in range(CLIENTS + crowd)]
        move = json.dumps({"note": NOTE}).encode()
        sends = [partial(line.send, move) for line in lines[: CLIENTS - 1]]
        return Table(lines[:CLIENTS], cycle(sends), lambda *_: True, lines[CLIENTS:])


class BoardgameIo(Contender):
    """Spoken to as its own client does: Socket.IO over a WebSocket."""

    name = "boardgame.io"

    def __init__(self) -> None:
        self._matches = count()

    def command(self, folder: Path, stack: ExitStack) -> list[str]:
        return ["env", "NODE_ENV=production", "node", str(PEERS / "boardgame.cjs"), str(self.port)]

    async def table(self, crowd: int = 0) -> Table:
        match = f"match-{next(self._matches)}"
        players = [str(n) for n in range(CLIENTS - 1)]
        lines = [await self._sync(match, player) for player in (*players, *[None] * (1 + crowd))]

        def script() -> Script:
            for state, seat in enumerate(cycle(players)):
                move = {"type": "strike", "args": [state % 12, NOTE], "playerID": seat}
                action = {"type": "MAKE_MOVE", "payload": move}
                yield partial(self._emit, lines[int(seat)], "update", action, state, match, seat)

        return Table(lines[:CLIENTS], script(), self.is_news, lines[CLIENTS:])

    async def _sync(self, match: str, player: str | None) -> Line:
        line = await Line.open(self.port, "/socket.io/?EIO=4&transport=websocket")
        await line.next(b"0")
        line.send(b"40/table,")
        await line.next(b"40")
        self._emit(line, "sync", match, player, None, CLIENTS - 1)
        await line.next(b'42/table,["sync"')
        return line

    def _emit(self, line: Line, *event: Any) -> None:
        line.send(b"42/table," + json.dumps(event).encode())

    def is_news(self, line: Line, frame: bytes) -> bool:
        if frame == b"2":
            line.send(b"3")
        return frame.startswith((b'42/table,["update"', b'42/table,["patch"'))


class Colyseus(Contender):
    name = "Colyseus"
    JOIN, MESSAGE, STATE, PATCH = (bytes([code]) for code in (10, 13, 14, 15))

    def command(self, folder: Path, stack: ExitStack) -> list[str]:
        return ["env", "NODE_ENV=production", "node", str(PEERS / "colyseus.cjs"), str(self.port)]

    async def table(self, crowd: int = 0) -> Table:
        first = self._reserve("create/table")
        more = f"joinById/{first['room']['roomId']}"
        lines = [await self._sit(first)]
        lines += [await self._sit(self._reserve(more)) for _ in range(CLIENTS + crowd - 1)]
        # MessagePack: the message's name, then a string.
        move = self.MESSAGE + b"\xa6strike\xd9" + bytes([len(NOTE)]) + NOTE.encode()
        sends = [partial(line.send, move, BINARY) for line in lines[: CLIENTS - 1]]
        return Table(lines[:CLIENTS], cycle(sends), self.is_news, lines[CLIENTS:])

    def _reserve(self, how: str) -> Any:
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request("POST", f"/matchmake/{how}", "{}", {"Content-Type": "application/json"})
        seat = json.load(connection.getresponse())
        connection.close()
        return seat

    async def _sit(self, seat: Any) -> Line:
        room = seat["room"]
        path = f"/{room['processId']}/{room['roomId']}?sessionId={seat['sessionId']}"
        line = await Line.open(self.port, path)
        await line.next(self.JOIN)
        line.send(self.JOIN, BINARY)
        await line.next(self.STATE)
        return line

    def is_news(self, _: Line, frame: bytes) -> bool:
        return frame.startswith(self.PATCH)
