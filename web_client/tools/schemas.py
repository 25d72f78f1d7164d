"""Prints, for each module of the protocol, a JSON Schema of the types that it defines."""

import importlib
import json
import pkgutil
from collections.abc import Iterator
from types import ModuleType
from typing import Any, get_origin

import msgspec

import untold_protocol


def wire_types(module: ModuleType) -> Iterator[tuple[str, Any]]:
    """The module's own Structs, and the unions and literals that it names."""
    for name, value in vars(module).items():
        if isinstance(value, type) and issubclass(value, msgspec.Struct):
            if value.__module__ == module.__name__:
                yield name, value
        elif name[0].isupper() and get_origin(value) and has_schema(value):
            yield name, value


def has_schema(alias: Any) -> bool:
    try:
        msgspec.json.schema(alias)
    except TypeError:
        return False
    return True


def schema_of(module: ModuleType) -> dict[str, Any]:
    types = dict(wire_types(module))
    schemas, definitions = msgspec.json.schema_components(types.values())
    return {"exports": dict(zip(types, schemas, strict=True)), "definitions": definitions}


if __name__ == "__main__":
    found = pkgutil.walk_packages(untold_protocol.__path__, "untold_protocol.")
    print(json.dumps({each.name: schema_of(importlib.import_module(each.name)) for each in found}))
