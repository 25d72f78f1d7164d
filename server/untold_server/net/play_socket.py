"""A socket for play. It has a task only while it has frames to answer."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from untold_protocol.frames import Close
from untold_server.live.node.tables import TableManager
from untold_server.live.session.session import Session
from untold_server.net.connection import Connection

Spawn = Callable[[Connection, Coroutine[Any, Any, None]], None]


class PlaySocket:
    def __init__(
        self,
        manager: TableManager,
        connection: Connection,
        spawn: Spawn,
        on_end: Callable[[Connection], None],
    ) -> None:
        self._connection = connection
        self._session = Session(manager, connection)
        self._spawn = spawn
        self._on_end = on_end
        self._busy = False
        self._ending: Close | None = None
        self._join_deadline: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            manager.limits.join_timeout_s, self.close, Close.IDLE
        )
        connection.on_activity = self._wake
        self._wake()

    def close(self, code: Close) -> None:
        """Once the frame in hand is answered."""
        self._ending = code
        self._wake()

    def _wake(self) -> None:
        if not self._busy:
            self._busy = True
            self._spawn(self._connection, self._answer())

    async def _answer(self) -> None:
        connection, session = self._connection, self._session
        try:
            while not self._ending and (message := connection.take()):
                await session.receive(message.data)
                if self._join_deadline and session.joined:
                    self._stop_waiting()
            if self._ending:
                connection.close(self._ending)
        finally:
            if connection.gone:
                self._stop_waiting()
                self._on_end(connection)
                session.leave()
            else:
                self._busy = False

    def _stop_waiting(self) -> None:
        """A join that began in time counts, however long its table took to load."""
        if self._join_deadline:
            self._join_deadline.cancel()
        self._join_deadline = None
        if self._ending is Close.IDLE:
            self._ending = None
