"""A view in two layers: the public view, built once for everyone, and a seat's overlay on it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.views import CharacterView, TableView

Fields = dict[str, Any]
"""Some of a view's fields, by name."""


class Layers(Struct, frozen=True, gc=False):
    """A GM's view differs throughout, so it is all base. So is the public's."""

    base: TableView
    fields: Fields = {}
    """Those that differ from the base's."""
    characters: dict[str, CharacterView] = {}
    """The seat's own, and those that it alone sees."""

    def field(self, name: str) -> Any:
        return self.fields[name] if name in self.fields else getattr(self.base, name)

    def character(self, key: str) -> CharacterView | None:
        return self.characters.get(key) or self.base.characters.get(key)

    def whole(self) -> TableView:
        characters = {**self.base.characters, **self.characters}
        return replace(self.base, characters=characters, **self.fields)


def overlaid(public: TableView, own: Fields) -> Layers:
    """`own` has what a seat may see otherwise than the public. What it sees alike is dropped."""
    fields = {}
    for name, value in own.items():
        if (
            name != "characters"
            and value is not (usual := getattr(public, name))
            and value != usual
        ):
            fields[name] = value
    return Layers(public, fields, own["characters"])
