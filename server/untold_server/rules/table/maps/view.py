"""What a viewer may know of the maps."""

from msgspec.structs import replace

from untold_protocol.maps import AtlasView, MapView
from untold_protocol.views import CharacterView
from untold_server.rules.table.maps.atlas import Atlas
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import Character


@reuse
def atlas_view(atlas: Atlas, gm: bool) -> AtlasView:
    maps = {
        key: MapView(held.name, held.columns, held.rows, tuple(f"{row:x}" for row in held.fog))
        for key, held in atlas.maps.items()
        if gm or key == atlas.shown
    }
    return AtlasView(maps, atlas.shown)


def with_token(view: CharacterView, character: Character, atlas: Atlas, gm: bool) -> CharacterView:
    if character.map is None or not (gm or character.map == atlas.shown):
        return view
    return replace(view, at=character.at, map=character.map if gm else None)
