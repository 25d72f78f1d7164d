"""Narration: stating a fact once, in a secret and a public form where they differ."""

from collections.abc import Iterable
from typing import Protocol

from msgspec.structs import replace

from untold_protocol.feed import Damage, FeedItem, Kind, Mark, Sum
from untold_server.rules.table.item import EVERYONE, Audience, Form, Item
from untold_server.rules.table.sight import witnesses
from untold_server.rules.table.state import AnyState, Viewer


def form(
    text: str,
    *about: str,
    to: Audience = EVERYONE,
    kind: Kind = "play",
    sums: tuple[Sum, ...] = (),
    total: int | None = None,
    damage: Damage | None = None,
    mark: Mark | None = None,
    hit: bool | None = None,
) -> Form:
    """One wording of a fact. It reaches only those in `to` who see every character in `about`.

    So name in `about` each character that the wording gives away.
    """
    if any(rolled.entered for rolled in sums):
        text += " (dice entered)"
    item = FeedItem(
        "", 0, kind, text, about=about, sums=sums, total=total, damage=damage, mark=mark, hit=hit
    )
    return Form(item, to)


def tell(*forms: Form, reveals: bool = False) -> Item:
    """A fact in each of its forms, the most secret first."""
    return Item(forms, reveals)


def narrowed(item: Item, before: AnyState, after: AnyState) -> Item:
    """The item with each audience cut down to the witnesses."""
    forms = []
    for told in item.forms:
        seers = witnesses(before, after, told.item.about) if told.item.about else EVERYONE
        if seers is None:
            forms.append(told)
        else:
            to = seers if told.to is None else tuple(seat for seat in seers if seat in told.to)
            forms.append(replace(told, to=to))
    return Item(tuple(forms), item.reveals)


def form_for(item: Item, viewer: Viewer) -> FeedItem | None:
    return next(iter(forms_for((item,), viewer)), None)


def forms_for(items: Iterable[Item], viewer: Viewer) -> list[FeedItem]:
    found = []
    for item in items:
        for told in item.forms:
            if told.to is None or viewer.role == "gm" or viewer.seat in told.to:
                found.append(told.item)
                break
    return found


class Narrated(Protocol):
    @property
    def feed(self) -> tuple[Item, ...]: ...


def feed_for(entry: Narrated, viewer: Viewer) -> list[FeedItem]:
    """The one filter between the log and a feed: live, on joining, in paging and in replay."""
    return forms_for(entry.feed, viewer)
