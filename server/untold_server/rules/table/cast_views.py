"""The characters as each audience sees them. A command reworks only those that it has changed."""

from collections.abc import Iterable, Mapping
from itertools import compress
from operator import is_not
from typing import Any

from msgspec import Struct

from untold_protocol.views import CharacterView
from untold_server.rules.table.reuse import reuse, revising
from untold_server.rules.table.sight import sights_among
from untold_server.rules.table.state import AnyState, Character, Setup
from untold_server.rules.table.view import faces
from untold_server.rules.table.view_parts import AnyViewParts, Facts, completed, widened

GM, EVERYONE = "gm", ""
"""Any other audience is a player's seat, which has only what differs from everyone's."""
Views = dict[str, dict[str, Any]]
"""By audience, then by character."""


class Faces(Struct, frozen=True, gc=False):
    seen: dict[str, list[str]]
    """By audience, its characters."""
    places: dict[str, list[tuple[str, CharacterView]]]
    """By character, each audience that sees it, and how the table shows it to them."""


class Cast(Struct, frozen=True, gc=False):
    views: Views
    faces: Faces
    facts: Facts


@revising
def cast_views(last: Cast | None, state: AnyState, parts: AnyViewParts) -> Cast:
    cast, facts = state.play.characters, parts.reads(state)
    now = _faces(cast, state.setup, parts.character_type)
    stale: Iterable[str] = cast
    if last is None or last.faces is not now:
        known = last.views if last else {}
        views = {to: _picked(known.get(to, {}), some) for to, some in now.seen.items()}
    else:
        views = last.views.copy()
        if last.facts[0] == facts[0]:
            stale = _changed(cast, last.facts[1], facts[1])
    for who in stale:
        shown = parts.character(state, who)
        for to, face in now.places[who]:
            # One that comes out as it was stays that object, so the diff skips it.
            if (view := completed(face, shown)) != views[to][who]:
                views[to] = views[to] | {who: view}
    return Cast(views, now, facts)


def _picked(known: Mapping[str, object], keys: Iterable[str]) -> dict[str, Any]:
    return {key: known.get(key) for key in keys}


def _changed(
    cast: Iterable[str], olds: Iterable[Mapping[str, object]], news: Iterable[Mapping[str, object]]
) -> set[str]:
    changed: set[str] = set()
    for old, new in zip(olds, news, strict=True):
        if old is not new:
            changed.update(compress(cast, map(is_not, map(old.get, cast), map(new.get, cast))))
    return changed


@reuse
def _faces(cast: dict[str, Character], setup: Setup[Any, Any], kind: type[CharacterView]) -> Faces:
    known = sights_among(cast, setup)
    public = known.public.seen
    wanted = {GM: (known.gm, known.gm.seen), EVERYONE: (known.public, public)}
    for seat, sight in known.players.items():
        wanted[seat] = sight, sight.controlled | (sight.seen - public)
    found = Faces({to: [] for to in wanted}, {who: [] for who in cast})
    for to, (sight, some) in wanted.items():
        for who, face in faces(cast, setup, sight, some).items():
            found.seen[to].append(who)
            found.places[who].append((to, widened(face, kind)))
    return found
