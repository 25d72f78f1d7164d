"""Sets a checkout up: `.venv` and the web client. A step runs again only when its inputs change."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CLIENT = ROOT / "web_client"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    if subprocess.run(command, cwd=cwd).returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def npm() -> str:
    return shutil.which("npm") or sys.exit(
        "The web client is built with npm, which is not on PATH. Install Node.js 18 or later."
    )


def set_up(for_development: bool = False) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Untold Table needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    npm()
    if not PYTHON.exists():
        print("Making .venv", flush=True)
        run(sys.executable, "-m", "venv", VENV)
    package = ".[dev]" if for_development else "."
    with _stale(VENV / f"installed{package}", ROOT / "pyproject.toml") as stale:
        if stale:
            print("Installing the server's libraries", flush=True)
            run(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", package)
    with _stale(CLIENT / "node_modules/.installed", CLIENT / "package-lock.json") as stale:
        if stale:
            print("Installing the web client's libraries", flush=True)
            run(npm(), "ci", "--loglevel=error", cwd=CLIENT)
    run(npm(), "run", "--silent", "build", cwd=CLIENT)


@contextmanager
def _stale(stamp: Path, source: Path) -> Iterator[bool]:
    digest = hashlib.sha256(source.read_bytes()).hexdigest()
    yield not stamp.exists() or stamp.read_text() != digest
    stamp.write_text(digest)
