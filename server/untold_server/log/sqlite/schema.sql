-- A row without an id is an import under way or a deletion under way. Nothing can find it.
CREATE TABLE tables (
    key    INTEGER PRIMARY KEY AUTOINCREMENT,
    id     TEXT UNIQUE,
    secret BLOB NOT NULL
);

-- Rows lie in the order written, so one commit for many tables touches few pages.
CREATE TABLE entries (
    table_key  INTEGER NOT NULL,
    position   INTEGER NOT NULL,
    mark       INTEGER NOT NULL,
    seat       TEXT,
    command_id TEXT,
    data       BLOB NOT NULL,
    UNIQUE (table_key, position),
    UNIQUE (table_key, seat, command_id)
);

CREATE TABLE feed_items (
    table_key INTEGER NOT NULL,
    id        TEXT NOT NULL,
    position  INTEGER NOT NULL,
    PRIMARY KEY (table_key, id)
) WITHOUT ROWID;

CREATE TABLE blobs (
    table_key INTEGER NOT NULL,
    name      TEXT NOT NULL,
    data      BLOB NOT NULL,
    UNIQUE (table_key, name)
);

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value NOT NULL
);
