"""The floor: `relay.py PORT [DATABASE]` passes each frame to its room, and knows no rule.

Given a database, it first stores the frame as Untold Table does: SQLite FULL, one writer thread,
one commit for all who wait. It frames a message once for all of a room's clients.
"""

import asyncio
import sqlite3
import sys
import threading
from collections import defaultdict
from contextlib import suppress
from queue import SimpleQueue

import uvloop
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

rooms: dict[str, list[ServerConnection]] = defaultdict(list)
waiting: SimpleQueue[tuple[str, bytes]] = SimpleQueue()


def tell(batch: list[tuple[str, bytes]]) -> None:
    for room, data in batch:
        frame = bytes((0x81, len(data))) + data
        for socket in rooms[room]:
            socket.transport.write(frame)


def write(path: str, loop: asyncio.AbstractEventLoop) -> None:
    db = sqlite3.connect(path)
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log (a, b)")
    while True:
        batch = [waiting.get()]
        while not waiting.empty():
            batch.append(waiting.get())
        with db:
            db.executemany("INSERT INTO log VALUES (?, ?)", batch)
        loop.call_soon_threadsafe(tell, batch)


async def main(port: str, database: str | None = None) -> None:
    async def attend(socket: ServerConnection) -> None:
        assert socket.request
        room = socket.request.path
        rooms[room].append(socket)
        with suppress(ConnectionClosed):
            while True:
                message = (room, bytes(await socket.recv(decode=False)))
                waiting.put(message) if database else tell([message])
        rooms[room].remove(socket)

    if database:
        loop = asyncio.get_running_loop()
        threading.Thread(target=write, args=(database, loop), daemon=True).start()
    async with serve(attend, "127.0.0.1", int(port), compression=None) as server:
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(main(*sys.argv[1:]))
