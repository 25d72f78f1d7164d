"""What the starter pack offers a table: recipes, and the entries that the table has yet to get."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from msgspec.structs import fields, replace

from untold_protocol.pack import Content, Pack
from untold_protocol.queries import Recipe, StarterOffer
from untold_server.packs import starter_pack
from untold_server.rules.pack_file import references_in
from untold_server.rules.registry import REFEREES
from untold_server.rules.table.content import kinds_in, merged

Key = tuple[str, str]
Entries = dict[Key, Content]

LATER_KEYS = ("open", "cost")
"""The first starter pack's gear had neither, so a copy without them has not been edited."""


def offer_to(pack: Pack) -> StarterOffer:
    starter, own = _entries(starter_pack(pack.game)), _entries(pack)
    missing = {key: entry for key, entry in starter.items() if key not in own}
    outdated = {key: new for key, new in starter.items() if _is_outdated(own.get(key), new)}
    recipes = (
        Recipe(title, *key, starter[key], _by_kind(_needed_by(starter[key], missing)))
        for title, key in _recipes(pack.game).items()
    )
    return StarterOffer(tuple(recipes), _by_kind(outdated | _fitting(pack, missing)))


@cache
def _recipes(game: str) -> dict[str, Key]:
    listed = tomllib.loads(files(__package__).joinpath("recipes.toml").read_text("utf-8"))
    return {title: place.partition("/")[::2] for title, place in listed.get(game, {}).items()}


def _is_outdated(own: Content | None, new: Content) -> bool:
    if own is None or own == new or not all(hasattr(new, key) for key in LATER_KEYS):
        return False
    return own == replace(new, **{f.name: f.default for f in fields(new) if f.name in LATER_KEYS})


def _needed_by(entry: Content, missing: Entries) -> Entries:
    found: Entries = {}
    unread = [entry]
    while unread:
        for key in references_in(unread.pop()):
            if key in missing and key not in found:
                found[key] = missing[key]
                unread.append(missing[key])
    return found


def _fitting(pack: Pack, missing: Entries) -> Entries:
    """Without those that the table's own edits would break, such as a deck that now costs more."""
    broken = set(_faulty(merged(pack, replace(type(pack)(game=pack.game), **_by_kind(missing)))))
    return {
        key: entry
        for key, entry in missing.items()
        if key not in broken and broken.isdisjoint(_needed_by(entry, missing))
    }


def _faulty(pack: Pack) -> Iterator[Key]:
    for fault in REFEREES[pack.game].game.check_pack(pack):
        kind, key, *_ = fault.place.split(".")
        yield kind, key


def _entries(pack: Pack) -> Entries:
    return {
        (kind, key): entry for kind, held in kinds_in(pack).items() for key, entry in held.items()
    }


def _by_kind(entries: Entries) -> dict[str, dict[str, Content]]:
    kinds: dict[str, dict[str, Content]] = {}
    for (kind, key), entry in entries.items():
        kinds.setdefault(kind, {})[key] = entry
    return kinds
