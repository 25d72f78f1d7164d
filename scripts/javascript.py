"""Installs and runs the web client's tools: with npm if it is on PATH, and otherwise with Deno."""

import shutil
from pathlib import Path

DENO = "deno>=2.9"
"""Its makers' own package on PyPI. From this version it takes its versions from npm's lock file."""

Command = tuple[str | Path, ...]


def has_npm() -> bool:
    return bool(shutil.which("npm") and shutil.which("node"))


def deno_of(python: str | Path) -> Command:
    return (python, "-m", "deno")


def install(deno: Command, *, tools: bool) -> Command:
    """`tools` are for checks and tests. A build needs none of them."""
    if has_npm():
        return (_npm(), "ci", "--loglevel=error", *(() if tools else ("--omit=dev",)))
    return (*deno, "install", "--quiet", *(() if tools else ("--prod",)))


def task(deno: Command, name: str) -> Command:
    """One of the `scripts` in package.json."""
    if has_npm():
        return (_npm(), "run", "--silent", name)
    return (*deno, "task", "--quiet", name)


def _npm() -> str:
    """Windows finds `npm.cmd` only by its whole name."""
    return shutil.which("npm") or "npm"
