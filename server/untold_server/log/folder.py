"""The data folder: its database, its one writer's lock, and where that writer listens."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock
import msgspec

from untold_server.log.store import CannotOpen, FolderInUse

DATABASE = "tables.sqlite3"
_LOCK = "writer.lock"
_ADDRESS = "server.json"
OWN_FILES = (DATABASE, _LOCK, _ADDRESS)


class LockHolder(msgspec.Struct, frozen=True):
    """How a command on this machine reaches the server that holds the lock."""

    url: str
    host_key: str


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be the folder's only writer. The system frees the lock if the process is killed."""
    lock = filelock.FileLock(folder / _LOCK, thread_local=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise FolderInUse(
            f"Another untold-table is already using {folder}. Stop it, choose another --data "
            "folder, or use --redis to run several servers."
        ) from None
    except OSError as error:
        raise CannotOpen(f"Cannot use {folder} as the data folder: {error.strerror}.") from error
    try:
        _forget_address(folder)
        yield
    finally:
        _forget_address(folder)
        lock.release()


def is_database_of_a_folder(path: Path) -> bool:
    return path.name == DATABASE and path.with_name(_LOCK).exists()


def create_private(path: Path) -> None:
    """Make an empty file that only its owner can read, unless the file exists."""
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))


def leave_address(folder: Path, url: str, host_key: str) -> None:
    """Say where the lock's holder listens, as in `ws://127.0.0.1:8000`."""
    with suppress(OSError):  # On a full disk the server must still start, to delete a table.
        create_private(folder / _ADDRESS)
        (folder / _ADDRESS).write_bytes(msgspec.json.encode(LockHolder(url, host_key)))


def read_address(folder: Path) -> LockHolder | None:
    try:
        return msgspec.json.decode((folder / _ADDRESS).read_bytes(), type=LockHolder)
    except (OSError, msgspec.DecodeError):
        return None


def _forget_address(folder: Path) -> None:
    with suppress(OSError):
        (folder / _ADDRESS).unlink()
