"""What a column can hold, and the headings that say so. It all follows from the pack's types."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import inspect

from untold_protocol.pack import Pack
from untold_server.rules.pack_file.names import pack_id
from untold_server.rules.pack_file.shapes import (
    entry_shapes,
    is_written,
    marks_of,
    title_of,
    without_null,
)

Draft = dict[str, Any]
"""A row as an entry's keys, not yet checked."""


class Field(NamedTuple):
    label: str
    shape: inspect.Type


@dataclass(frozen=True)
class Shorthand:
    """How a game's players write one kind of entry in a sheet, beyond the pack's own keys."""

    headings: Mapping[str, str] = field(default_factory=dict)
    """The field that each stands for."""
    extras: Mapping[str, Field] = field(default_factory=dict)
    """The fields that only `expand` knows."""
    expand: Callable[[Draft], Iterable[tuple[str, str]]] = lambda _: ()
    """Rewrites a draft in the pack's keys. Gives each field that it had no use for, and why."""
    sources: Mapping[str, str] = field(default_factory=dict)
    """For a key that `expand` writes, the field to blame for a fault in it."""
    titles: tuple[str, ...] = ()
    """What else a worksheet of them may be called, in the plural."""


@dataclass(frozen=True)
class Layout:
    """The columns that one kind of entry can have."""

    kind: str
    label: str
    shape: inspect.StructType
    shorthand: Shorthand
    fields: dict[str, Field]
    """By path, such as `roll.attack`."""
    spellings: dict[str, tuple[int, str]]
    """For each heading, how loose a match it is, and its field."""

    def match(self, heading: str) -> tuple[int, str] | None:
        unit_aside = re.sub(r"\([^()]*\)", "", heading[:200])
        return self.spellings.get(spelt(heading)) or self.spellings.get(spelt(unit_aside))

    def understood(self, headings: list[str]) -> int:
        """How many fields these name. Without a name among them, they are no header."""
        named = {found[1] for heading in headings if (found := self.match(heading))}
        return len(named) if "name" in named else 0


CREATURE_TITLES = ("creatures", "characters", "monsters", "npcs", "enemies", "foes", "bestiary")
_HEADINGS = {"description": "text", "title": "name"}


def spelt(heading: str) -> str:
    return pack_id(heading[:200]).replace("-", "")


def layouts_of(pack: Pack, shorthands: Mapping[str, Shorthand]) -> dict[str, Layout]:
    """A pack's own entries can head columns too, as Brawn does among creatures."""
    return {
        kind: _layout(pack, kind, label, shape, shorthands.get(kind, Shorthand()))
        for kind, (label, shape) in entry_shapes(type(pack)).items()
    }


def _layout(
    pack: Pack, kind: str, label: str, shape: inspect.StructType, shorthand: Shorthand
) -> Layout:
    fields = {"id": Field("Id", inspect.StrType()), **shorthand.extras}
    inner_names: list[tuple[str, str]] = []
    for outer in filter(is_written, shape.fields):
        fields[outer.encode_name] = Field(title_of(outer), outer.type)
        for key, part in _parts_of(pack, outer.type):
            path = f"{outer.encode_name}.{key}"
            fields[path] = Field(f"{title_of(outer)}: {part.label}", part.shape)
            inner_names += {(spelt(key), path), (spelt(part.label), path)}
    uses = Counter(name for name, _ in inner_names)
    closest_first = (
        [(path, path) for path in fields],
        [(each.label, path) for path, each in fields.items()],
        [*shorthand.headings.items(), *_HEADINGS.items(), (kind.removesuffix("s"), "name")],
        [(path.removesuffix("_ft"), path) for path in fields],
        [(name, path) for name, path in inner_names if uses[name] == 1],
    )
    spellings: dict[str, tuple[int, str]] = {}
    for looseness, headings in enumerate(closest_first):
        for heading, path in headings:
            if path in fields:
                spellings.setdefault(spelt(heading), (looseness, path))
    spellings.pop("", None)
    return Layout(kind, label, shape, shorthand, fields, spellings)


def _parts_of(pack: Pack, annotated: inspect.Type) -> Iterator[tuple[str, Field]]:
    shape = without_null(annotated)
    if isinstance(shape, inspect.StructType):
        yield from ((part.encode_name, Field(title_of(part), part.type)) for part in shape.fields)
    elif isinstance(shape, inspect.DictType) and (kind := marks_of(shape.key_type).get("refers")):
        for key, entry in getattr(pack, kind).items():
            yield key, Field(entry.name, shape.value_type)
