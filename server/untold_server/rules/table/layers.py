"""A view in two layers: the public view, built once for everyone, and a seat's overlay on it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.views import CharacterView, TableView
from untold_server.rules.table.offered import Offered, listed

Fields = dict[str, Any]
"""Some of a view's fields, by name."""


class Layers(Struct, frozen=True, gc=False):
    """A GM's view differs throughout, so it has a base of its own."""

    base: TableView
    offered: tuple[Offered, ...] = ()
    """The viewer's options, if the game gives them apart from its view."""
    fields: Fields = {}
    """Those that may differ from the base's."""
    characters: Mapping[str, CharacterView] = {}
    """The seat's own, and those that it alone sees."""

    def field(self, name: str) -> Any:
        return self.fields[name] if name in self.fields else getattr(self.base, name)

    def whole(self) -> TableView:
        return replace(
            self.base,
            characters={**self.base.characters, **self.characters},
            options=listed(self.offered) or self.base.options,
            **self.fields,
        )
