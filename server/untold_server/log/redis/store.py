"""The Store on Redis: a stream a table, and a script that appends to it."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import anyio
from redis.asyncio import Redis
from redis.exceptions import ResponseError

from untold_server.log.notices import Notifier, new_mark
from untold_server.log.redis import durability
from untold_server.log.redis.appender import Appender
from untold_server.log.redis.channel import Channel
from untold_server.log.redis.connection import connect, or_unavailable, script
from untold_server.log.redis.draft import RedisDraft
from untold_server.log.redis.layout import Layout, command_field, stored, stream_id
from untold_server.log.store import (
    PAGE_ENTRIES,
    RESERVE_BYTES,
    START,
    Broadcast,
    CannotOpen,
    CommandKey,
    Conflict,
    Deleted,
    Duplicate,
    Grew,
    Head,
    LostTail,
    NewEntry,
    NoRoom,
    NoTable,
    Store,
    Stored,
    Unavailable,
)


@asynccontextmanager
async def open_redis(url: str, prefix: str) -> AsyncIterator[Store]:
    if not re.fullmatch(r"[\w.:-]+", prefix, re.ASCII):
        raise CannotOpen("A Redis key prefix takes only letters, digits and . : _ -")
    client = connect(url)
    store = RedisStore(client, Layout(prefix))
    async with AsyncExitStack() as stack:
        stack.push_async_callback(store.close)
        try:
            await stack.enter_async_context(store.channel.receiving())
        except Unavailable as error:
            raise CannotOpen(str(error)) from error
        yield store


class RedisStore(Notifier):
    def __init__(self, client: Redis, layout: Layout) -> None:
        super().__init__()
        db = client.connection_pool.connection_kwargs.get("db", 0)
        self.channel = Channel(client, layout.channel(db), self.notify)
        self._client = client
        self._layout = layout
        self._appender = Appender(client, self.channel)
        self._put_blob = script(client, "put_blob")

    async def close(self) -> None:
        with anyio.CancelScope(shield=True):
            await self._appender.finish()
            await self._client.aclose()

    async def create(self, table: str, secret: bytes, first: NewEntry) -> Head:
        async with self.draft(table, secret) as draft:
            await draft.add([first])
        return draft.head

    @asynccontextmanager
    async def draft(self, table: str, secret: bytes) -> AsyncIterator[RedisDraft]:
        draft = RedisDraft(self._client, self._layout, table)
        try:
            yield draft
            await draft.finish(secret)
        except BaseException:
            with anyio.CancelScope(shield=True):
                await draft.discard()
            raise

    async def tables(self) -> list[str]:
        ids = await self._call("SMEMBERS", self._layout.tables)
        return sorted(table.decode() for table in ids)

    async def delete(self, table: str) -> None:
        together = self._client.pipeline()
        together.unlink(self._layout.secret(table), *self._layout.parts(table))
        together.srem(self._layout.tables, table)
        with or_unavailable():
            if not any(await together.execute()):
                raise NoTable(table)
        self.notify(Deleted(table))
        await self.channel.send(Deleted(table))

    async def append(self, table: str, head: Head, entry: NewEntry) -> Head:
        parts = self._layout.parts(table)
        grown = Head(head.position + 1, new_mark())
        notice = Grew(table, grown.position)
        command = command_field(entry.command) if entry.command else b""
        outcome, *earlier = await self._appender.run(
            [parts.log, parts.commands, parts.feed],
            [stream_id(head), stream_id(grown), entry.data, command, *entry.feed_ids],
            notice,
        )
        match outcome:
            case b"no_table":
                raise NoTable(table)
            case b"duplicate":
                raise Duplicate(stored(*earlier))
            case b"conflict":
                raise Conflict(table)
        self.notify(notice)
        return grown

    async def head(self, table: str) -> Head:
        last = await self._range("XREVRANGE", table, "+", "-", 1)
        return last[0].head if last else START

    async def catch_up(self, table: str, head: Head, limit: int = PAGE_ENTRIES) -> list[Stored]:
        if head == START:
            return await self.read(table, 1, limit)
        entries = await self.read(table, head.position, limit + 1)
        if not entries or entries[0].head != head:
            raise LostTail
        return entries[1:]

    async def read(self, table: str, first: int, limit: int = PAGE_ENTRIES) -> list[Stored]:
        return await self._range("XRANGE", table, max(first, 0), "+", limit)

    async def read_back(self, table: str, last: int, limit: int = PAGE_ENTRIES) -> list[Stored]:
        return await self._range("XREVRANGE", table, max(last, 0), "-", limit)

    async def find_command(self, table: str, command: CommandKey) -> Stored | None:
        return await self._find(table, self._layout.parts(table).commands, command_field(command))

    async def find_feed_item(self, table: str, feed_id: str) -> Stored | None:
        return await self._find(table, self._layout.parts(table).feed, feed_id)

    async def secret(self, table: str) -> bytes:
        secret: bytes | None = await self._call("GET", self._layout.secret(table))
        if secret is None:
            raise NoTable(table)
        return secret

    async def host_key(self, proposal: str) -> str:
        # Reading first lets a server start on a Redis that is full.
        while (kept := await self._call("GET", self._layout.host_key)) is None:
            await self._call("SETNX", self._layout.host_key, proposal)
        return bytes(kept).decode()

    async def put_blob(self, table: str, name: str, data: bytes) -> None:
        parts = self._layout.parts(table)
        with or_unavailable():
            if await self._put_blob([parts.log, parts.blobs], [name, data]) == b"no_table":
                raise NoTable(table)

    async def delete_blobs(self, table: str, names: Sequence[str]) -> None:
        await self._call("HDEL", self._layout.parts(table).blobs, *names)

    async def check_room(self, table: str, size_bytes: int) -> None:
        with or_unavailable(), suppress(ResponseError):  # Some hosts forbid INFO.
            memory = await self._client.info("memory")
            if 0 < memory.get("maxmemory", 0) < memory["used_memory"] + size_bytes + RESERVE_BYTES:
                raise NoRoom

    async def get_blob(self, table: str, name: str) -> bytes | None:
        data: bytes | None = await self._call("HGET", self._layout.parts(table).blobs, name)
        if data is None:
            await self._check_exists(table)
        return data

    async def blob_sizes(self, table: str) -> dict[str, int]:
        await self._check_exists(table)
        blobs = self._layout.parts(table).blobs
        names = await self._call("HKEYS", blobs)
        batch = self._client.pipeline(transaction=False)
        for name in names:
            batch.hstrlen(blobs, name)
        with or_unavailable():
            sizes = await batch.execute()
        return {name.decode(): size for name, size in zip(names, sizes, strict=True)}

    async def broadcast(self, table: str, message: bytes) -> None:
        await self.channel.send(Broadcast(table, message))

    async def check_health(self) -> None:
        # This changes nothing, yet a Redis that is full, loading or read-only refuses it.
        with or_unavailable():
            await self._client.set(self._layout.never_set, 1, xx=True)

    async def warnings(self) -> list[str]:
        with or_unavailable():
            return await durability.warnings(self._client)

    async def _range(
        self, command: str, table: str, start: int | bytes | str, end: bytes | str, limit: int
    ) -> list[Stored]:
        log = self._layout.parts(table).log
        rows: Sequence[Any] = await self._call(command, log, start, end, "COUNT", limit) or ()
        if not rows:
            await self._check_exists(table)
        return [stored(entry_id, fields.get(b"data", b"")) for entry_id, fields in rows]

    async def _find(self, table: str, index: str, field: bytes | str) -> Stored | None:
        entry_id = await self._call("HGET", index, field)
        if entry_id is None:
            await self._check_exists(table)
            return None
        found = await self._range("XRANGE", table, entry_id, entry_id, 1)
        return found[0] if found else None

    async def _check_exists(self, table: str) -> None:
        if not await self._call("EXISTS", self._layout.parts(table).log):
            raise NoTable(table)

    async def _call(self, *command: bytes | str | int) -> Any:
        with or_unavailable():
            return await self._client.execute_command(*command)  # type: ignore[no-untyped-call]
