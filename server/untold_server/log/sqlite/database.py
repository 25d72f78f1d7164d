"""Opening the database file, and refusing one that is not ours or is too new."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from importlib.resources import files
from pathlib import Path, PurePath

from untold_server.log.folder import create_private
from untold_server.log.sqlite.causes import cause_of
from untold_server.log.store import CannotOpen

SCHEMA_VERSION = 1
APPLICATION_ID = int.from_bytes(b"UnTb")
_BACKUP_STEP_PAGES = 1024


def connect_reader(path: Path) -> sqlite3.Connection:
    return _connect(path, "ro")


def check_readable(path: Path) -> None:
    if not path.is_file():
        raise CannotOpen(f"There are no tables here: {path} does not exist.")
    try:
        with closing(connect_reader(path)) as db:
            _check_version(db, path)
    except sqlite3.Error as error:
        raise CannotOpen(f"Cannot read {path}: {cause_of(error)}.") from error


def connect_writer(path: Path) -> sqlite3.Connection:
    """The one connection that writes. It makes the schema if the file is new."""
    db = None
    try:
        create_private(path)
        db = _connect(path, "rw")
        if db.execute("SELECT 1 FROM sqlite_master").fetchone() is None:
            _create_schema(db)
        _check_version(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync stops at the drive's cache.
        db.execute("PRAGMA fullfsync = ON")
        db.execute("PRAGMA journal_size_limit = 16777216")
        db.execute("PRAGMA temp_store = MEMORY")
        db.executescript(_source_of("appending"))
    except (sqlite3.Error, OSError, CannotOpen) as error:
        if db is not None:
            db.close()
        if isinstance(error, CannotOpen):
            raise
        raise CannotOpen(f"Cannot open {path}: {cause_of(error)}.") from error
    return db


def copy_database(source: Path, target: Path, progress: Callable[[int, int], None]) -> None:
    """Copy one moment of a database that may be in use. `progress` gets pages done and in all."""
    check_readable(source)
    create_private(target)
    with closing(connect_reader(source)) as live, closing(_connect(target, "rw")) as copy:
        # Without a read held open, every commit of the server's would restart the copy.
        live.execute("BEGIN")
        live.execute("SELECT count(*) FROM tables").fetchone()
        live.backup(
            copy,
            pages=_BACKUP_STEP_PAGES,
            progress=lambda _, left, total: progress(total - left, total),
        )
    make_standalone(target)


def make_standalone(path: Path) -> None:
    """Leave WAL mode, so that reading the file makes no others beside it."""
    with closing(_connect(path, "rw")) as db:
        db.execute("PRAGMA journal_mode = DELETE")


def uri_of(path: PurePath) -> str:
    """SQLite takes no host in a URI, so that of a Windows network drive goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else "file://" + uri.removeprefix("file:")


def application_of(path: Path) -> int | None:
    """The id in a SQLite database's header, or None for any other file."""
    with path.open("rb") as file:
        header = file.read(72)
    return int.from_bytes(header[68:]) if header.startswith(b"SQLite format 3\0") else None


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{uri_of(path.resolve())}?mode={mode}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def _source_of(name: str) -> str:
    return files(__package__).joinpath(f"{name}.sql").read_text(encoding="utf-8")


def _create_schema(db: sqlite3.Connection) -> None:
    schema = _source_of("schema")
    db.execute("PRAGMA auto_vacuum = INCREMENTAL")
    db.executescript(
        f"BEGIN; {schema} PRAGMA application_id = {APPLICATION_ID};"
        f"PRAGMA user_version = {SCHEMA_VERSION}; COMMIT;"
    )


def _check_version(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise CannotOpen(f"{path} is not an Untold Table database.")
    if db.execute("PRAGMA user_version").fetchone()[0] > SCHEMA_VERSION:
        raise CannotOpen(f"{path} was written by a newer Untold Table. Upgrade to open it.")
