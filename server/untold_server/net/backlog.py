"""What a client is owed and its transport has no room for."""

from collections import deque

from untold_protocol.limits import KIB

SLICE_BYTES = 64 * KIB
"""The most that goes to the transport at once, so that each slice taken shows a client reading."""
SLOW_READER_BACKLOGS = 16


class Backlog:
    """Tells a slow client from one that has stopped reading.

    One frame may be any size, as a large table's welcome is. Frames are held and never copied,
    so a crowd that is behind on the same frames shares them.
    """

    def __init__(self, limit_bytes: int) -> None:
        self._limit_bytes = limit_bytes
        self._parts: deque[memoryview] = deque()
        self._held_bytes = 0
        self._largest_bytes = 0
        self._ignored_bytes = 0
        """Added since the client last read, with no frame counted as more than a slice."""

    def __bool__(self) -> bool:
        return bool(self._parts)

    def add(self, data: bytes) -> None:
        self._parts.append(memoryview(data))
        self._held_bytes += len(data)
        self._largest_bytes = max(self._largest_bytes, len(data))
        self._ignored_bytes += min(len(data), SLICE_BYTES)

    def take(self) -> memoryview:
        part = self._parts.popleft()
        if len(part) > SLICE_BYTES:
            self._parts.appendleft(part[SLICE_BYTES:])
            part = part[:SLICE_BYTES]
        self._held_bytes -= len(part)
        self._ignored_bytes = 0
        return part

    @property
    def hopeless(self) -> bool:
        """The client has stopped reading, or reads so slowly that it only falls further behind."""
        most_bytes = 2 * self._largest_bytes + SLOW_READER_BACKLOGS * self._limit_bytes
        return self._ignored_bytes > self._limit_bytes or self._held_bytes > most_bytes
