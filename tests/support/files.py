"""The `/files` socket, as the pages use it."""

from msgspec import json
from websockets.asyncio.client import connect

from untold_protocol.client import socket_url
from untold_protocol.files import CHUNK_BYTES


def files_socket(server):
    return connect(socket_url(server.url, "files"), proxy=None, max_queue=None)


def in_chunks(data):
    return [data[at : at + CHUNK_BYTES] for at in range(0, len(data), CHUNK_BYTES)]


async def transfer(server, request, chunks=()):
    """Sends the chunks once the server is ready. Gives its frames, and any file that it sent."""
    frames, file = [], b""
    async with files_socket(server) as socket:
        await socket.send(json.encode(request), text=True)
        async for data in socket:
            if isinstance(data, bytes):
                file += data
                continue
            frames.append(json.decode(data))
            if frames[-1]["type"] == "ready":
                for chunk in chunks:
                    await socket.send(chunk)
    return frames, file
