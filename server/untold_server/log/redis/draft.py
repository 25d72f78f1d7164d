"""A table on its way into Redis. Its keys expire, so a killed import cleans up after itself."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from redis.asyncio import Redis
from redis.asyncio.client import Pipeline

from untold_server.log.notices import new_mark
from untold_server.log.redis.connection import or_unavailable, script
from untold_server.log.redis.layout import Layout, command_field, stream_id
from untold_server.log.store import START, Head, NewEntry, TableExists, Unavailable

_LIFE_S = 3600


class RedisDraft:
    def __init__(self, client: Redis, layout: Layout, table: str) -> None:
        self.head = START
        self._client = client
        self._layout = layout
        self._table = table
        self._parts = layout.parts(table, draft=secrets.token_hex(8))
        self._command_count = 0
        self._feed_count = 0
        self._blob_names: set[str] = set()

    async def add(self, entries: Sequence[NewEntry]) -> None:
        batch = self._client.pipeline()
        commands: dict[bytes, str] = {}
        feed: dict[str, str] = {}
        for entry in entries:
            self.head = Head(self.head.position + 1, new_mark())
            entry_id = stream_id(self.head)
            batch.xadd(self._parts.log, {"data": entry.data}, id=entry_id)
            if entry.command:
                commands.setdefault(command_field(entry.command), entry_id)
            for feed_id in entry.feed_ids:
                feed.setdefault(feed_id, entry_id)
        for field, entry_id in commands.items():
            batch.hsetnx(self._parts.commands, field, entry_id)
        for feed_id, entry_id in feed.items():
            batch.hsetnx(self._parts.feed, feed_id, entry_id)
        added = (await self._send(batch))[len(entries) :]
        self._command_count += sum(added[: len(commands)])
        self._feed_count += sum(added[len(commands) :])

    async def put_blob(self, name: str, data: bytes) -> None:
        batch = self._client.pipeline()
        batch.hset(self._parts.blobs, name, data)
        await self._send(batch)
        self._blob_names.add(name)

    async def finish(self, secret: bytes) -> None:
        layout, table = self._layout, self._table
        sizes = self.head.position, self._command_count, self._feed_count, len(self._blob_names)
        with or_unavailable():
            outcome = await script(self._client, "finish_draft")(
                [layout.tables, layout.secret(table), *layout.parts(table), *self._parts],
                [table, secret, stream_id(self.head), *sizes],
            )
        if outcome == b"exists":
            raise TableExists(table)
        if outcome == b"incomplete":
            raise Unavailable("Redis lost part of the table while it was being written.")

    async def discard(self) -> None:
        with suppress(Unavailable), or_unavailable():
            await self._client.unlink(*self._parts)

    async def _send(self, batch: Pipeline) -> list[int]:
        for key in self._parts:
            batch.expire(key, _LIFE_S)
        with or_unavailable():
            replies: list[int] = await batch.execute()
        return replies[: -len(self._parts)]
