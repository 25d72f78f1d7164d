"""The Store on Redis: a stream a table, and a script that appends to it."""

import re
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from itertools import chain

import anyio
from redis.exceptions import ResponseError

from untold_server.log.notices import Notifier, new_mark
from untold_server.log.redis import durability
from untold_server.log.redis.address import parse_address
from untold_server.log.redis.channels import Channels
from untold_server.log.redis.connection import Word, or_unavailable
from untold_server.log.redis.draft import RedisDraft
from untold_server.log.redis.layout import Layout, command_field, head_of, stored, stream_id
from untold_server.log.redis.rights import check_rights
from untold_server.log.redis.router import Router, together
from untold_server.log.redis.table_list import table_ids
from untold_server.log.store import (
    PAGE_ENTRIES,
    RESERVE_BYTES,
    START,
    CannotOpen,
    CommandKey,
    Conflict,
    Deleted,
    Duplicate,
    Grew,
    Head,
    LostTail,
    NeverDeleted,
    NewEntry,
    NoRoom,
    NoTable,
    Overview,
    Store,
    Stored,
    Unavailable,
)

_DELETION_KNOWN_S = 24 * 60 * 60


@asynccontextmanager
async def open_redis(url: str, prefix: str, *, read_only: bool = False) -> AsyncIterator[Store]:
    if not re.fullmatch(r"[\w.:-]+", prefix, re.ASCII):
        raise CannotOpen("A Redis key prefix takes only letters, digits and . : _ -")
    address = parse_address(url)
    router, layout = Router(address), Layout(prefix, address.options.get("db", 0))
    store = None
    try:
        try:
            await router.open()
            if not read_only:
                await check_rights(router, layout)
        except Unavailable as error:
            raise CannotOpen(str(error)) from error
        yield (store := RedisStore(router, layout))
    finally:
        with anyio.CancelScope(shield=True):
            if store:
                await store.channels.close()
            await router.close()


