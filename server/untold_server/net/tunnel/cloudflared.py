"""The `cloudflared` program: getting it, running it, and reading what it prints."""

import os
import platform
import re
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
from anyio.abc import Process

PROGRAM = "cloudflared"
RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"
LINUX_BUILDS = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "armhf", "i686": "386"}
LONGEST_CAUSE = 200

# A failed request for a tunnel names api.trycloudflare.com.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
# From the start of the line, since later on it may quote a visitor's request.
_CONNECTED = re.compile(r"\S+ INF (Registered tunnel connection|Connection \S+ registered)")
_RETRYING = re.compile(r"\S+ INF Retrying connection")
_LOGGED = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) (.*)")
_MEANINGS = {
    "429 too many requests": "Cloudflare is limiting new tunnels from this network for now.",
    "no such host": "This computer seems to be offline.",
    "failed to dial": "A firewall may be blocking outgoing port 7844.",
}


def install_line() -> str:
    if platform.system() == "Darwin":
        return "brew install cloudflared"
    if platform.system() == "Windows":
        return "winget install --id Cloudflare.cloudflared"
    build = f"{RELEASES}/cloudflared-linux-{LINUX_BUILDS.get(platform.machine(), 'arm')}"
    target = f"/usr/local/bin/{PROGRAM}"
    return f"sudo curl -fLo {target} {build} && sudo chmod +x {target}"


@asynccontextmanager
async def running(program: str, local_url: str) -> AsyncIterator[Process]:
    """The process has ended by the time that this returns. All its output is on `stdout`."""
    guard = (sys.executable, "-I", "-S", str(Path(__file__).with_name("guard.py")))
    inherited = {name: value for name, value in os.environ.items() if name[:7] != "UNTOLD_"}
    process = await anyio.open_process(
        [*guard, program, "tunnel", "--url", local_url.rstrip("/")],
        stderr=subprocess.STDOUT,
        # To update itself it would start a second process, with another address.
        env=inherited | {"NO_AUTOUPDATE": "true"},
        start_new_session=True,
    )
    try:
        yield process
    finally:
        with anyio.CancelScope(shield=True):
            await process.aclose()


class Output:
    """What one run has said so far."""

    def __init__(self) -> None:
        self.url: str | None = None
        self.connected = False
        self.retrying = False
        self._error = ""
        self._unfinished = b""

    def read(self, data: bytes) -> None:
        *lines, self._unfinished = (self._unfinished + data).split(b"\n")
        for line in lines:
            self._read_line(line.decode(errors="replace").strip())

    @property
    def cause(self) -> str:
        """Its latest complaint and what that means, to follow a sentence, or nothing."""
        complaint = self._error.lower()
        meaning = next((f" {said}" for words, said in _MEANINGS.items() if words in complaint), "")
        return f"{meaning} It said: {self._error[:LONGEST_CAUSE]}" if self._error else ""

    def _read_line(self, line: str) -> None:
        logged = _LOGGED.match(line)
        if not self.url and (address := _ADDRESS.search(line)):
            self.url, self._error = address[0] + "/", ""
        elif _CONNECTED.match(line):
            self.connected, self.retrying, self._error = True, False, ""
        elif _RETRYING.match(line):
            self.connected, self.retrying = False, True
        elif logged and logged[1] in ("ERR", "FTL"):
            self._error = logged[2]
        elif line and not logged and not self._error:
            # Its last words are not in the log's form, and say less than an error before them.
            self._error = line
