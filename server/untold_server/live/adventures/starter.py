"""Each game's starter adventure, made into an ordinary adventure file when first asked for.

Its source is TOML in which a map is a plan of letters, so that no picture is kept in the package.
"""

import tomllib
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from typing import Any

from msgspec import convert, json

from untold_protocol.adventures import Adventure, AdventureMap, AdventurePicture
from untold_protocol.maps import Grid
from untold_protocol.walls import FloorPlan
from untold_server.live.adventures.file import Writer
from untold_server.live.pictures.blobs import portrait_blob, tile_blob
from untold_server.live.pictures.encoding import encoded
from untold_server.live.pictures.tiles import cut
from untold_server.packs import starter_pack
from untold_server.painting.backdrops import paint_backdrop
from untold_server.painting.drawing import Drawing
from untold_server.painting.ground import SQUARE_PX
from untold_server.painting.painter import paint
from untold_server.painting.walls import floor_plan
from untold_server.rules.table.refusal import not_found

_OF_THE_LAYOUT = ("map", "parts", "starts", "backdrop")
_OF_THE_CAST = ("template", "name", "hidden")


@cache
def starter_file(game: str) -> bytes:
    path = files("untold_server.packs") / "adventures" / f"{game}.toml"
    if not path.is_file():
        raise not_found("starter adventure")
    source = tomllib.loads(path.read_text(encoding="utf-8"))
    blobs: dict[str, bytes] = {}
    scenes = source["scenes"].items()
    fields = {
        "format": 1,
        "game": game,
        # With the starter pack, since an older table may lack some of its creatures.
        "content": json.decode(json.encode(starter_pack(game)))
        | {"name": source["name"], "scenes": {key: _entry(each) for key, each in scenes}},
        "maps": {key: _map(each, blobs) for key, each in source["maps"].items()},
        "scenes": {key: _layout(each, blobs) for key, each in scenes},
        "order": list(source["scenes"]),
    }
    writer = Writer()
    first = writer.begin(convert(source | fields, Adventure))
    return b"".join([first, *(writer.add(*blob) for blob in blobs.items()), writer.finish()])


def _entry(scene: dict[str, Any]) -> dict[str, Any]:
    cast = [{key: part[key] for key in _OF_THE_CAST if key in part} for part in scene["parts"]]
    return {key: scene[key] for key in scene if key not in _OF_THE_LAYOUT} | {"cast": cast}


def _layout(scene: dict[str, Any], blobs: dict[str, bytes]) -> dict[str, Any]:
    layout = {key: scene[key] for key in _OF_THE_LAYOUT if key in scene}
    if landscape := layout.get("backdrop"):
        layout["backdrop"] = picture = _id_of(landscape)
        blobs[portrait_blob(picture)] = encoded(paint_backdrop(landscape), "WEBP", quality=88)
    return layout


def _map(source: dict[str, Any], blobs: dict[str, bytes]) -> AdventureMap:
    drawing = Drawing(source["name"], tuple(source["plan"].splitlines()), source["gloom"])
    image, picture, walled = paint(drawing), _id_of(drawing.name), source.get("walled", False)
    blobs |= {tile_blob(picture, number): tile for number, tile in enumerate(cut(image))}
    return AdventureMap(
        name=drawing.name,
        columns=len(drawing.plan[0]),
        rows=len(drawing.plan),
        picture=AdventurePicture(picture, *image.size, Grid(SQUARE_PX, 0, 0)),
        plan=floor_plan(drawing) if walled else FloorPlan(),
        vision=walled,
    )


def _id_of(name: str) -> str:
    return blake2b(name.encode(), digest_size=16).hexdigest()
