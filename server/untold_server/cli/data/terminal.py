"""How the data commands speak: results on standard output, progress and failures on error."""

import asyncio
import sqlite3
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec

from rich import progress
from rich.console import Console

from untold_protocol.files import Progress
from untold_server.live.archive.audit import BadEntry
from untold_server.log.export import BadExport
from untold_server.log.sqlite import causes
from untold_server.log.store import LostTail, NoTable, StoreError

P = ParamSpec("P")

_console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)


class Failed(Exception):
    """The command cannot go on, for the reason in the message."""


def command(work: Callable[P, Coroutine[Any, Any, None]]) -> Callable[P, None]:
    """Makes a command that exits with status 1 and one sentence when its work fails."""

    @wraps(work)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            asyncio.run(work(*args, **kwargs))
        except (Failed, StoreError, BadExport, BadEntry, OSError, sqlite3.Error) as failure:
            raise SystemExit(cause_of(failure)) from None

    return run


def cause_of(failure: Exception) -> str:
    match failure:
        case NoTable():
            cause = f"There is no table {failure}. `untold-table tables` lists them."
        case LostTail():
            cause = "The store lost entries while they were being read. Try again."
        case OSError(filename=str(name), strerror=str(reason)):
            cause = f"{name}: {reason}."
        case sqlite3.Error() | OSError():
            cause = f"That did not finish: {causes.cause_of(failure)}."
        case _:
            cause = str(failure)
    return _printable(cause)


def say(line: str = "") -> None:
    encoding = _console.encoding
    _console.print(_printable(line).encode(encoding, "replace").decode(encoding))


def counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _printable(text: str) -> str:
    """A name from someone else's file must not be able to drive the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


class Bar:
    def __init__(self, display: progress.Progress, subject: str) -> None:
        self._display = display
        self._subject = _printable(subject)
        self._task = display.add_task(self._subject, total=None)

    def show(self, step: Progress) -> None:
        description = f"{step.stage.capitalize()} {self._subject}"
        self._display.update(
            self._task, description=description, completed=step.done, total=step.total
        )

    async def report(self, step: Progress) -> None:
        self.show(step)


@contextmanager
def progress_bar(subject: str) -> Iterator[Bar]:
    errors = Console(stderr=True)
    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        console=errors,
        transient=True,
        redirect_stdout=False,
        disable=not errors.is_terminal,
    ) as display:
        yield Bar(display, subject)
