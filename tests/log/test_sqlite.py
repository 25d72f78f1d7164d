import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tests.log.entries import OPENING, SECRET, said, table_with, words
from untold_server.log import folder
from untold_server.log.opening import open_store
from untold_server.log.sqlite.database import SCHEMA_VERSION, uri_of
from untold_server.log.store import CannotOpen, FolderInUse, NewEntry, Unavailable


def sql(data, statement):
    with closing(sqlite3.connect(data / folder.DATABASE)) as db:
        return db.execute(statement).fetchall()


def rows_left(data):
    names = ("tables", "entries", "feed_items", "blobs")
    return sum(sql(data, f"SELECT count(*) FROM {name}")[0][0] for name in names)


def pragma(store, statement):
    return store._writer.write(lambda db: db.execute(f"PRAGMA {statement}").fetchone()[0])


async def test_a_second_writer_is_refused_but_a_reader_is_not(tmp_path):
    async with open_store(tmp_path) as store:
        head = await table_with(store, "a")
        folder.leave_address(tmp_path, "ws://127.0.0.1:1", "key")
        with pytest.raises(FolderInUse, match="already using"):
            async with open_store(tmp_path):
                pass
        assert folder.read_address(tmp_path) == folder.LockHolder("ws://127.0.0.1:1", "key")
        async with open_store(tmp_path, read_only=True) as reader:
            assert await reader.head("den") == head
            with pytest.raises(Unavailable, match="only for reading"):
                await reader.append("den", head, said("b"))
    assert folder.read_address(tmp_path) is None


async def test_commits_wait_for_the_disk_in_a_file_that_only_the_host_can_read(tmp_path):
    async with open_store(tmp_path) as store:
        assert await pragma(store, "synchronous") == 2  # FULL
        assert await pragma(store, "journal_mode") == "wal"
    assert (tmp_path / folder.DATABASE).stat().st_mode & 0o077 == 0


async def test_tables_that_wait_together_share_a_commit(tmp_path):
    async with open_store(tmp_path) as store:
        statements = []
        await store._writer.write(lambda db: db.set_trace_callback(statements.append))
        # Holding the database keeps the first write waiting until all have queued.
        with closing(sqlite3.connect(tmp_path / folder.DATABASE)) as other:
            other.execute("BEGIN IMMEDIATE")
            statements.clear()
            writes = asyncio.gather(*(store.create(str(n), SECRET, OPENING) for n in range(50)))
            await asyncio.sleep(0)
        await writes
        assert len(await store.tables()) == 50
        assert 1 <= statements.count("COMMIT") <= 2


async def test_an_ordinary_append_needs_no_transaction_of_its_own(tmp_path):
    async with open_store(tmp_path) as store:
        head, statements = await table_with(store), []
        await store._writer.write(lambda db: db.set_trace_callback(statements.append))
        statements.clear()
        await store.append("den", head, said("a"))
        assert "INSERT INTO appending" in statements[0]
        assert "BEGIN IMMEDIATE" not in statements


async def test_one_bad_write_does_not_fail_those_beside_it(tmp_path):
    async with open_store(tmp_path) as store:
        den, keep = await table_with(store), await table_with(store, table="keep")
        bad, good = await asyncio.gather(
            store.append("den", den, NewEntry(b"x", feed_ids=["\ud800"])),
            store.append("keep", keep, said("a")),
            return_exceptions=True,
        )
        assert isinstance(bad, UnicodeError)
        assert (await store.head("den"), await store.head("keep")) == (den, good)


async def test_a_full_disk_refuses_writes_and_recovers_by_itself(tmp_path):
    large = said("b")._replace(data=b"b" * 50_000)
    async with open_store(tmp_path) as store:
        head = await table_with(store, "a")
        await pragma(store, "max_page_count = 1")
        with pytest.raises(Unavailable, match="disk is full"):
            await store.append("den", head, large)
        with pytest.raises(Unavailable, match="disk is full"):
            await store.check_health()
        assert words(await store.read("den", 1)) == ["opening", "a"]

        await pragma(store, "max_page_count = 100000")
        await store.check_health()
        assert (await store.append("den", head, large)).position == 3


async def test_deleting_erases_every_row(tmp_path):
    async with open_store(tmp_path) as store:
        async with store.draft("den", SECRET) as draft:
            await draft.add([said(str(n)) for n in range(4500)])
            await draft.put_blob("map", b"picture")
        await store.delete("den")
    assert rows_left(tmp_path) == 0


KILLED_IMPORT = """
import asyncio, os, pathlib, sys
from untold_server.log.opening import open_store
from untold_server.log.store import NewEntry

async def main():
    async with open_store(pathlib.Path(sys.argv[1])) as store, store.draft("den", b"") as draft:
        await draft.add([NewEntry(b"half a table")])
        os._exit(0)

asyncio.run(main())
"""


async def test_what_a_killed_import_left_is_swept_away(tmp_path):
    command = [sys.executable, "-c", KILLED_IMPORT, tmp_path]
    await asyncio.to_thread(subprocess.run, command, check=True)
    assert rows_left(tmp_path) == 2
    async with open_store(tmp_path) as store:
        assert await store.tables() == []
    assert rows_left(tmp_path) == 0


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: sql(data, f"PRAGMA user_version = {SCHEMA_VERSION + 1}"), "newer"),
        (lambda data: sql(data, "PRAGMA application_id = 7"), "not an Untold Table database"),
        (
            lambda data: (data / folder.DATABASE).write_text("a letter " * 99),
            "it is not a database",
        ),
    ],
)
async def test_a_database_that_cannot_be_used_is_left_as_it_is(tmp_path, spoil, cause, read_only):
    async with open_store(tmp_path):
        pass
    spoil(tmp_path)
    before = (tmp_path / folder.DATABASE).read_bytes()
    with pytest.raises(CannotOpen, match=cause):
        async with open_store(tmp_path, read_only=read_only):
            pass
    assert (tmp_path / folder.DATABASE).read_bytes() == before


async def test_odd_folders(tmp_path):
    async with open_store(tmp_path / "50% d20?#é") as store:
        await table_with(store)
        assert await store.tables() == ["den"]
    (tmp_path / "file").touch()
    with pytest.raises(CannotOpen, match="as the data folder"):
        async with open_store(tmp_path / "file"):
            pass
    with pytest.raises(CannotOpen, match="no tables here"):
        async with open_store(tmp_path / "typo", read_only=True):
            pass
    assert not (tmp_path / "typo").exists()


def test_a_windows_network_drive_has_a_uri_that_sqlite_takes(tmp_path):
    assert uri_of(PureWindowsPath(r"\\nas\games\a #1.db")) == "file:////nas/games/a%20%231.db"
    assert uri_of(PureWindowsPath(r"C:\games\a.db")) == "file:///C:/games/a.db"
    # Here //tmp/… is a folder, and to Windows it is a share.
    sqlite3.connect(uri_of(PureWindowsPath(f"/{tmp_path}/a.db")), uri=True).close()
    assert (tmp_path / "a.db").exists()
