"""A file that holds some of the disk, to be let go when it is full: deleting takes room too."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from untold_protocol.limits import KIB, MIB
from untold_server.log.folder import create_private
from untold_server.log.store import RESERVE_BYTES

BALLAST_BYTES = 6 * MIB
"""More than a WAL usually holds, which must be copied into the database before it can shrink."""
OPENING_BYTES = 128 * KIB
"""Even reading the database makes two small files beside it."""
WORTH_DELETING_BYTES = MIB
"""A smaller database has next to nothing to give back."""


def lay(database: Path) -> None:
    """Or top it up, but never from the room that play needs."""
    path = _path_of(database)
    with suppress(OSError):
        short_bytes = BALLAST_BYTES - (path.stat().st_size if path.exists() else 0)
        if short_bytes > 0 and _free_bytes(database) >= short_bytes + RESERVE_BYTES:
            create_private(path)
            path.write_bytes(bytes(BALLAST_BYTES))


def lay_if_grown(database: Path) -> None:
    with suppress(OSError):
        if database.stat().st_size >= WORTH_DELETING_BYTES:
            lay(database)


def make_room_to_open(database: Path) -> None:
    """Only a little goes, or play would use up what a deletion needs."""
    path = _path_of(database)
    with suppress(OSError):
        if _free_bytes(database) < OPENING_BYTES // 2:
            os.truncate(path, max(0, path.stat().st_size - OPENING_BYTES))


def drop_if_short(database: Path) -> None:
    if _free_bytes(database) < BALLAST_BYTES:
        _path_of(database).unlink(missing_ok=True)


def _free_bytes(database: Path) -> int:
    return shutil.disk_usage(database.parent).free


def _path_of(database: Path) -> Path:
    return database.with_name(f"{database.name}-ballast")
