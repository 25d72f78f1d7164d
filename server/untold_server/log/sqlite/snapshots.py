"""The SQL of snapshots. Their table is outside the schema's version: any server can do without."""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from untold_server.log.store import Head, Overview

SCHEMA = """
CREATE TABLE IF NOT EXISTS snapshots (
    table_key INTEGER NOT NULL,
    name      TEXT NOT NULL,
    data      BLOB NOT NULL,
    UNIQUE (table_key, name)
)"""
_DATA = "SELECT CAST(data AS BLOB) FROM snapshots WHERE table_key = {} AND name = ?"


def put(db: Connection, key: int, snapshots: Mapping[str, bytes]) -> None:
    db.execute(SCHEMA)
    rows = [(key, name, data) for name, data in snapshots.items()]
    db.executemany("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", rows)


def get(db: Connection, key: int, names: Sequence[str]) -> list[bytes | None]:
    if not are_kept(db):
        return [None] * len(names)
    rows = (db.execute(_DATA.format("?"), (key, name)).fetchone() for name in names)
    return [row and row[0] for row in rows]


def overview(db: Connection, name: str) -> list[Overview]:
    snapshot = _DATA.format("key") if are_kept(db) else "SELECT NULL WHERE ?"
    rows = db.execute(
        f"SELECT id, secret, position, mark, ({snapshot}) FROM tables"
        " JOIN entries ON table_key = key"
        " AND position = (SELECT max(position) FROM entries WHERE table_key = key)"
        " WHERE id NOT NULL ORDER BY id",
        (name,),
    )
    return [Overview(table, secret, Head(*head), data) for table, secret, *head, data in rows]


def are_kept(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'snapshots'").fetchone())
