"""Images and Universal VTT files, made on the spot, and the way to send and fetch them."""

import json
from base64 import b64encode
from io import BytesIO
from random import Random
from uuid import uuid4

from PIL import Image

from tests.support.files import in_chunks, transfer
from tests.support.server import fetch

SAND, RED = (200, 180, 140), (255, 0, 0)


def saved(image, kind="PNG", **settings):
    file = BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()


def opened(data):
    return Image.open(BytesIO(data))


def plain(width, height, colour=SAND):
    return Image.new("RGB", (width, height), colour)


def noise(width, height, seed=0):
    return Image.frombytes("RGB", (width, height), Random(seed).randbytes(3 * width * height))


def universal_vtt(picture, columns, rows, **changes):
    """A key given as None is left out."""
    file = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": columns, "y": rows},
            "pixels_per_grid": opened(picture).width / columns,
        },
        "line_of_sight": [[{"x": 1, "y": 1}, {"x": 2, "y": 1}]],
        "image": b64encode(picture).decode(),
    } | changes
    return json.dumps({key: value for key, value in file.items() if value is not None}).encode()


async def upload(server, table, key, data, kind="load_map", **fields):
    """Every frame of the answer."""
    key = table["keys"].get(key, key)
    request = {"type": kind, "table": table["table"], "key": key, "id": uuid4().hex}
    request |= {"size_bytes": len(data), "name": "Cellar"} | fields
    frames, _ = await transfer(server, request, in_chunks(data))
    return frames


async def fetch_tile(server, table, picture, name):
    return await fetch(f"{server.url}pictures/{table['table']}/{picture['id']}/{name}")


async def tiles_in(view, key, server, table):
    """The bytes of each tile that this view names."""
    picture = view["atlas"]["maps"][key]["picture"]
    answers = [await fetch_tile(server, table, picture, name) for name in picture["tiles"] if name]
    assert {answer.status for answer in answers} == {200}
    return [answer.body for answer in answers]
