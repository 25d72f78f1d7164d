"""What a viewer may know of the maps."""

from msgspec.structs import replace

from untold_protocol.maps import AtlasView, Grid, MapView, PictureView, SketchView
from untold_protocol.views import CharacterView
from untold_server.rules.table.maps.atlas import Atlas, Map, Picture, Sketch
from untold_server.rules.table.maps.sketches import clear_lines
from untold_server.rules.table.maps.tiles import TILE_PX, tile_names
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import Character


@reuse
def atlas_view(atlas: Atlas, gm: bool) -> AtlasView:
    maps = {
        key: _map_view(chart, gm)
        for key, chart in atlas.maps.items()
        if key == atlas.shown or (gm and not chart.retired)
    }
    return AtlasView(maps, atlas.shown)


@reuse
def _map_view(chart: Map, gm: bool) -> MapView:
    seen = _ground(chart.columns, chart.rows, None if gm else chart.fog)
    sketches = {key: _sketch_view(seen, sketch) for key, sketch in chart.sketches.items()}
    return MapView(
        name=chart.name,
        columns=chart.columns,
        rows=chart.rows,
        fog=tuple(f"{row:x}" for row in chart.fog),
        sketches={key: sketch for key, sketch in sketches.items() if sketch.lines},
        picture=_picture_view(seen, chart.picture) if chart.picture else None,
    )


@reuse
def _ground(columns: int, rows: int, fog: tuple[int, ...] | None) -> Map:
    """The map with nothing on it, so that a new stroke reworks no other, and no tile."""
    return Map("", columns, rows, fog or (0,) * rows)


@reuse
def _sketch_view(chart: Map, sketch: Sketch) -> SketchView:
    return SketchView(sketch.ink, tuple(clear_lines(chart, sketch.points)))


@reuse
def _picture_view(chart: Map, picture: Picture) -> PictureView:
    grid = Grid(picture.square_px, picture.left_px, picture.top_px)
    tiles = tile_names(chart, picture)
    return PictureView(picture.id, picture.width_px, picture.height_px, grid, TILE_PX, tiles)


def with_token(view: CharacterView, character: Character, atlas: Atlas, gm: bool) -> CharacterView:
    token = atlas.token(character.id)
    face = token.portrait
    if character.alias:
        # Only those who know the true name may see the true face.
        false_face = None if token.disguise in character.veiled else token.disguise
        face = false_face or (token.portrait if view.mine else None)
    view = replace(view, portrait=face, size=token.size if token.size > 1 else None)
    if gm and character.squares:
        kept = {key: at for key, at in character.squares.items() if not atlas.maps[key].retired}
        view = replace(view, squares=kept)
    if not (character.map and character.at and (gm or character.map == atlas.shown)):
        return view
    at = atlas.maps[character.map].fitted(character.at, token.size)
    return replace(view, at=at, map=character.map if gm else None)
