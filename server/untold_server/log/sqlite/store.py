"""The Store on SQLite. Writes go to the writer's thread, and reads to a few others."""

import shutil
import sqlite3
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import anyio
import anyio.to_thread

from untold_server.log import folder
from untold_server.log.notices import Notifier
from untold_server.log.sqlite import ballast, database, queries, snapshots
from untold_server.log.sqlite.causes import cause_of
from untold_server.log.sqlite.writer import Writer
from untold_server.log.store import (
    PAGE_ENTRIES,
    RESERVE_BYTES,
    CommandKey,
    Deleted,
    Draft,
    Grew,
    Head,
    NewEntry,
    NoRoom,
    Overview,
    Store,
    Stored,
    Unavailable,
)

P = ParamSpec("P")
T = TypeVar("T")

_READER_THREADS = 4


@asynccontextmanager
async def open_folder(data: Path, *, read_only: bool = False) -> AsyncIterator[Store]:
    with nullcontext() if read_only else folder.locked(data):
        async with open_file(data / folder.DATABASE, read_only=read_only) as store:
            yield store


@asynccontextmanager
async def open_file(path: Path, *, read_only: bool = False) -> AsyncIterator[Store]:
    """A database by itself, such as a backup. The caller sees to it that only one writes."""
    ballast.make_room_to_open(path)
    if read_only:
        database.check_readable(path)
    store = SqliteStore(path, None if read_only else Writer(database.connect_writer(path)))
    try:
        if not read_only:
            await store.sweep()
        yield store
    finally:
        store.close()


