"""Walks loaded data beside a pack's types, tidying what is forgivable and noting what is not.

msgspec alone would stop at the first fault, and would pass over a misspelt key in silence.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import inspect

from untold_server.rules.pack_file import scalars
from untold_server.rules.pack_file.faults import (
    MAX_FAULTS,
    BadPack,
    Fault,
    inside,
    shorten,
    unknown,
)
from untold_server.rules.pack_file.names import loosely, pack_id
from untold_server.rules.pack_file.outline import MAX_DEPTH
from untold_server.rules.pack_file.scalars import Unfit, expected
from untold_server.rules.pack_file.shapes import title_of, unwrap
from untold_server.rules.pack_file.syntax import Pairs

_ID = inspect.StrType(min_length=1, max_length=128)
_NATIVE_SHAPES: dict[type, tuple[type[inspect.Type], ...]] = {
    bool: (inspect.BoolType,),
    int: (inspect.IntType, inspect.FloatType),
    float: (inspect.FloatType, inspect.IntType),
    list: (inspect.CollectionType, inspect.TupleType),
    dict: (inspect.StructType, inspect.DictType),
    Pairs: (inspect.StructType, inspect.DictType),
    str: (inspect.IntType, inspect.FloatType, inspect.StrType, inspect.LiteralType),
}


def pairs_of(value: object) -> list[tuple[str, Any]]:
    if isinstance(value, dict):
        return [(str(key), item) for key, item in value.items()]
    if isinstance(value, Pairs):
        return value
    raise expected("a table of keys", value)


def _joined(value: object) -> list[tuple[str, Any]]:
    """Pairs in which `[Actions.a]` and `[actions.b]` fill one table, unless they would clash."""
    pairs: list[tuple[str, Any]] = []
    tables: dict[str, tuple[Pairs, set[str]]] = {}
    for key, item in pairs_of(value):
        if not isinstance(item, dict | Pairs):
            pairs.append((key, item))
            continue
        values = {loosely(k) for k, v in pairs_of(item) if not isinstance(v, dict | Pairs)}
        if loosely(key) not in tables or tables[loosely(key)][1] & values:
            tables[loosely(key)] = Pairs(), set()
            pairs.append((key, tables[loosely(key)][0]))
        table, held = tables[loosely(key)]
        table.extend(pairs_of(item))
        held.update(values)
    return pairs


class Tidier:
    def __init__(self) -> None:
        self.faults: list[Fault] = []

    def tidy(self, value: object, shape: inspect.Type, place: str) -> Any:
        try:
            return self._read(value, shape, place)
        except Unfit as unfit:
            self._note(Fault(place, str(unfit)))
            return None

    def _note(self, fault: Fault) -> None:
        self.faults.append(fault)
        if len(self.faults) >= MAX_FAULTS:
            raise BadPack(self.faults)

    def _read(self, value: object, annotated: inspect.Type, place: str) -> Any:
        if place.count(".") > MAX_DEPTH // 2:
            raise Unfit("This is nested too deeply.")
        shape, marks = unwrap(annotated)
        match shape:
            case inspect.StructType():
                return self._record(value, [shape], place)
            case inspect.UnionType():
                return self._either(value, shape, place)
            case inspect.DictType():
                return self._table(value, shape, place)
            case inspect.CollectionType() | inspect.TupleType():
                return self._list(value, shape, place)
            case inspect.StrType():
                text = scalars.read_text(value, shape)
                return (pack_id(text) or text) if marks.keys() & {"refers", "refers_by"} else text
            case inspect.IntType() | inspect.FloatType():
                return scalars.read_number(value, shape)
            case inspect.BoolType():
                return scalars.read_flag(value)
            case inspect.LiteralType():
                return scalars.read_choice(value, shape.values)
            case inspect.EnumType():
                return scalars.read_choice(value, [member.value for member in shape.cls])
        raise TypeError(f"A pack cannot hold {shape}")

    def _either(self, value: object, union: inspect.UnionType, place: str) -> Any:
        if value is None and union.includes_none:
            return None
        members = [each for each in union.types if not isinstance(each, inspect.NoneType)]
        native = _NATIVE_SHAPES.get(type(value), ())
        members = [
            m for kind in native for m in members if isinstance(unwrap(m)[0], kind)
        ] or members
        shapes = [unwrap(member)[0] for member in members]
        if records := [shape for shape in shapes if isinstance(shape, inspect.StructType)]:
            return self._record(value, records, place)
        for member in members[:-1]:
            try:
                return self._read(value, member, place)
            except Unfit:
                continue
        return self._read(value, members[-1], place)

    def _record(self, value: object, shapes: list[inspect.StructType], place: str) -> Any:
        pairs = _joined(value)
        shape = _tagged(pairs, shapes)
        fields = {field.encode_name: field for field in shape.fields}
        keys = [*fields, shape.tag_field] if shape.tag_field else list(fields)
        record: dict[str, Any] = {shape.tag_field: shape.tag} if shape.tag_field else {}
        for key, item in self._known(pairs, keys, shape, place):
            if key in fields and (item is not None or _must_read_null(fields[key])):
                record[key] = self.tidy(item, fields[key].type, inside(place, key))
        for key, field in fields.items():
            if field.required and key not in record:
                self._note(Fault(inside(place, key), "This is missing."))
        return record

    def _known(
        self, pairs: list[tuple[str, Any]], keys: list[str], shape: inspect.StructType, place: str
    ) -> Iterator[tuple[str, Any]]:
        spellings = {loosely(key): key for key in keys}
        seen = set()
        for typed, item in pairs:
            key = spellings.get(loosely(typed))
            if key is None:
                labelled = [f.encode_name for f in shape.fields if _is_in_title(typed, f)]
                self._note(unknown(inside(place, typed), typed, keys, "key", labelled))
            elif key in seen:
                self._note(Fault(inside(place, key), f'Duplicate key "{key}".'))
            else:
                seen.add(key)
                yield key, item

    def _table(self, value: object, shape: inspect.DictType, place: str) -> Any:
        holds_entries = "." not in place
        table: dict[Any, Any] = {}
        for typed, item in _joined(value):
            if holds_entries and not pack_id(typed):
                self._note(Fault(inside(place, typed), "An id needs a letter or a digit."))
                continue
            name, key_shape = (pack_id(typed), _ID) if holds_entries else (typed, shape.key_type)
            key = self.tidy(name, key_shape, inside(place, name))
            if key in table:
                cause = f'Duplicate id "{shorten(str(key))}": it is already defined.'
                self._note(Fault(inside(place, typed), cause))
            elif key is not None:
                table[key] = self.tidy(item, shape.value_type, inside(place, str(key)))
        _check_length(len(table), shape.min_length, shape.max_length)
        return table

    def _list(
        self, value: object, shape: inspect.CollectionType | inspect.TupleType, place: str
    ) -> Any:
        if not isinstance(value, list | tuple) or isinstance(value, Pairs):
            raise expected("a list in [square brackets]", value)
        if isinstance(shape, inspect.TupleType):
            _check_length(len(value), len(shape.item_types), len(shape.item_types))
            shapes = shape.item_types
        else:
            _check_length(len(value), shape.min_length, shape.max_length)
            shapes = (shape.item_type,) * len(value)
        return [self.tidy(item, shapes[n], f"{place}[{n}]") for n, item in enumerate(value)]


def _is_in_title(typed: str, field: inspect.Field) -> bool:
    """People type the form's word, such as "creatures", where a file has `templates`."""
    return loosely(typed).removesuffix("s") in (
        loosely(word).removesuffix("s") for word in title_of(field).split()
    )


