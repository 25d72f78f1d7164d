"""A pack as a file to download, and its type as a schema to draw forms from."""

import json
from typing import Any, Literal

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
    return msgspec.json.schema(pack_type)
