"""A game's view in parts, so that what viewers share is built once, and again only on a change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.views import CharacterView, TableView
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import AnyState, G, P, R, State
from untold_server.rules.table.view import extend

Facts = tuple[object, tuple[Mapping[str, object], ...]]
"""What bears on every character, and the mappings that hold a fact for each."""


class Shown(Struct, frozen=True, gc=False):
    """The fields that a game adds to one character's view."""

    outward: Fields
    own: Fields
    """For those who control it."""


@dataclass(frozen=True, kw_only=True)
class ViewParts(Generic[P, R, G]):
    table: Callable[[State[P, R, G], Sight, TableView], TableView]
    """Extends the table's view with the game's own fields. It reads none of the table's."""
    own_fields: Callable[[State[P, R, G], Sight], Fields]
    """Those of them that may differ between this player and the public."""
    character_type: type[CharacterView]
    character: Callable[[State[P, R, G], str], Shown]
    reads: Callable[[State[P, R, G]], Facts]
    """All that `character` reads of play, but for the table's own record of the characters."""

    def view(self, state: State[P, R, G], sight: Sight, table: TableView) -> TableView:
        """The parts together, for one viewer."""
        characters = {
            key: completed(widened(face, self.character_type), _shown(state, self, key))
            for key, face in table.characters.items()
        }
        return replace(self.table(state, sight, table), characters=characters)


AnyViewParts = ViewParts[Any, Any, Any]


@reuse
def widened(face: CharacterView, kind: type[CharacterView]) -> CharacterView:
    return extend(face, kind)


def completed(face: CharacterView, shown: Shown) -> CharacterView:
    return replace(face, **(shown.own if face.mine else shown.outward))


@reuse
def _shown(state: AnyState, parts: AnyViewParts, key: str) -> Shown:
    return parts.character(state, key)
