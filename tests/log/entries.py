"""Small words for the store tests."""

import asyncio
from contextlib import contextmanager

from untold_server.log.store import CommandKey, NewEntry

SECRET = b"\x00a secret\xff"
OPENING = NewEntry(b"opening")


def said(text, seat="wren"):
    return NewEntry(text.encode(), CommandKey(seat, text), [f"item-{text}"])


async def table_with(store, *texts, table="den"):
    head = await store.create(table, SECRET, OPENING)
    for text in texts:
        head = await store.append(table, head, said(text))
    return head


def words(entries):
    return [entry.data.decode() for entry in entries]


@contextmanager
def hearing(store):
    """Yields a function that waits for a notice of one kind."""
    heard = asyncio.Queue()

    async def next_of(kind):
        async with asyncio.timeout(60):
            while not isinstance(notice := await heard.get(), kind):
                pass
        return notice

    with store.listening(heard.put_nowait):
        yield next_of
