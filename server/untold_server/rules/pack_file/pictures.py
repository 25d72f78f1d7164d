"""A picture is stored at one table, so a pack file neither carries one nor takes one away."""

from typing import TypeVar

from msgspec.structs import asdict, replace

from untold_protocol.pack import Content, Pack

P = TypeVar("P", bound=Pack)


def with_picture_of(entry: Content, held: Content | None) -> Content:
    if not hasattr(entry, "picture"):
        return entry
    return replace(entry, picture=getattr(held, "picture", ""))


def with_pictures_of(pack: P, table: P | None) -> P:
    kinds = {
        kind: {
            key: with_picture_of(entry, getattr(table, kind, {}).get(key))
            for key, entry in entries.items()
        }
        for kind, entries in asdict(pack).items()
        if isinstance(entries, dict)
    }
    return replace(pack, **kinds)
