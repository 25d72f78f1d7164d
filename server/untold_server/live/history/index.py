"""Where in the whole log one seat, or the public, was told anything."""

from array import array

import anyio
from msgspec import msgpack

from untold_protocol.base import Role
from untold_server.live.history.changes import Changes
from untold_server.live.history.checkpoints import Checkpoints
from untold_server.live.history.reader import Reader
from untold_server.live.snapshots.keeping import steps_key
from untold_server.live.snapshots.segments import PUBLIC_SEAT, Boundary, Steps, viewer_as
from untold_server.rules.table.state import Viewer

_SEGMENTS_AT_ONCE = 128
_decode = msgpack.Decoder(Steps).decode


class Index:
    """The `Steps` of every segment, end to end."""

    def __init__(self, seat: str | None) -> None:
        self.seat = seat
        self.positions = array("I")
        self.times_ms = array("q")
        self.evenings: list[int] = []
        self.first_play: dict[int, int] = {}
        self.boundaries: list[Boundary] = []
        self.undone: Changes[str, bool] = Changes()
        self._roles: Changes[None, Role] = Changes()
        self._reading = anyio.Lock()
        self._segments = 0
        self._last_role_at = 0

    def viewer(self, position: int) -> Viewer:
        return viewer_as(self.seat, self._roles.at(None, position) or "spectator")

    async def catch_up(self, checkpoints: Checkpoints, reader: Reader) -> None:
        recorder, seat = checkpoints.recorder, self.seat or PUBLIC_SEAT
        async with self._reading:
            first_own = recorder.steps[seat].first_segment
            while ends := recorder.ends[self._segments :][:_SEGMENTS_AT_ONCE]:
                keys = [
                    steps_key(end.head, seat if number >= first_own else PUBLIC_SEAT)
                    for number, end in enumerate(ends, start=self._segments + 1)
                ]
                for payload in await checkpoints.index_records(keys, reader):
                    self._extend(_decode(payload))
                self._segments += len(ends)
            self._extend(recorder.steps[seat])

    def _extend(self, steps: Steps) -> None:
        """The start of these may be here already, from when their segment was under way."""
        had = len(self.positions)
        had_position = self.positions[-1] if had else 0
        if new := steps.count - had:
            self.positions.frombytes(steps.positions[-new * self.positions.itemsize :])
            self.times_ms.frombytes(steps.times_ms[-new * self.times_ms.itemsize :])
        self.evenings += [step for step in steps.evenings if step > had]
        self.boundaries += [boundary for boundary in steps.boundaries if boundary.step > had]
        for evening, step in steps.first_play.items():
            self.first_play.setdefault(evening, step)
        for position, item, is_undone in steps.undone:
            if position > had_position:
                self.undone.note(item, position, is_undone)
        for position, role in steps.roles:
            if position > self._last_role_at:
                self._roles.note(None, position, role)
                self._last_role_at = position
