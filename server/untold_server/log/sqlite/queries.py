"""The SQL. Unless it says otherwise, a function runs in its caller's transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from msgspec import json

from untold_server.log.notices import new_mark
from untold_server.log.sqlite import snapshots
from untold_server.log.store import (
    START,
    CommandKey,
    Conflict,
    Duplicate,
    Head,
    LostTail,
    NewEntry,
    NoTable,
    Stored,
    TableExists,
)

_PURGE_ROWS = 2000
_SHRINK_PAGES = 256
_PROBE_BYTES = 64 * 1024
_STORED = "SELECT position, mark, CAST(data AS BLOB) FROM entries WHERE table_key = ?"


def key_of(db: Connection, table: str) -> int:
    row = db.execute("SELECT key FROM tables WHERE id = ?", (table,)).fetchone()
    if row is None:
        raise NoTable(table)
    return int(row[0])


def table_ids(db: Connection) -> list[str]:
    return [row[0] for row in db.execute("SELECT id FROM tables WHERE id NOT NULL ORDER BY id")]


def table_count(db: Connection) -> int:
    return int(db.execute("SELECT count(id) FROM tables").fetchone()[0])


def create(db: Connection, table: str, table_secret: bytes, first: NewEntry) -> Head:
    _check_free(db, table)
    key = begin_draft(db, table_secret)
    finish_draft(db, key, table)
    return extend(db, key, [first])


@dataclass(slots=True)
class Append:
    table: str
    after: Head
    entry: NewEntry

    def __call__(self, db: Connection) -> Head:
        """The slow way, which says why not."""
        key, command = key_of(db, self.table), self.entry.command
        if command and (earlier := find_command(db, key, command)):
            raise Duplicate(earlier)
        if head(db, key) != self.after:
            raise Conflict(self.table)
        return _insert(db, key, self.after.position + 1, self.entry)


def append_all(db: Connection, appends: Sequence[Append]) -> list[Head]:
    """All or none, in a statement that is its own transaction. See appending.sql."""
    heads: list[Head] = []
    values: list[object] = []
    for append in appends:
        after, entry = append.after, append.entry
        heads.append(grown := Head(after.position + 1, new_mark()))
        seat, command_id = entry.command or (None, None)
        feed_ids = json.encode(entry.feed_ids).decode()
        values += [append.table, grown.position, after.mark, grown.mark]
        values += [seat, command_id, entry.data, feed_ids]
    rows = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?)"] * len(appends))
    db.execute(f"INSERT INTO appending VALUES {rows}", values)
    return heads


def extend(db: Connection, key: int, entries: Sequence[NewEntry]) -> Head:
    last = head(db, key)
    for entry in entries:
        if entry.command and find_command(db, key, entry.command):
            entry = entry._replace(command=None)
        last = _insert(db, key, last.position + 1, entry)
    return last


def _insert(db: Connection, key: int, position: int, entry: NewEntry) -> Head:
    mark = new_mark()
    seat, command_id = entry.command or (None, None)
    db.execute(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)",
        (key, position, mark, seat, command_id, entry.data),
    )
    db.executemany(
        "INSERT OR IGNORE INTO feed_items VALUES (?, ?, ?)",
        [(key, feed_id, position) for feed_id in entry.feed_ids],
    )
    return Head(position, mark)


def head(db: Connection, key: int) -> Head:
    row = db.execute(
        "SELECT position, mark FROM entries WHERE table_key = ? ORDER BY position DESC LIMIT 1",
        (key,),
    ).fetchone()
    return Head(*row) if row else START


def catch_up(db: Connection, key: int, after: Head, limit: int) -> list[Stored]:
    if after == START:
        return read(db, key, 1, limit)
    entries = read(db, key, after.position, limit + 1)
    if not entries or entries[0].head != after:
        raise LostTail
    return entries[1:]


def read(db: Connection, key: int, first: int, limit: int) -> list[Stored]:
    rows = db.execute(f"{_STORED} AND position >= ? ORDER BY position LIMIT ?", (key, first, limit))
    return [Stored(*row) for row in rows]


def read_back(db: Connection, key: int, last: int, limit: int) -> list[Stored]:
    rows = db.execute(
        f"{_STORED} AND position <= ? ORDER BY position DESC LIMIT ?", (key, last, limit)
    )
    return [Stored(*row) for row in rows]


def find_command(db: Connection, key: int, command: CommandKey) -> Stored | None:
    row = db.execute(f"{_STORED} AND seat = ? AND command_id = ?", (key, *command)).fetchone()
    return Stored(*row) if row else None


def find_feed_item(db: Connection, key: int, feed_id: str) -> Stored | None:
    row = db.execute(
        f"{_STORED} AND position ="
        " (SELECT position FROM feed_items WHERE table_key = ? AND id = ?)",
        (key, key, feed_id),
    ).fetchone()
    return Stored(*row) if row else None


def secret(db: Connection, key: int) -> bytes:
    return bytes(db.execute("SELECT secret FROM tables WHERE key = ?", (key,)).fetchone()[0])


def kept_host_key(db: Connection) -> str | None:
    row = db.execute("SELECT value FROM settings WHERE name = 'host_key'").fetchone()
    return str(row[0]) if row else None


def keep_host_key(db: Connection, proposal: str) -> str:
    db.execute("INSERT OR IGNORE INTO settings VALUES ('host_key', ?)", (proposal,))
    return kept_host_key(db) or proposal


def put_blob(db: Connection, key: int, name: str, data: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO blobs VALUES (?, ?, ?)", (key, name, data))


def delete_blob(db: Connection, key: int, name: str) -> None:
    db.execute("DELETE FROM blobs WHERE table_key = ? AND name = ?", (key, name))


def get_blob(db: Connection, key: int, name: str) -> bytes | None:
    row = db.execute(
        "SELECT data FROM blobs WHERE table_key = ? AND name = ?", (key, name)
    ).fetchone()
    return bytes(row[0]) if row else None


def blob_sizes(db: Connection, key: int) -> dict[str, int]:
    return dict(db.execute("SELECT name, length(data) FROM blobs WHERE table_key = ?", (key,)))


def begin_draft(db: Connection, table_secret: bytes) -> int:
    made = db.execute("INSERT INTO tables (secret) VALUES (?)", (table_secret,))
    assert made.lastrowid is not None
    return made.lastrowid


def finish_draft(db: Connection, key: int, table: str) -> None:
    _check_free(db, table)
    db.execute("UPDATE tables SET id = ? WHERE key = ?", (table, key))


def _check_free(db: Connection, table: str) -> None:
    if db.execute("SELECT 1 FROM tables WHERE id = ?", (table,)).fetchone():
        raise TableExists(table)


def hide(db: Connection, table: str) -> int:
    key = key_of(db, table)
    db.execute("UPDATE tables SET id = NULL WHERE key = ?", (key,))
    return key


def hidden_keys(db: Connection) -> list[int]:
    return [row[0] for row in db.execute("SELECT key FROM tables WHERE id IS NULL")]


def purge_some(db: Connection, key: int) -> bool:
    """Erase part of a hidden table, so that play waits little. True while there is more."""
    for name, column, rows in (
        ("entries", "position", _PURGE_ROWS),
        ("feed_items", "id", _PURGE_ROWS),
        ("blobs", "name", 2),
        *([("snapshots", "name", 20)] if snapshots.are_kept(db) else []),
    ):
        erased = db.execute(
            f"DELETE FROM {name} WHERE table_key = :key AND {column} IN"
            f" (SELECT {column} FROM {name} WHERE table_key = :key LIMIT :rows)",
            {"key": key, "rows": rows},
        )
        if erased.rowcount:
            return True
    db.execute("DELETE FROM tables WHERE key = ?", (key,))
    return False


def spare_bytes(db: Connection) -> int:
    """In pages that the file holds and does not use."""
    spare = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
    return int(db.execute(spare).fetchone()[0])


def shrink_some(db: Connection) -> bool:
    """Give some spare pages back to the disk, if the file is of a kind that can. True if it did."""
    before = spare_bytes(db)
    for _ in range(_SHRINK_PAGES):
        db.execute("PRAGMA incremental_vacuum(1)").fetchall()
    return spare_bytes(db) < before


def checkpoint(_: Connection) -> None:
    """The writer empties the WAL before this job, so that later writes reuse its room."""


def probe(db: Connection) -> None:
    """Write about as much as a large command would, to learn whether there is room."""
    db.execute("INSERT OR REPLACE INTO settings VALUES ('probe', randomblob(?))", (_PROBE_BYTES,))
