"""Where in the log one seat, or the public, was told anything."""

import sys
from array import array
from typing import NamedTuple

import anyio

from untold_protocol.feed import FeedItem
from untold_server.live.history.checkpoints import Changes, Checkpoints
from untold_server.live.history.reader import Reader
from untold_server.rules.table.telling import feed_for

EVENING_GAP_MS = 6 * 60 * 60 * 1000


class Boundary(NamedTuple):
    """An encounter or a Round begins, or an encounter ends."""

    step: int
    item: str
    kind: str
    title: str


class Index:
    """It is made from the viewer's feed alone, so no secret moves a step or an evening."""

    def __init__(self, seat: str | None) -> None:
        self.seat = seat
        self.positions = array("I")
        """Of each step."""
        self.evenings: list[int] = []
        """The first step of each."""
        self.first_play: dict[int, int] = {}
        """By evening, the first step that was play."""
        self.times_ms = array("q")
        """Of each step."""
        self.boundaries: list[Boundary] = []
        self.undone: Changes[str, bool] = Changes()
        self._reading = anyio.Lock()
        self._read_to = 0

    async def reach(self, position: int, checkpoints: Checkpoints, reader: Reader) -> None:
        if position <= self._read_to:
            return
        async with self._reading:
            async for at, entry in reader.entries(range(self._read_to + 1, position + 1)):
                told = feed_for(entry, checkpoints.viewer(self.seat, at))
                if told or at in checkpoints.fog_changes:
                    self._add_step(at, entry.at_ms, told)
                self._read_to = at

    def _add_step(self, position: int, at_ms: int, told: list[FeedItem]) -> None:
        step = len(self.positions) + 1
        if step == 1 or at_ms - self.times_ms[-1] >= EVENING_GAP_MS:
            self.evenings.append(step)
        self.positions.append(position)
        self.times_ms.append(at_ms)
        for item in told:
            if item.kind in ("play", "turn"):
                self.first_play.setdefault(len(self.evenings), step)
            if item.mark and item.mark.kind != "phase":
                title = sys.intern(item.mark.title)
                self.boundaries.append(Boundary(step, item.id, item.mark.kind, title))
            for taken_back in item.undoes:
                self.undone.note(taken_back, position, True)
            for restored in item.redoes:
                self.undone.note(restored, position, False)
