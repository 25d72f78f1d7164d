"""The files that a host names. A failed write leaves whatever was there before."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from filelock import FileLock

from untold_server.cli.data.terminal import Failed
from untold_server.log import folder
from untold_server.log.sqlite.database import APPLICATION_ID, application_of

_SCRATCH = ".untold-"


def reading(source: Path) -> IO[bytes]:
    if not source.is_file():
        raise Failed(f"There is no file {source}.")
    return source.open("rb")


@contextmanager
def replacing(target: Path, data: Path, *, is_backup: bool = False) -> Iterator[Path]:
    """Yields an empty, private file, which becomes `target` if the block succeeds."""
    target = target.resolve()
    try:
        _check_replaceable(target, data.resolve(), is_backup)
        _sweep_drafts(target.parent)
        with (
            TemporaryDirectory(prefix=_SCRATCH, dir=target.parent) as scratch,
            FileLock(Path(scratch) / "lock"),
        ):
            draft = Path(scratch) / "draft"
            folder.create_private(draft)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise Failed(f"Cannot write {target}: {error.strerror}.") from error


def _sweep_drafts(place: Path) -> None:
    """Those of a write that was killed. One that is under way holds its lock."""
    for draft in place.glob(f"{_SCRATCH}*/draft"):
        with suppress(OSError):
            with FileLock(draft.with_name("lock"), timeout=0):
                pass
            shutil.rmtree(draft.parent)


def _check_replaceable(target: Path, data: Path, is_backup: bool) -> None:
    if target.exists() and not target.is_file():
        raise Failed(f"{target} is not a file. Give the name of the file to write.")
    is_ours = target.parent == data and target.name.startswith(folder.OWN_FILES)
    if is_ours or folder.is_database_of_a_folder(target) or Path(f"{target}-wal").exists():
        raise Failed(f"{target} belongs to a server's data folder. Choose another name.")
    application = application_of(target) if target.exists() else None
    if application is not None and not (is_backup and application == APPLICATION_ID):
        kind = "a backup" if application == APPLICATION_ID else "another program's database"
        raise Failed(f"{target} is {kind}, and was left alone. Choose another name, or delete it.")
