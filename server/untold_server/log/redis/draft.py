"""A table on its way into Redis. Its keys expire, so a killed import cleans up after itself."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from untold_server.log.notices import new_mark
from untold_server.log.redis.connection import Word
from untold_server.log.redis.layout import Layout, command_field, stream_id
from untold_server.log.redis.router import Router
from untold_server.log.store import START, Head, NewEntry, TableExists, Unavailable

_LIFE_S = 3600
_LOG, _COMMANDS, _FEED, _BLOBS = 1, 2, 3, 4


class RedisDraft:
    def __init__(self, router: Router, layout: Layout, table: str) -> None:
        self.head = START
        self._router = router
        self._layout = layout
        self._table = table
        self._parts = layout.parts(table, draft=secrets.token_hex(8))
        self._sizes = [0] * len(self._parts)

    async def add(self, entries: Sequence[NewEntry]) -> None:
        additions: list[Word] = []
        for entry in entries:
            self.head = Head(self.head.position + 1, new_mark())
            entry_id = stream_id(self.head)
            additions += (_LOG, entry_id, entry.data)
            if entry.command:
                additions += (_COMMANDS, command_field(entry.command), entry_id)
            for feed_id in entry.feed_ids:
                additions += (_FEED, feed_id, entry_id)
        await self._send(*additions)

    async def put_blob(self, name: str, data: bytes) -> None:
        await self._send(_BLOBS, name, data)

    async def finish(self, secret: bytes) -> None:
        router, layout, table = self._router, self._layout, self._table
        keys = [layout.secret(table), *layout.parts(table), *self._parts]
        if router.is_cluster:
            # The list is in another slot. It is told first, so that it never lacks a table.
            await router.call("SADD", layout.tables, table)
        else:
            keys.append(layout.tables)
        head = stream_id(self.head)
        outcome = await router.run("finish_draft", keys, table, secret, head, *self._sizes)
        if outcome == b"exists":
            raise TableExists(table)
        if outcome == b"incomplete":
            raise Unavailable("Redis lost part of the table while it was being written.")

    async def discard(self) -> None:
        with suppress(Unavailable):
            await self._router.call("UNLINK", *self._parts, bulk=True)

    async def _send(self, *additions: Word) -> None:
        keys = list(self._parts)
        added = await self._router.run("add_to_draft", keys, _LIFE_S, *additions, bulk=True)
        self._sizes = [size + more for size, more in zip(self._sizes, added, strict=True)]
