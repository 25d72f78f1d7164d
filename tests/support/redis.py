"""A real redis-server on a free port, which a test may kill and start again."""

import shutil
import socket
import subprocess
import time
from pathlib import Path

import redis

START_TIMEOUT_S = 60


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RedisServer:
    """`with RedisServer(tmp_path) as server:` runs it with the settings that lose nothing.

    Keyword arguments are redis.conf settings, with `_` for `-`.
    """

    def __init__(self, folder: Path, **settings: object) -> None:
        self.folder = folder / "redis"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self._settings = {
            "bind": "127.0.0.1",
            "port": self.port,
            "dir": self.folder,
            "logfile": "redis.log",
            "save": "",
            "appendonly": "yes",
            "appendfsync": "always",
        } | settings

    def __enter__(self) -> "RedisServer":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def arguments(self) -> list[str]:
        pairs = ((f"--{name.replace('_', '-')}", value) for name, value in self._settings.items())
        return [str(word) for pair in pairs for word in pair]

    def start(self) -> None:
        program = shutil.which("redis-server")
        assert program, "These tests need redis-server on PATH. scripts/test installs it."
        self.process = subprocess.Popen([program, *self.arguments()])
        deadline = time.monotonic() + START_TIMEOUT_S
        while not self._ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError((self.folder / "redis.log").read_text())
            time.sleep(0.01)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def call(self, *command: object) -> object:
        password = self._settings.get("requirepass")
        with redis.Redis.from_url(self.url, password=password, protocol=2) as client:
            return client.execute_command(*command)

    def _ready(self) -> bool:
        try:
            return bool(self.call("PING"))
        except redis.ConnectionError:
            return False
