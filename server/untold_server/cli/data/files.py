"""The files that a host names. A failed write leaves whatever was there before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from untold_server.cli.data.terminal import Failed
from untold_server.log import folder


def reading(source: Path) -> IO[bytes]:
    if not source.is_file():
        raise Failed(f"There is no file {source}.")
    return source.open("rb")


@contextmanager
def replacing(target: Path, data: Path) -> Iterator[Path]:
    """Yields an empty, private file, which becomes `target` if the block succeeds."""
    target = target.resolve()
    _check_replaceable(target, data.resolve())
    try:
        with TemporaryDirectory(prefix=".untold-", dir=target.parent) as scratch:
            draft = Path(scratch) / "draft"
            folder.create_private(draft)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise Failed(f"Cannot write {target}: {error.strerror}.") from error


def _check_replaceable(target: Path, data: Path) -> None:
    if target.exists() and not target.is_file():
        raise Failed(f"{target} is not a file. Give the name of the file to write.")
    is_ours = target.parent == data and target.name.startswith(folder.OWN_FILES)
    if is_ours or Path(f"{target}-wal").exists():
        raise Failed(f"{target} belongs to a server's data folder. Choose another name.")
