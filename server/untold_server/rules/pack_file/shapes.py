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


def marks_of(shape: inspect.Type) -> dict[str, Any]:
    return unwrap(shape)[1]


def without_null(annotated: inspect.Type) -> inspect.Type:
    """What a field holds when it holds something."""
    return unwrap(_present(annotated))[0]


def is_free_text(annotated: inspect.Type) -> bool:
    shape, marks = unwrap(_present(annotated))
    return isinstance(shape, inspect.StrType) and not marks.keys() & {"refers", "dice"}


def is_written(field: inspect.Field) -> bool:
    """Whether people fill it in, rather than the server."""
    return not marks_of(field.type).get("readOnly")


def title_of(field: inspect.Field) -> str:
    return str(marks_of(field.type).get("title", field.encode_name))


def entry_shapes(pack: type[Struct]) -> dict[str, tuple[str, inspect.StructType]]:
    """Each kind of entry in a pack, with its title and its shape."""
    kinds = {}
    for field in shape_of(pack).fields:
        table = without_null(field.type)
        if isinstance(table, inspect.DictType):
            entry = without_null(table.value_type)
            assert isinstance(entry, inspect.StructType)
            kinds[field.name] = title_of(field), entry
    return kinds


def _present(annotated: inspect.Type) -> inspect.Type:
    shape, _ = unwrap(annotated)
    if isinstance(shape, inspect.UnionType):
        members = [each for each in shape.types if not isinstance(each, inspect.NoneType)]
        if len(members) == 1:
            return members[0]
    return annotated
