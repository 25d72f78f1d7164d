"""Sets a checkout up: `.venv` and the web client. A step runs again only when its inputs change."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import javascript

ROOT = Path(__file__).resolve().parents[1]
CLIENT = ROOT / "web_client"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    if subprocess.run(command, cwd=cwd).returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def run_task(name: str) -> None:
    run(*javascript.task(javascript.deno_of(PYTHON), name), cwd=CLIENT)


def set_up(for_development: bool = False) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Untold Table needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    _make_venv()
    package = ".[dev]" if for_development else "."
    _pip_install(package, "the server's libraries", "-e", package)
    if not javascript.has_npm():
        _pip_install(".deno", "Deno, which builds the web client", javascript.DENO)
    with _stale(CLIENT / "node_modules/.installed", CLIENT / "package-lock.json") as stale:
        if stale:
            print("Installing the web client's libraries", flush=True)
            # Deno would prefer the lock file that it made from an earlier package-lock.json.
            (CLIENT / "deno.lock").unlink(missing_ok=True)
            run(*javascript.install(javascript.deno_of(PYTHON), tools=True), cwd=CLIENT)
    run_task("build")


def _make_venv() -> None:
    """One that failed half way has a Python and no pip, and is made again."""
    if PYTHON.exists() and any(PYTHON.parent.glob("pip*")):
        return
    print("Making .venv", flush=True)
    if subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
        sys.exit("Python could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv")


def _pip_install(stamp: str, what: str, *arguments: str) -> None:
    with _stale(VENV / f"installed{stamp}", ROOT / "pyproject.toml") as stale:
        if stale:
            print(f"Installing {what}", flush=True)
            # Python compiles what it imports, which is far less than is installed.
            flags = ("-q", "--disable-pip-version-check", "--no-compile")
            run(PYTHON, "-m", "pip", "install", *flags, *arguments)


@contextmanager
def _stale(stamp: Path, source: Path) -> Iterator[bool]:
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    yield not stamp.exists() or stamp.read_text() != digest
    stamp.write_text(digest)
