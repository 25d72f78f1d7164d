"""Reading an entry as what it was when written, whatever today's limits are.

msgspec holds a value to the limits on its type, and passes over a field that it does not know.
A log needs the opposite on both counts, so an entry that meets either is read field by field.
"""

from functools import cached_property
from typing import Any

from msgspec import DecodeError, inspect, json

from untold_server.rules.table.entry import CorruptLog, Entry, TooNew, check_format, outline

_WRITTEN_AS: dict[type[inspect.Type], tuple[type, ...]] = {
    inspect.NoneType: (type(None),),
    inspect.BoolType: (bool,),
    inspect.IntType: (int,),
    inspect.FloatType: (float, int),
    inspect.StrType: (str,),
    inspect.LiteralType: (str, int),
    inspect.StructType: (dict,),
    inspect.DictType: (dict,),
    inspect.TupleType: (list,),
    inspect.VarTupleType: (list,),
    inspect.FrozenSetType: (list,),
}


class EntryDecoder:
    """Raises `TooNew` for a format, tag, field or choice that it lacks, and else `CorruptLog`."""

    def __init__(self, entry_type: Any) -> None:
        self._type = entry_type
        self._decoder = json.Decoder(entry_type)

    def decode(self, data: bytes) -> Entry:
        try:
            entry: Entry = self._decoder.decode(data)
        except (DecodeError, UnicodeError, RecursionError):
            return self.decode_by_field(data)
        check_format(entry.format)
        # If it is written back as it came, no field was passed over.
        return entry if json.encode(entry) == data else self.decode_by_field(data)

    def decode_by_field(self, data: bytes) -> Entry:
        outline(data)
        try:
            entry: Entry = _read(json.decode(data), self._shape)
        except (DecodeError, ValueError, OverflowError, RecursionError) as fault:
            raise CorruptLog(f"It cannot be read: {fault}.") from None
        return entry

    @cached_property
    def _shape(self) -> inspect.Type:
        return inspect.type_info(self._type)


def _read(value: Any, shape: inspect.Type) -> Any:
    match shape := _member_for(value, shape):
        case inspect.StructType():
            return _record(value, shape)
        case inspect.DictType(key_type=keys, value_type=values):
            return {_read(k, keys): _read(v, values) for k, v in value.items()}
        case inspect.VarTupleType():
            return tuple([_read(item, shape.item_type) for item in value])
        case inspect.FrozenSetType():
            return frozenset([_read(item, shape.item_type) for item in value])
        case inspect.TupleType():
            return tuple([_read(*pair) for pair in zip(value, shape.item_types, strict=True)])
        case inspect.LiteralType():
            if value not in shape.values:
                raise TooNew(f"it does not know the value {value!r:.80}")
            # msgspec leaves a default out only if it is the very same object.
            return shape.values[shape.values.index(value)]
        case inspect.FloatType():
            return float(value)
    return value


def _members(shape: inspect.Type) -> list[inspect.Type]:
    if isinstance(shape, inspect.Metadata):
        return _members(shape.type)
    if isinstance(shape, inspect.UnionType):
        return [member for each in shape.types for member in _members(each)]
    return [shape]


def _member_for(value: Any, shape: inspect.Type) -> inspect.Type:
    tag = None
    for member in _members(shape):
        if isinstance(member, inspect.AnyType):
            return member
        if type(value) in _WRITTEN_AS[type(member)]:
            if not isinstance(member, inspect.StructType) or member.tag_field is None:
                return member
            if (tag := value.get(member.tag_field)) == member.tag:
                return member
    if isinstance(tag, str):
        raise TooNew(f"it does not know the type {tag!r:.80}")
    raise ValueError(f"{value!r:.80} is out of place")


def _record(value: dict[str, Any], shape: inspect.StructType) -> Any:
    fields = {field.encode_name: field for field in shape.fields}
    if unknown := value.keys() - fields.keys() - {shape.tag_field}:
        raise TooNew(f"it does not know the field {min(unknown)!r:.80}")
    given = {}
    for name, field in fields.items():
        if name in value:
            given[field.name] = _read(value[name], field.type)
        elif field.required:
            raise ValueError(f"the field {name!r} is missing")
    return shape.cls(**given)
