"""A file that holds some of the disk, to be let go when it is full: deleting takes room too."""

import shutil
from contextlib import suppress
from pathlib import Path

from untold_server.log.folder import create_private

BALLAST_BYTES = 6 * 1024 * 1024
"""More than a WAL usually holds, which must be copied into the database before it can shrink."""


def lay(database: Path) -> None:
    path = _path_of(database)
    with suppress(OSError):
        if not path.exists():
            create_private(path)
            path.write_bytes(bytes(BALLAST_BYTES))


def drop_if_short(database: Path) -> None:
    if shutil.disk_usage(database).free < BALLAST_BYTES:
        _path_of(database).unlink(missing_ok=True)


def _path_of(database: Path) -> Path:
    return database.with_name(f"{database.name}-ballast")
