"""What a viewer may know of the maps."""

from itertools import chain, repeat

from msgspec.structs import replace

from untold_protocol.maps import AtlasView, Grid, MapView, PictureView, SketchView
from untold_protocol.views import CharacterView
from untold_protocol.walls import Outline, SightView
from untold_server.rules.table.maps.atlas import Atlas, Map, Picture, Sketch
from untold_server.rules.table.maps.sketches import clear_lines
from untold_server.rules.table.maps.tiles import TILE_PX, tile_names
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.state import Character
from untold_server.rules.table.walls.state import UNEXPLORED, DoorState, Explored, Vision
from untold_server.rules.table.walls.view import all_lights, all_walls, known_walls


@reuse
def atlas_view(atlas: Atlas, vision: Vision, gm: bool) -> AtlasView:
    maps = {}
    for key, chart in atlas.maps.items():
        if key == atlas.shown or (gm and not chart.retired):
            known = vision.of(key) if chart.vision else UNEXPLORED
            view = _map_view(chart, known, vision.doors if gm and chart.walls else None, gm)
            if key == atlas.shown and chart.vision:
                view = _with_sight(view, vision.squares, vision.outlines)
            maps[key] = view
    return AtlasView(maps, atlas.shown)


@reuse
def _map_view(chart: Map, known: Explored, doors: dict[str, DoorState] | None, gm: bool) -> MapView:
    fog = _unexplored(chart.fog, known.squares, chart.columns) if chart.vision else chart.fog
    seen = _ground(chart.columns, chart.rows, None if gm else fog)
    sketches = {key: _sketch_view(seen, sketch) for key, sketch in chart.sketches.items()}
    view = MapView(
        name=chart.name,
        columns=chart.columns,
        rows=chart.rows,
        fog=_in_hex(fog),
        sketches={key: sketch for key, sketch in sketches.items() if sketch.lines},
        picture=_picture_view(seen, chart.picture) if chart.picture else None,
        walls={},
        vision=chart.vision,
        dark=chart.dark and (gm or chart.vision),
    )
    if not gm:
        return replace(view, walls=known_walls(known.glimpses)) if chart.vision else view
    return replace(
        view,
        walls={} if doors is None else all_walls(chart.walls, doors),
        lights=all_lights(chart.lights),
        painted_fog=_in_hex(chart.fog) if chart.vision else None,
    )


@reuse
def _with_sight(view: MapView, squares: tuple[int, ...], outlines: dict[str, Outline]) -> MapView:
    return replace(view, sight=SightView(_in_hex(squares), outlines))


@reuse
def _unexplored(fog: tuple[int, ...], explored: tuple[int, ...], columns: int) -> tuple[int, ...]:
    rows = zip(fog, chain(explored, repeat(0)), strict=False)
    return tuple([painted | ~seen & (1 << columns) - 1 for painted, seen in rows])


@reuse
def _in_hex(rows: tuple[int, ...]) -> tuple[str, ...]:
    return tuple([f"{row:x}" for row in rows])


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
    face = token.portrait or view.portrait
    if character.alias:
        # Only those who know the true name may see the true face.
        false_face = None if token.disguise in character.veiled else token.disguise
        face = false_face or (face if view.mine else None)
    view = replace(view, portrait=face, size=token.size if token.size > 1 else None)
    if token.light_ft:
        view = replace(view, light_ft=token.light_ft)
    if view.mine and character.alias and token.disguise:
        view = replace(view, false_face=True)
    if gm and character.squares:
        kept = {key: at for key, at in character.squares.items() if not atlas.maps[key].retired}
        view = replace(view, squares=kept)
    if not (character.map and character.at and (gm or character.map == atlas.shown)):
        return view
    at = atlas.maps[character.map].fitted(character.at, token.size)
    return replace(view, at=at, map=character.map if gm else None)
