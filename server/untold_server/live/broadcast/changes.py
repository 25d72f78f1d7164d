"""What one entry changes for each audience. What they share is diffed and encoded once."""

from itertools import chain

from msgspec import json

from untold_protocol.feed import FeedItem
from untold_protocol.frames import Update
from untold_protocol.views import TableView
from untold_server.live.broadcast.options import diff_options
from untold_server.live.broadcast.patch import (
    Patch,
    diff_entries,
    diff_entry,
    diff_field,
    diff_fields,
)
from untold_server.rules.table.layers import Layers

CHARACTERS = "/characters"


class Changes:
    """Lives for one entry."""

    def __init__(self) -> None:
        self._bases: dict[tuple[int, int], _BaseChange] = {}
        self._frames: dict[int, tuple[Patch, list[FeedItem], bytes]] = {}

    def of_base(self, before: Layers, after: Layers) -> "_BaseChange":
        key = id(before.base), id(after.base)
        if (known := self._bases.get(key)) is None:
            known = self._bases[key] = _BaseChange(before.base, after.base)
        return known

    def between(self, before: Layers, after: Layers) -> Patch:
        """A seat whose overlay is untouched gets the public's very list."""
        base = self.of_base(before, after)
        if (
            base.characters.keys().isdisjoint(after.characters)
            and before.characters == after.characters
            and before.fields == after.fields
            and base.fields.keys().isdisjoint(after.fields)
        ):
            patch = base.patch
        else:
            patch = base.under_overlay(before, after)
        if before.offered == after.offered:
            return patch
        return patch + diff_options(before.offered, after.offered)

    def update(self, patch: Patch, feed: list[FeedItem]) -> bytes:
        known = self._frames.get(id(patch))
        if known is None or known[1] != feed:
            known = self._frames[id(patch)] = (
                patch,
                feed,
                json.encode(Update(tuple(patch), tuple(feed))),
            )
        return known[2]


class _BaseChange:
    """The patch between two base views, in the parts that an overlay can cover."""

    __slots__ = ("_views", "characters", "fields", "patch")

    def __init__(self, before: TableView, after: TableView) -> None:
        self._views = before, after  # so that their addresses stay theirs
        self.characters = diff_entries(CHARACTERS, before.characters, after.characters)
        self.fields = diff_fields(before, after, but="characters")
        self.patch: Patch = [*chain(*self.characters.values(), *self.fields.values())]

    def under_overlay(self, before: Layers, after: Layers) -> Patch:
        characters, fields = dict(self.characters), dict(self.fields)
        for who in {**before.characters, **after.characters}:
            old = before.characters.get(who) or before.base.characters.get(who)
            new = after.characters.get(who) or after.base.characters.get(who)
            characters.pop(who, None)
            if old is not new:
                characters[who] = diff_entry(CHARACTERS, who, old, new)
        for name in {**before.fields, **after.fields}:
            fields.pop(name, None)
            if (old := before.field(name)) is not (new := after.field(name)):
                fields[name] = diff_field(type(after.base), name, old, new)
        return [*chain(*characters.values(), *fields.values())]