class RedisStore(Notifier):
    def __init__(self, router: Router, layout: Layout) -> None:
        super().__init__()
        self.channels = Channels(router, layout, self.notify)
        self._router = router
        self._layout = layout

    async def create(self, table: str, secret: bytes, first: NewEntry) -> Head:
        async with self.draft(table, secret) as draft:
            await draft.add([first])
        return draft.head

    @asynccontextmanager
    async def draft(self, table: str, secret: bytes) -> AsyncIterator[RedisDraft]:
        draft = RedisDraft(self._router, self._layout, table)
        try:
            yield draft
            await draft.finish(secret)
        except BaseException:
            with anyio.CancelScope(shield=True):
                await draft.discard()
            raise

    async def tables(self) -> list[str]:
        return await table_ids(self._router, self._layout)

    async def count(self) -> int:
        return int(await self._router.call("SCARD", self._layout.tables))

    async def delete(self, table: str) -> None:
        layout = self._layout
        keys = [layout.secret(table), layout.snapshots(table), *layout.parts(table)]
        note = (secrets.token_hex(8), _DELETION_KNOWN_S)
        notice = self.channels.publishing(table, None)
        was_kept = await self._router.run("delete", [layout.deleted(table), *keys], *note, *notice)
        if not (await self._router.call("SREM", layout.tables, table) or was_kept):
            raise NoTable(table)
        self.notify(Deleted(table))

    async def append(self, table: str, head: Head, entry: NewEntry) -> Head:
        parts = self._layout.parts(table)
        grown = Head(head.position + 1, new_mark())
        command = command_field(entry.command) if entry.command else b""
        outcome, *earlier = await self._router.run(
            "append",
            [parts.log, parts.commands, parts.feed],
            *(stream_id(head), stream_id(grown), entry.data, command),
            *self.channels.publishing(table, grown.position),
            *entry.feed_ids,
        )
        match outcome:
            case b"no_table":
                raise await self._why_missing(table)
            case b"duplicate":
                raise Duplicate(stored(*earlier))
            case b"conflict":
                raise Conflict(table)
        self.notify(Grew(table, grown.position))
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
        secret: bytes | None = await self._router.call("GET", self._layout.secret(table))
        if secret is None:
            raise await self._why_missing(table)
        return secret

    async def host_key(self, proposal: str) -> str:
        # Reading first lets a server start on a Redis that is full.
        while (kept := await self._router.call("GET", self._layout.host_key)) is None:
            await self._router.call("SETNX", self._layout.host_key, proposal)
        return bytes(kept).decode()

    async def put_blob(self, table: str, name: str, data: bytes) -> None:
        await self._put_fields(table, self._layout.parts(table).blobs, {name: data})

    async def delete_blobs(self, table: str, names: Sequence[str]) -> None:
        await self._router.call("HDEL", self._layout.parts(table).blobs, *names)

    async def check_room(self, table: str, size_bytes: int) -> None:
        with or_unavailable(), suppress(ResponseError):  # Some hosts forbid INFO.
            memory = await self._router.server_for(self._layout.secret(table)).info("memory")
            most_bytes, used_bytes = int(memory.get("maxmemory", 0)), int(memory["used_memory"])
            if 0 < most_bytes < used_bytes + size_bytes + RESERVE_BYTES:
                raise NoRoom

    async def get_blob(self, table: str, name: str) -> bytes | None:
        return (await self._get_fields(table, self._layout.parts(table).blobs, [name]))[0]

    async def blob_sizes(self, table: str) -> dict[str, int]:
        await self._check_exists(table)
        call, blobs = self._router.call, self._layout.parts(table).blobs
        names = await call("HKEYS", blobs, bulk=True)
        sizes = await together(call("HSTRLEN", blobs, name, bulk=True) for name in names)
        return {name.decode(): size for name, size in zip(names, sizes, strict=True)}

    async def put_snapshots(self, table: str, snapshots: Mapping[str, bytes]) -> None:
        await self._put_fields(table, self._layout.snapshots(table), snapshots)

    async def get_snapshots(self, table: str, names: Sequence[str]) -> list[bytes | None]:
        return await self._get_fields(table, self._layout.snapshots(table), names) if names else []

    async def overview(self, name: str) -> list[Overview]:
        async def of(table: str) -> Overview | None:
            layout = self._layout
            keys = [layout.parts(table).log, layout.secret(table), layout.snapshots(table)]
            found = await self._router.run("overview", keys, name, bulk=True)
            return Overview(table, found[1] or b"", head_of(found[0]), found[2]) if found else None

        return list(filter(None, await together(map(of, await self.tables()))))

    def watching(self, table: str) -> AbstractAsyncContextManager[None]:
        return self.channels.watching(table)

    async def broadcast(self, table: str, message: bytes) -> None:
        await self.channels.broadcast(table, message)

    async def check_health(self) -> None:
        keys = self._router.key_on_each(self._layout.never_set)
        await together(self._router.run("check_health", [key]) for key in keys)

    async def warnings(self) -> list[str]:
        with or_unavailable():
            of_each = await together(map(durability.warnings, self._router.primaries))
        return list(dict.fromkeys(chain(*of_each)))

    async def _range(
        self, command: str, table: str, start: Word, end: Word, limit: int
    ) -> list[Stored]:
        log = self._layout.parts(table).log
        if not (rows := await self._router.call(command, log, start, end, "COUNT", limit) or ()):
            await self._check_exists(table)
        return [stored(entry_id, fields[-1]) for entry_id, fields in rows]

    async def _find(self, table: str, index: str, field: bytes | str) -> Stored | None:
        entry_id = await self._router.call("HGET", index, field)
        if entry_id is None:
            await self._check_exists(table)
            return None
        found = await self._range("XRANGE", table, entry_id, entry_id, 1)
        return found[0] if found else None

    async def _put_fields(self, table: str, key: str, fields: Mapping[str, bytes]) -> None:
        keys, words = [self._layout.parts(table).log, key], chain[Word](*fields.items())
        if await self._router.run("put_fields", keys, *words, bulk=True) == b"no_table":
            raise await self._why_missing(table)

    async def _get_fields(self, table: str, key: str, names: Sequence[str]) -> list[bytes | None]:
        values: list[bytes | None] = await self._router.call("HMGET", key, *names, bulk=True)
        if None in values:
            await self._check_exists(table)
        return values

    async def _check_exists(self, table: str) -> None:
        if not await self._router.call("EXISTS", self._layout.parts(table).log):
            raise await self._why_missing(table)

    async def _why_missing(self, table: str) -> NoTable:
        was_deleted = await self._router.call("EXISTS", self._layout.deleted(table))
        return NoTable(table) if was_deleted else NeverDeleted(table)
