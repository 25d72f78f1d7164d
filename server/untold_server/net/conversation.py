"""A socket for play. It has a task only while it has frames to answer."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from untold_protocol.frames import Close
from untold_server.live.guest import Guest
from untold_server.live.hall import Hall
from untold_server.net.wire import Wire

Spawn = Callable[[Wire, Coroutine[Any, Any, None]], None]


class Conversation:
    def __init__(
        self, hall: Hall, wire: Wire, spawn: Spawn, on_end: Callable[[Wire], None]
    ) -> None:
        self._wire = wire
        self._guest = Guest(hall, wire)
        self._spawn = spawn
        self._on_end = on_end
        self._busy = False
        self._ending: Close | None = None
        self._door: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            hall.limits.join_timeout_s, self.close, Close.IDLE
        )
        wire.on_stir = self._stir
        self._stir()

    def close(self, code: Close) -> None:
        """Once the frame in hand is answered."""
        self._ending = code
        self._stir()

    def _stir(self) -> None:
        if not self._busy:
            self._busy = True
            self._spawn(self._wire, self._answer())

    async def _answer(self) -> None:
        wire, guest = self._wire, self._guest
        try:
            while not self._ending and (message := wire.take()):
                await guest.receive(message.data)
                if self._door and guest.joined:
                    self._stop_waiting()
            if self._ending:
                wire.close(self._ending)
        finally:
            if wire.gone:
                self._stop_waiting()
                self._on_end(wire)
                guest.leave()
            else:
                self._busy = False

    def _stop_waiting(self) -> None:
        """A join that began in time counts, however long its table took to load."""
        if self._door:
            self._door.cancel()
        self._door = None
        if self._ending is Close.IDLE:
            self._ending = None
