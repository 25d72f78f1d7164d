"""The connections that share one view, and so share every frame."""

import asyncio
from collections import deque
from dataclasses import dataclass

from msgspec import json

from untold_protocol.feed import FeedItem
from untold_protocol.frames import Close, Done, Error, Update
from untold_protocol.views import TableView
from untold_server.live.broadcast.patch import diff
from untold_server.live.node.context import Sink
from untold_server.rules.table.entry import Entry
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
    disconnected: bool = False

    def disconnect(self, code: Close, error: Error | None = None) -> None:
        self.disconnected = True
        if error:
            self.sink.send(json.encode(error))
        self.sink.close(code)


class Audience:
    def __init__(self, viewer: Viewer, view: TableView, recent: deque[FeedItem]) -> None:
        self.viewer = viewer
        self.view = view
        """What the members have been sent."""
        self.recent = recent
        self.members: dict[Member, None] = {}
        self._untold: list[FeedItem] = []

    def hear(self, entry: Entry) -> None:
        self._untold += feed_for(entry, self.viewer)

    def show(self, view: TableView) -> None:
        """Brings the members up to `view`, with what they have heard. No change, no frame."""
        update = self._advance(view)
        if update.patch or update.feed:
            self.send(json.encode(update))

    def show_with_answer(self, view: TableView, sender: Member, done: Done) -> None:
        """The same, but the member whose command it was gets the changes in `done`."""
        update = self._advance(view)
        sender.sink.send(json.encode(Done(done.id, done.created, update.patch, update.feed)))
        others = [member for member in self.members if member is not sender]
        if others and (update.patch or update.feed):
            frame = json.encode(update)
            for member in others:
                member.sink.send(frame)

    def send(self, frame: bytes) -> None:
        for member in self.members:
            member.sink.send(frame)

    def _advance(self, view: TableView) -> Update:
        update = Update(diff(self.view, view), tuple(self._untold))
        self.view = view
        self.recent += self._untold
        self._untold.clear()
        return update


class Spectators(Audience):
    """Spectators, who may be thousands. They are written to a slice at a time.

    While one frame is on its way round, later changes merge into the next, so a busy table
    never waits for its spectators and never queues more than a frame for them.
    """

    def __init__(self, viewer: Viewer, view: TableView, recent: deque[FeedItem]) -> None:
        super().__init__(viewer, view, recent)
        self._slices: deque[tuple[bytes, list[Member]]] = deque()
        self._next_view: TableView | None = None

    def show(self, view: TableView) -> None:
        self._next_view = view
        if not self._slices:
            self.flush()

    def flush(self) -> None:
        """Makes `view` and `recent` current, as they must be before anyone joins."""
        if self._next_view is not None:
            view, self._next_view = self._next_view, None
            super().show(view)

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
