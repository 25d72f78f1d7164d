"""A pack as a file to download, and its type as a schema to draw forms from."""

import json
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin, get_type_hints

import msgspec
import tomli_w

from untold_protocol.pack import Pack


def write_pack(pack: Pack, language: Literal["toml", "json"]) -> str:
    """Defaults are left out, but for the heading that says what the file is."""
    heading = {"game": pack.game, "name": pack.name, "format": pack.format}
    plain = heading | msgspec.json.decode(msgspec.json.encode(pack))
    if language == "json":
        return json.dumps(plain, ensure_ascii=False, indent=2) + "\n"
    return tomli_w.dumps(plain, multiline_strings=True)


def pack_schema(pack_type: type[Pack]) -> dict[str, Any]:
    """msgspec sorts choices by their spelling. Here they are as the game lists them."""
    listed = {frozenset(choices): choices for choices in _literals_in(pack_type, set())}

    def reordered(part: dict[str, Any]) -> dict[str, Any]:
        choices = listed.get(frozenset(part.get("enum", ())))
        return part | {"enum": list(choices)} if choices else part

    schema = msgspec.json.encode(msgspec.json.schema(pack_type))
    return dict(json.loads(schema, object_hook=reordered))


def _literals_in(hint: object, seen: set[type]) -> Iterator[tuple[object, ...]]:
    if get_origin(hint) is Literal:
        yield get_args(hint)
    elif isinstance(hint, type) and issubclass(hint, msgspec.Struct) and hint not in seen:
        seen.add(hint)
        for field in get_type_hints(hint).values():
            yield from _literals_in(field, seen)
    else:
        for part in get_args(hint):
            yield from _literals_in(part, seen)
