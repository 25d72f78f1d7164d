"""The connections that share one view, and so share every frame."""

import asyncio
from collections import deque
from dataclasses import dataclass

from msgspec import json

from untold_protocol.feed import FeedItem
from untold_protocol.frames import Close, Done, Error
from untold_server.live.broadcast.changes import Changes
from untold_server.live.broadcast.patch import Patch
from untold_server.live.node.context import Sink
from untold_server.rules.table.entry import Entry
from untold_server.rules.table.layers import Layers
from untold_server.rules.table.state import Viewer
from untold_server.rules.table.telling import feed_for

SLICE_SENDS = 16
"""How many spectators are written to before the event loop may serve a player again."""


@dataclass(eq=False, slots=True)
class Member:
    """One connection at a table."""

    sink: Sink
    viewer: Viewer
    key: str
    lean: bool = False
    disconnected: bool = False

    def disconnect(self, code: Close, error: Error | None = None) -> None:
        self.disconnected = True
        if error:
            self.sink.send(json.encode(error))
        self.sink.close(code)


class Audience:
    def __init__(self, viewer: Viewer, lean: bool, view: Layers, recent: deque[FeedItem]) -> None:
        self.viewer = viewer
        self.lean = lean
        self.view = view
        """What the members have been sent."""
        self.recent = recent
        self.members: dict[Member, None] = {}
        self._untold: list[FeedItem] = []

    def hear(self, entry: Entry) -> None:
        self._untold += feed_for(entry, self.viewer)

    def show(self, view: Layers, changes: Changes) -> None:
        """Brings the members up to `view`, with what they have heard. No change, no frame."""
        patch, feed = self._advance(view, changes)
        if patch or feed:
            self.send(changes.update(patch, feed))

    def show_with_answer(self, view: Layers, changes: Changes, sender: Member, done: Done) -> None:
        """The same, but the member whose command it was gets the changes in `done`."""
        patch, feed = self._advance(view, changes)
        sender.sink.send(json.encode(Done(done.id, done.created, tuple(patch), tuple(feed))))
        if len(self.members) > 1 and (patch or feed):
            for member in self.members:
                if member is not sender:
                    member.sink.send(changes.update(patch, feed))

    def send(self, frame: bytes) -> None:
        for member in self.members:
            member.sink.send(frame)

    def _advance(self, view: Layers, changes: Changes) -> tuple[Patch, list[FeedItem]]:
        patch, feed = changes.between(self.view, view), self._untold
        self.view, self._untold = view, []
        self.recent += feed
        return patch, feed


class Spectators(Audience):
    """Spectators, who may be thousands. They are written to a slice at a time.

    While one frame is on its way round, later changes merge into the next, so a busy table
    never waits for its spectators and never queues more than a frame for them.
    """

    def __init__(self, viewer: Viewer, lean: bool, view: Layers, recent: deque[FeedItem]) -> None:
        super().__init__(viewer, lean, view, recent)
        self._slices: deque[tuple[bytes, list[Member]]] = deque()
        self._next_view: Layers | None = None

    def show(self, view: Layers, changes: Changes) -> None:
        if self._slices:
            self._next_view = view
        else:
            super().show(view, changes)

    def flush(self) -> None:
        """Makes `view` and `recent` current, as they must be before anyone joins."""
        if self._next_view is not None:
            view, self._next_view = self._next_view, None
            super().show(view, Changes())

    def send(self, frame: bytes) -> None:
        if not self._slices:
            if len(self.members) <= SLICE_SENDS:
                super().send(frame)
                return
            asyncio.get_running_loop().call_soon(self._send_slice)
        members = list(self.members)
        for start in range(0, len(members), SLICE_SENDS):
            self._slices.append((frame, members[start : start + SLICE_SENDS]))

    def _send_slice(self) -> None:
        frame, members = self._slices.popleft()
        for member in members:
            member.sink.send(frame)
        if self._slices:
            asyncio.get_running_loop().call_soon(self._send_slice)
        else:
            self.flush()
