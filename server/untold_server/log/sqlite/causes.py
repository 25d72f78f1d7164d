"""Why SQLite failed, in words for the host, with what to do about it."""

import sqlite3

_PRIMARY_CODE = 0xFF
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_NOTADB: "it is not a database, or its start is damaged",
    sqlite3.SQLITE_CORRUPT: "the file is damaged. Restore a backup",
    sqlite3.SQLITE_READONLY: "this user may not write to it, or to its folder",
    sqlite3.SQLITE_CANTOPEN: "it is not a file that this user may open",
    sqlite3.SQLITE_BUSY: "another program has it locked. Close that program",
    sqlite3.SQLITE_IOERR: "the disk failed to read or write. It may be full, or unplugged",
}


def cause_of(error: Exception) -> str:
    """A clause to follow a colon. An unforeseen failure keeps its own words, to search for."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE, str(error))
