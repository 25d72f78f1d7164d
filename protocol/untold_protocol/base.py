"""The base classes and small types that every message is built from."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """An immutable JSON object. A field that holds its default is left out.

    It cannot be part of a cycle, so the garbage collector is spared from following it.
    """


class Tagged(Record, frozen=True, tag_field="type"):
    """A record that names its kind in `type`. Write each tag out: logs outlive class names."""


Role = Literal["gm", "player", "spectator"]
Side = Literal["party", "ally", "foe"]
Square = tuple[int, int]
"""A column and a row, from 0."""

# Limits belong on commands. An event that broke one could be stored and never read again.
Id = Annotated[str, Meta(min_length=1, max_length=128)]
Name = Annotated[str, Meta(min_length=1, max_length=80)]
Text = Annotated[str, Meta(max_length=4000)]
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Modifier = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Faces = Annotated[tuple[Modifier, ...], Meta(max_length=1000)]
Spot = tuple[Modifier, Modifier]
"""A square as a command names it, which may be off the map."""