class SqliteStore(Notifier):
    def __init__(self, path: Path, writer: Writer | None) -> None:
        super().__init__()
        self._path = path
        self._writer = writer
        self._deleted: set[int] = set()
        """Tables whose rows are still to be erased."""
        self._idle_readers: list[sqlite3.Connection] = []
        self._reader_threads = anyio.CapacityLimiter(_READER_THREADS)

    def close(self) -> None:
        while self._idle_readers:
            self._idle_readers.pop().close()
        # The writer goes last, as only it can fold the WAL back into the one file.
        if self._writer:
            self._writer.close()

    async def sweep(self) -> None:
        """Erase what an import or a deletion left when its process was killed."""
        with suppress(Unavailable):
            self._deleted.update(await self._read(queries.hidden_keys))
        await self._purge_deleted()

    async def create(self, table: str, secret: bytes, first: NewEntry) -> Head:
        return await self._write(queries.create, table, secret, first)

    @asynccontextmanager
    async def draft(self, table: str, secret: bytes) -> AsyncIterator[Draft]:
        key = await self._write(queries.begin_draft, secret)
        try:
            yield _Draft(self, key)
            with anyio.CancelScope(shield=True):
                await self._write(queries.finish_draft, key, table)
        except BaseException:
            with anyio.CancelScope(shield=True), suppress(Unavailable):
                # A commit that reported failure may have named the table all the same.
                if key in await self._write(queries.hidden_keys):
                    await self._purge(key)
            raise

    async def tables(self) -> list[str]:
        return await self._read(queries.table_ids)

    async def count(self) -> int:
        return await self._read(queries.table_count)

    async def delete(self, table: str) -> None:
        ballast.drop_if_short(self._path)
        await self._writing().write(queries.checkpoint)
        self._deleted.add(await self._write(queries.hide, table))
        self.notify(Deleted(table))
        # It is deleted, whether or not its rows can be erased yet.
        await self._purge_deleted()

    async def append(self, table: str, head: Head, entry: NewEntry) -> Head:
        grown = await self._writing().write(queries.Append(table, head, entry))
        self.notify(Grew(table, grown.position))
        return grown

    async def head(self, table: str) -> Head:
        return await self._read_table(table, queries.head)

    async def catch_up(self, table: str, head: Head, limit: int = PAGE_ENTRIES) -> list[Stored]:
        return await self._read_table(table, queries.catch_up, head, limit)

    async def read(self, table: str, first: int, limit: int = PAGE_ENTRIES) -> list[Stored]:
        return await self._read_table(table, queries.read, first, limit)

    async def read_back(self, table: str, last: int, limit: int = PAGE_ENTRIES) -> list[Stored]:
        return await self._read_table(table, queries.read_back, last, limit)

    async def find_command(self, table: str, command: CommandKey) -> Stored | None:
        return await self._read_table(table, queries.find_command, command)

    async def find_feed_item(self, table: str, feed_id: str) -> Stored | None:
        return await self._read_table(table, queries.find_feed_item, feed_id)

    async def secret(self, table: str) -> bytes:
        return await self._read_table(table, queries.secret)

    async def host_key(self, proposal: str) -> str:
        kept = await self._read(queries.kept_host_key)
        if kept is None and self._writer:
            return await self._write(queries.keep_host_key, proposal)
        return kept or proposal

    async def put_blob(self, table: str, name: str, data: bytes) -> None:
        await anyio.to_thread.run_sync(ballast.lay, self._path)
        await self._write(lambda db: queries.put_blob(db, queries.key_of(db, table), name, data))

    async def delete_blobs(self, table: str, names: Sequence[str]) -> None:
        key = await self._read(lambda db: queries.key_of(db, table))
        for name in names:
            await self._write(queries.delete_blob, key, name)
        await self._shrink()

    async def check_room(self, table: str, size_bytes: int) -> None:
        growth_bytes = max(0, size_bytes - await self._read(queries.spare_bytes))
        if growth_bytes and shutil.disk_usage(self._path).free < growth_bytes + RESERVE_BYTES:
            raise NoRoom

    async def get_blob(self, table: str, name: str) -> bytes | None:
        return await self._read_table(table, queries.get_blob, name)

    async def blob_sizes(self, table: str) -> dict[str, int]:
        return await self._read_table(table, queries.blob_sizes)

    async def put_snapshots(self, table: str, snapshots: Mapping[str, bytes]) -> None:
        await self._write(_put_snapshots, table, snapshots)
        await anyio.to_thread.run_sync(ballast.lay_if_grown, self._path)

    async def get_snapshots(self, table: str, names: Sequence[str]) -> list[bytes | None]:
        return await self._read_table(table, snapshots.get, names)

    async def overview(self, name: str) -> list[Overview]:
        return await self._read(lambda db: snapshots.overview(db, name))

    def watching(self, table: str) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def broadcast(self, table: str, message: bytes) -> None:
        """The folder's lock ensures that there is no other node to tell."""

    async def check_health(self) -> None:
        # Anyone may ask, so a healthy store answers without a write.
        if self._writer and self._writer.failing:
            await self._write(queries.probe)
        await self._read(queries.kept_host_key)

    async def warnings(self) -> list[str]:
        return []

    async def _purge(self, key: int) -> None:
        while await self._write(queries.purge_some, key):
            await self._writing().write(queries.checkpoint)
        await self._shrink()

    async def _purge_deleted(self) -> None:
        with suppress(Unavailable):
            for key in sorted(self._deleted):
                await self._purge(key)
                self._deleted.discard(key)

    async def _shrink(self) -> None:
        while await self._write(queries.shrink_some):
            await self._writing().write(queries.checkpoint)

    async def _write(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self._writing().write(lambda db: query(db, *args, **kwargs))

    def _writing(self) -> Writer:
        if self._writer is None:
            raise Unavailable("The database was opened only for reading.")
        return self._writer

    async def _read_table(
        self,
        table: str,
        query: Callable[Concatenate[sqlite3.Connection, int, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self._read(lambda db: query(db, queries.key_of(db, table), *args, **kwargs))

    async def _read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return await anyio.to_thread.run_sync(
                self._read_on_thread, query, limiter=self._reader_threads
            )
        except sqlite3.Error as error:
            raise Unavailable(f"The database cannot be read: {cause_of(error)}.") from error

    def _read_on_thread(self, query: Callable[[sqlite3.Connection], T]) -> T:
        try:
            db = self._idle_readers.pop()
        except IndexError:
            db = database.connect_reader(self._path)
        try:
            db.execute("BEGIN")
            return query(db)
        finally:
            db.rollback()
            self._idle_readers.append(db)


def _put_snapshots(db: sqlite3.Connection, table: str, named: Mapping[str, bytes]) -> None:
    snapshots.put(db, queries.key_of(db, table), named)


class _Draft:
    def __init__(self, store: SqliteStore, key: int) -> None:
        self._store = store
        self._key = key

    async def add(self, entries: Sequence[NewEntry]) -> None:
        await self._store.check_room("", sum(len(entry.data) for entry in entries))
        await self._store._write(queries.extend, self._key, entries)

    async def put_blob(self, name: str, data: bytes) -> None:
        await self._store.check_room("", len(data))
        await self._store._write(queries.put_blob, self._key, name, data)
