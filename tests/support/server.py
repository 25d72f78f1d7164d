"""Real servers on free ports: one inside the test's event loop, and one as a process."""

import asyncio
import os
import re
import subprocess
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

from msgspec import json
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from untold_protocol.client import Client, create_table, socket_url
from untold_protocol.limits import Limits
from untold_server.cli.options import ServeOptions
from untold_server.cli.serve import running

HOST_KEY = "host-key-for-tests"
PATIENCE_S = 60
FAST = 100_000


async def fetch(url, method="GET", headers=None):
    """An answer's `status`, `headers` and `body`, with no proxy in between."""

    def request():
        host = urlsplit(url).netloc
        with closing(HTTPConnection(host, timeout=PATIENCE_S)) as connection:
            connection.request(method, url.partition(host)[2], headers=headers or {})
            answer = connection.getresponse()
            return SimpleNamespace(status=answer.status, headers=answer.headers, body=answer.read())

    return await asyncio.to_thread(request)


class Venue:
    """What a test does with a server at `url`."""

    url: str
    host_key = HOST_KEY

    async def create(self, game="epoch", name="The Den"):
        return await create_table(self.url, self.host_key, game, name)

    def client(self, created, role="gm", name=None):
        """Not yet open. `role` names one of the table's keys, or is a key itself."""
        return Client(self.url, created["table"], created["keys"].get(role, role), name)

    def link(self, created, role="gm"):
        return f"{self.url}#table={created['table']}&key={created['keys'].get(role, role)}"


class Server(Venue):
    """The `.manager` is there to look into. Clients and sockets close with the server."""

    def __init__(self, running, stack):
        self.url, self.manager = running.url, running.manager
        self._stack = stack

    def metric(self, name):
        return self.manager.node.metrics.registry.get_sample_value(f"untold_{name}")

    async def join(self, created, role="gm", name=None):
        client = await self.client(created, role, name).open()
        self._stack.push_async_callback(client.close)
        return client

    async def socket(self, created=None, role="gm", **join):
        """A bare socket. Given a table, it has joined, and holds the answer in `.welcome`."""
        socket = await BareSocket.open(self.url)
        self._stack.callback(socket.connection.transport.abort)
        if created:
            await socket.join(created, role, **join)
        return socket


@asynccontextmanager
async def open_server(folder, *, limits=None, **options):
    """`options` are the flags of `serve`, such as `redis=URL`."""
    options = ServeOptions(**{"data": folder, "port": 0, "host_key": HOST_KEY} | options)
    started, stop = asyncio.get_running_loop().create_future(), asyncio.Event()

    # Its own task, because a fixture is set up and torn down in two different ones.
    async def run():
        async with running(options, limits or Limits(commands_per_s=FAST)) as server:
            started.set_result(server)
            await stop.wait()

    task = asyncio.create_task(run())
    await asyncio.wait([task, started], return_when=asyncio.FIRST_COMPLETED)
    try:
        async with AsyncExitStack() as stack:
            yield Server(started.result(), stack)
    finally:
        stop.set()
        await task


class BareSocket:
    """Frames exactly as they travel, with no resending or patching."""

    ASIDES = ("links", "presence", "heartbeat")

    @classmethod
    async def open(cls, url, **options):
        self = cls()
        self.connection = await connect(
            socket_url(url), proxy=None, max_size=None, compression=None, **options
        )
        self._count = 0
        return self

    async def send(self, frame):
        data = frame if isinstance(frame, bytes | str) else json.encode(frame)
        await self.connection.send(data, text=True)

    async def next(self, *kinds):
        """The next frame of one of these kinds; by default, of any that is not an aside."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                frame = json.decode(await self.connection.recv())
                if frame["type"] in kinds or not (kinds or frame["type"] in self.ASIDES):
                    return frame

    async def request(self, frame):
        await self.send(frame)
        return await self.next()

    async def join(self, created, role="gm", **fields):
        key = created["keys"].get(role, role)
        frame = {"type": "join", "protocol": 1, "table": created["table"], "key": key}
        self.welcome = await self.request(frame | fields)
        return self.welcome

    async def command(self, command, command_id=None):
        """The answer, skipping the updates before it."""
        self._count += 1
        command_id = command_id or f"{self.connection.id}-{self._count}"
        await self.send({"type": "command", "id": command_id, "command": command})
        return await self.next("done", "refused")

    async def rest(self):
        """The frames that were still unread when the connection closed."""
        frames = []
        with suppress(ConnectionClosed):
            while True:
                frames.append(json.decode(await self.connection.recv()))
        return frames

    async def close_code(self):
        async with asyncio.timeout(PATIENCE_S):
            await self.connection.wait_closed()
        return self.connection.close_code


class ServerProcess(Venue):
    """`with ServerProcess(tmp_path) as server:` runs the real command.

    `start` after `kill` or `stop` brings it back on the same port and folder.
    """

    def __init__(self, folder, *flags, command="serve", env=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.data = folder / "data"
        self.port = 0
        self._arguments = [command, "--data", str(self.data), *flags]
        self._env = {"UNTOLD_HOST_KEY": HOST_KEY, "UNTOLD_COMMAND_RATE": str(FAST)} | (env or {})

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        """All that it has printed and logged since it last started."""
        return (self.folder / "output.txt").read_text(encoding="utf-8")

    def start(self):
        command = [sys.executable, "-m", "untold_server", *self._arguments]
        with (self.folder / "output.txt").open("wb") as output:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port)],
                stdout=output,
                stderr=output,
                env=os.environ | self._env,
            )
        self.url, port = self.wait_for(r"(http://127\.0\.0\.1:(\d+)/)#").groups()
        self.port = int(port)

    def wait_for(self, pattern):
        deadline = time.monotonic() + PATIENCE_S
        while not (found := re.search(pattern, self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server never printed {pattern}:\n{self.output}")
            time.sleep(0.02)
        return found

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """SIGTERM. Gives the exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE_S)
