"""What one entry changes for each audience. What they share is diffed and encoded once."""

from msgspec import json

from untold_protocol.feed import FeedItem
from untold_protocol.frames import Operation, Update
from untold_protocol.views import TableView
from untold_server.live.broadcast.patch import Patch, diff_entry, diff_field, diff_fields
from untold_server.rules.table.layers import Layers

CHARACTERS = "/characters"


class Changes:
    """Lives for one entry."""

    def __init__(self) -> None:
        self._bases: dict[tuple[int, int], _BaseChange] = {}
        self._frames: dict[int, tuple[Patch, list[FeedItem], bytes]] = {}

    def of_base(self, before: Layers, after: Layers) -> "_BaseChange":
        key = id(before.base), id(after.base)
        if key not in self._bases:
            self._bases[key] = _BaseChange(before.base, after.base)
        return self._bases[key]

    def between(self, before: Layers, after: Layers) -> Patch:
        """A seat whose overlay is untouched gets the public's very list."""
        base = self.of_base(before, after)
        own: Patch = []
        covered: list[Patch] = []
        for name in {**before.fields, **after.fields}:
            if name in base.fields:
                covered.append(base.fields[name])
            if (old := before.field(name)) is not (new := after.field(name)):
                own += diff_field(type(after.base), name, old, new)
        for who in {**before.characters, **after.characters}:
            if who in base.characters:
                covered.append(base.characters[who])
            if (old := before.character(who)) is not (new := after.character(who)):
                own += diff_entry(CHARACTERS, who, old, new)
        if not covered:
            return base.patch + own if own else base.patch
        hidden = set(map(id, covered))
        return [step for part in base.parts if id(part) not in hidden for step in part] + own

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

    __slots__ = ("_views", "characters", "fields", "parts", "patch")

    def __init__(self, before: TableView, after: TableView) -> None:
        self._views = before, after  # so that their addresses stay theirs
        self.fields = diff_fields(before, after, but="characters")
        self.characters: dict[str, Patch] = {}
        olds, news = before.characters, after.characters
        if olds is not news:
            for who in {**olds, **news}:
                if (old := olds.get(who)) is not (new := news.get(who)):
                    self.characters[who] = diff_entry(CHARACTERS, who, old, new)
        self.parts = [*self.characters.values(), *self.fields.values()]
        self.patch: list[Operation] = [step for part in self.parts for step in part]
