"""What the reader and the reference check need to know of a pack's types."""

from functools import cache
from typing import Any

from msgspec import Struct, inspect


@cache
def shape_of(record: type[Struct]) -> inspect.StructType:
    shape = inspect.type_info(record)
    assert isinstance(shape, inspect.StructType)
    return shape


def unwrap(shape: inspect.Type) -> tuple[inspect.Type, dict[str, Any]]:
    """A type without its annotations, and the marks among them, such as `refers`."""
    if isinstance(shape, inspect.Metadata):
        return shape.type, shape.extra_json_schema or {}
    return shape, {}