def _must_read_null(field: inspect.Field) -> bool:
    """A null stands for the default, unless the field can really be null."""
    shape, _ = unwrap(field.type)
    return isinstance(shape, inspect.UnionType) and shape.includes_none


def _tagged(pairs: list[tuple[str, Any]], shapes: list[inspect.StructType]) -> inspect.StructType:
    """The one of several kinds of record that these keys say they are."""
    tag_field = shapes[0].tag_field
    if tag_field is None:
        return shapes[0]
    by_tag: dict[object, inspect.StructType] = {shape.tag: shape for shape in shapes}
    for key, tag in pairs:
        if loosely(key) == loosely(tag_field):
            return by_tag[scalars.read_choice(tag, by_tag, tag_field)]
    if len(shapes) == 1:
        return shapes[0]
    for key, tag in pairs:
        if isinstance(tag, str) and tag in by_tag:
            raise Unfit(unknown("", key, [tag_field], "key").cause)
    raise Unfit(f'The key "{tag_field}" is missing. Choose from: {", ".join(map(str, by_tag))}.')


def _check_length(length: int, fewest: int | None, most: int | None) -> None:
    if fewest is not None and length < fewest:
        raise Unfit(f"Too few items: it needs at least {fewest}.")
    if most is not None and length > most:
        raise Unfit(f"Too many items: the limit is {most:,}.")
