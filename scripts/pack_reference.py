"""Rewrites the end of docs/packs.md: the recipes, and the reference from each game's pack types."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from untold_protocol.pack import Template
from untold_server.packs import starter_pack
from untold_server.packs.starter import offer_to
from untold_server.rules.epoch import words as epoch
from untold_server.rules.pack_file import pack_schema
from untold_server.rules.registry import REFEREES
from untold_server.rules.untold import words as untold

MANUAL = Path(__file__).parents[1] / "docs" / "packs.md"
MARK = "<!-- The rest is written by scripts/pack_reference.py -->\n"
Schema = dict[str, Any]
SAYS: dict[str, Callable[[Any, Any], str]] = {"epoch": epoch.says, "untold": untold.says}


def holds(schema: Schema) -> str:
    """What a key holds, in words."""
    match schema:
        case {"$ref": reference}:
            return f"*{reference.rpartition('/')[2]}*"
        case {"discriminator": _}:
            return "*effect*"
        case {"anyOf": members}:
            return " or ".join(holds(each) for each in members if each.get("type") != "null")
        case {"enum": choices}:
            return ", ".join(f"`{choice}`" for choice in choices)
        case {"refers": kind}:
            return f"id in `{kind}`"
        case {"dice": True}:
            return "dice"
        case {"type": "array"}:
            return f"list of {holds(schema['items'])}"
        case {"type": "object"}:
            keys = holds(schema["propertyNames"]) if "propertyNames" in schema else "id"
            return f"table from {keys} to {holds(schema['additionalProperties'])}"
        case {"minimum": least, "maximum": most}:
            return f"{least:,} to {most:,}"
    return {"string": "text", "boolean": "true or false"}.get(schema["type"], "number")


def table(record: Schema, skip: set[str]) -> Iterator[str]:
    fields = {key: field for key, field in record["properties"].items() if key not in skip}
    if fields:
        yield "\n| Key | Holds | Default | Means |\n|---|---|---|---|"
    for key, field in fields.items():
        default = "" if field.get("default") in (None, "", (), {}) else json.dumps(field["default"])
        default = "required" if key in record["required"] else default and f"`{default}`"
        means = ". ".join(filter(None, [field.get("title"), field.get("description")]))
        yield f"| `{key}` | {holds(field)} | {default} | {means} |"


def recipes(game_id: str) -> Iterator[str]:
    pack = starter_pack(game_id)
    yield f"\n### Recipes for {REFEREES[game_id].game.name}\n"
    yield "| Recipe | Starter entry | Does |\n|---|---|---|"
    for recipe in offer_to(pack).recipes:
        place = f"`{recipe.kind}.{recipe.id}`"
        yield f"| {recipe.title} | {place} | {SAYS[game_id](pack, recipe.entry)} |"


def reference(game_id: str, schema: Schema) -> Iterator[str]:
    records = dict(schema["$defs"])
    yield f"\n## Reference: `{game_id}`"
    yield from table(records.pop(schema["$ref"].rpartition("/")[2]), {"game", "name", "format"})
    effects = [record for record in records.values() if "type" in record["properties"]]
    for name, record in records.items():
        if record not in effects:
            yield f"\n### {name}\n\n{record.get('description', '')}".rstrip()
            common = set(Template.__struct_fields__) if "text" in record["properties"] else set()
            yield from table(record, common)
    shared = set.intersection(*(set(effect["properties"]) for effect in effects))
    yield f"\n### Effects in `{game_id}`\n\nEach names its kind in `type`."
    yield from table(effects[0], set(effects[0]["properties"]) - shared | {"type"})
    for effect in effects:
        yield f"\n#### `{effect['properties']['type']['enum'][0]}`\n\n{effect['description']}"
        yield from table(effect, shared)


def main() -> None:
    lines = [MANUAL.read_text(encoding="utf-8").partition(MARK)[0] + MARK.rstrip()]
    for game_id in REFEREES:
        lines += recipes(game_id)
    for game_id, referee in REFEREES.items():
        lines += reference(game_id, pack_schema(referee.game.pack))
    MANUAL.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
