"""Accepting connections, whatever goes wrong with any one of them.

The event loops' own servers will not do. On Windows one client that resets while it is being
accepted closes the listener for good (python/cpython#93821), and uvloop drops clients in
silence once the process is out of files.
"""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable

import anyio

logger = logging.getLogger(__name__)

WAITING_CONNECTIONS = 1024
RETRY_S = 0.1


async def accept_connections(
    listener: socket.socket, protocol: Callable[[], asyncio.Protocol]
) -> None:
    loop, out_of_files = asyncio.get_running_loop(), False

    async def attach(client: socket.socket) -> None:
        try:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await loop.connect_accepted_socket(protocol, client)
        except OSError:
            client.close()

    listener.setblocking(False)
    listener.listen(WAITING_CONNECTIONS)
    async with anyio.create_task_group() as tasks:
        while True:
            try:
                client, _ = await loop.sock_accept(listener)
            except OSError as error:
                if error.errno in (errno.EMFILE, errno.ENFILE) and not out_of_files:
                    out_of_files = True
                    logger.error("out of open files, so new clients wait; raise ulimit -n")
                await anyio.sleep(RETRY_S)
            else:
                tasks.start_soon(attach, client)
