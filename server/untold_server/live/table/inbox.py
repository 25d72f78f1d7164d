"""What a table's loop waits on: requests, messages from other nodes, and a timer."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Work(NamedTuple):
    do: Callable[[], Awaitable[Any]]
    result: asyncio.Future[Any]

    def succeed(self, value: object) -> None:
        if not self.result.done():
            self.result.set_result(value)

    def fail(self, error: Exception) -> None:
        if not self.result.done():
            self.result.set_exception(error)


class Inbox:
    """Commands alternate with other requests, so a thousand joins hold up no player.

    A connection waits for one answer before its next frame is read, which bounds both queues.
    """

    def __init__(self, clock_ms: Callable[[], int]) -> None:
        self._clock_ms = clock_ms
        self._commands: deque[Work] = deque()
        self._requests: deque[Work] = deque()
        self._request_is_next = False
        self._activity = asyncio.Event()
        self._alarm: tuple[int, asyncio.TimerHandle] | None = None

    def put(self, do: Callable[[], Awaitable[T]], *, command: bool) -> asyncio.Future[T]:
        work = Work(do, asyncio.get_running_loop().create_future())
        (self._commands if command else self._requests).append(work)
        self.wake()
        return work.result

    def take(self) -> Work | None:
        if self._requests and (self._request_is_next or not self._commands):
            self._request_is_next = False
            return self._requests.popleft()
        self._request_is_next = True
        return self._commands.popleft() if self._commands else None

    def wake(self) -> None:
        self._activity.set()

    def mark_seen(self) -> None:
        self._activity.clear()

    async def wait(self) -> None:
        """Returns at once if anything has happened since `mark_seen`."""
        await self._activity.wait()

    def set_alarm(self, at_ms: int | None) -> None:
        if self._alarm:
            if self._alarm[0] == at_ms:
                return
            self._alarm[1].cancel()
            self._alarm = None
        if at_ms is not None:
            wait_s = max(1, at_ms - self._clock_ms()) / 1000
            self._alarm = (at_ms, asyncio.get_running_loop().call_later(wait_s, self._ring))

    def _ring(self) -> None:
        self._alarm = None
        self.wake()
