"""Checks what types cannot: that each id names an entry, and that each dice text can be rolled."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from msgspec import Struct, inspect

from untold_server.rules.dice import BadDice, Expression, parse, parse_typed
from untold_server.rules.pack_file.faults import MAX_FAULTS, Fault, inside, shorten, unknown
from untold_server.rules.pack_file.shapes import shape_of, unwrap

_Marked = tuple[str, str, dict[str, Any]]
"""A place, the text there, and the marks on its type."""


def check_references(pack: Struct) -> list[Fault]:
    """Give it a whole pack: merge a partial one into its table's pack first."""
    return list(islice(_faults(pack), MAX_FAULTS))


def check_labels(added: Struct) -> list[Fault]:
    """Dice that are being added are held to the rules for a typed roll. Stored ones are not."""
    marked = _marked_text(added, shape_of(type(added)), "")
    dice = ((place, text) for place, text, marks in marked if marks.get("dice"))
    return list(islice((f for each in dice for f in _dice_faults(*each, parse_typed)), MAX_FAULTS))


def references_in(entry: Struct) -> Iterator[tuple[str, str]]:
    """The kind and id of each entry that this one names."""
    for _, text, marks in _marked_text(entry, shape_of(type(entry)), ""):
        if "refers" in marks:
            yield marks["refers"], text


def _faults(pack: Struct) -> Iterator[Fault]:
    for place, text, marks in _marked_text(pack, shape_of(type(pack)), ""):
        if "refers" in marks and text not in (entries := getattr(pack, marks["refers"])):
            yield unknown(place, text, entries, marks["refers"].removesuffix("s"))
        if marks.get("dice"):
            yield from _dice_faults(place, text, parse)


def _dice_faults(place: str, text: str, read: Callable[[str], Expression]) -> Iterator[Fault]:
    try:
        read(text)
    except BadDice as bad:
        where = f'"{shorten(text)}", character {bad.at + 1}'
        yield Fault(place, f"Bad dice ({where}). {bad.message}")


def _marked_text(value: object, annotated: inspect.Type, place: str) -> Iterator[_Marked]:
    shape, marks = unwrap(annotated)
    if isinstance(value, Struct):
        for field in shape_of(type(value)).fields:
            item = getattr(value, field.name)
            may_be_blank = field.default == "" or field.default_factory is str
            if item or (item == "" and not may_be_blank):
                at = inside(place, field.encode_name)
                if by := unwrap(field.type)[1].get("refers_by"):
                    yield at, item, {"refers": getattr(value, by)}
                else:
                    yield from _marked_text(item, field.type, at)
    elif isinstance(value, str) and marks:
        yield place, value, marks
    elif isinstance(shape, inspect.UnionType):
        for member in shape.types:
            yield from _marked_text(value, member, place)
    elif isinstance(value, dict) and isinstance(shape, inspect.DictType):
        for key, item in value.items():
            yield from _marked_text(key, shape.key_type, inside(place, str(key)))
            yield from _marked_text(item, shape.value_type, inside(place, str(key)))
    elif isinstance(value, tuple) and isinstance(shape, inspect.TupleType):
        for index, item in enumerate(value):
            yield from _marked_text(item, shape.item_types[index], f"{place}[{index}]")
    elif isinstance(value, tuple | list | frozenset) and isinstance(shape, inspect.CollectionType):
        for index, item in enumerate(value):
            yield from _marked_text(item, shape.item_type, f"{place}[{index}]")
