"""One table's snapshots in the store. One that is missing, stale or damaged reads as None."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import anyio
from msgspec import msgpack

from untold_server.live.snapshots.packing import pack, unpack
from untold_server.live.snapshots.seal import BUILD, sealed, unsealed
from untold_server.live.snapshots.segments import Recorder, Segment, segment_number
from untold_server.log.store import START, Head, Store, StoreError
from untold_server.rules.table.state import AnyState

logger = logging.getLogger(__name__)

STATE_BYTES_A_SEGMENT = 128 * 1024
"""Larger states are kept for replay less often, so that they never outweigh the log."""


class Key(NamedTuple):
    name: str
    head: Head
    """Where its segment ends. A log that lost its tail ends that segment on another mark."""

    @property
    def purpose(self) -> str:
        return f"{BUILD} {self.name} {self.head.mark}"


LATEST = Key("latest", START)
"""All that it takes to open the table at the end of its last complete segment."""


def state_key(head: Head) -> Key:
    return Key(f"{head.position}/state", head)


def names_key(head: Head) -> Key:
    return Key(f"{head.position}/names", head)


def steps_key(head: Head, seat: str) -> Key:
    return Key(f"{head.position}/steps/{seat}", head)


def index_of(segment: Segment) -> dict[Key, bytes]:
    steps = {steps_key(segment.head, seat): each for seat, each in segment.steps.items()}
    records = {**steps, names_key(segment.head): segment.names}
    return {key: msgpack.encode(record) for key, record in records.items()}


async def read_latest(payload: bytes) -> tuple[Recorder, AnyState]:
    recorder, state = msgpack.decode(payload, type=tuple[bytes, bytes])
    return msgpack.decode(recorder, type=Recorder), await unpack(state)


class Snapshots:
    def __init__(self, store: Store, table: str) -> None:
        self._store = store
        self._table = table
        self.unsaved: list[tuple[Segment, bytes]] = []
        self._flushing = anyio.Lock()

    async def get(self, keys: Sequence[Key]) -> list[bytes | None]:
        kept = await self._store.get_snapshots(self._table, [key.name for key in keys])
        return [unsealed(key.purpose, data) for key, data in zip(keys, kept, strict=True)]

    async def latest(self) -> tuple[Recorder, AnyState] | None:
        (payload,) = await self.get([LATEST])
        return await read_latest(payload) if payload else None

    async def last_state_of(self, heads: Sequence[Head]) -> tuple[Head, AnyState] | None:
        for head in reversed(heads):
            (payload,) = await self.get([state_key(head)])
            if payload:
                return head, await unpack(payload)
        return None

    def save_later(self, segment: Segment, recorder: Recorder) -> None:
        """At the next `flush`, so that no command waits for it."""
        self.unsaved.append((segment, msgpack.encode(recorder)))

    async def flush(self) -> None:
        async with self._flushing:
            while self.unsaved:
                await self.save(*self.unsaved.pop(0))

    async def save(self, segment: Segment, recorder: bytes | None = None) -> None:
        """With the recorder as the segment left it, it becomes the latest."""
        await self.save_state(segment.head, segment.state, index_of(segment), recorder)

    async def save_state(
        self,
        head: Head,
        state: AnyState,
        index: Mapping[Key, bytes] | None = None,
        recorder: bytes | None = None,
    ) -> None:
        """Nothing depends on a snapshot, so this never raises."""
        payloads = dict(index or {})
        try:
            packed = await pack(state)
        except Exception:
            logger.exception("a snapshot could not be made", extra={"table": self._table})
        else:
            if segment_number(head.position) % (1 + len(packed) // STATE_BYTES_A_SEGMENT) == 0:
                payloads[state_key(head)] = packed
            if recorder:
                payloads[LATEST] = msgpack.encode((recorder, packed))
        await self._put(payloads)

    async def _put(self, payloads: Mapping[Key, bytes]) -> None:
        named = {key.name: sealed(key.purpose, payload) for key, payload in payloads.items()}
        with suppress(StoreError):
            await self._store.check_room(self._table, sum(map(len, named.values())))
            await self._store.put_snapshots(self._table, named)
