"""A table's preparation as an adventure, and an adventure into a table.

Maps and notes keep their ids, so loading the same adventure again adds nothing twice.
"""

import hmac

from msgspec import json
from msgspec.structs import replace

from untold_protocol import adventures, limits
from untold_protocol.adventures import (
    Adventure,
    AdventureMap,
    AdventurePicture,
    AdventureSketch,
    Handout,
)
from untold_protocol.commands import SaveContent
from untold_protocol.maps import Grid
from untold_protocol.scenes import SceneLayout
from untold_server.rules.table.content import save_content, without_retired
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.atlas import Picture, Sketch
from untold_server.rules.table.maps.finding import changed_map
from untold_server.rules.table.maps.grid import extent, gridded
from untold_server.rules.table.maps.rewinding import MapsRewound
from untold_server.rules.table.maps.shelf import MapAdded, check_room
from untold_server.rules.table.notes import NoteSaved
from untold_server.rules.table.refusal import Refused, tidy_name
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.scenes.saving import SceneSaved
from untold_server.rules.table.state import AnyState, Note
from untold_server.rules.table.walls.building import lay_out, plan_of
from untold_server.rules.table.walls.lighting import VisionSet


class MapMarked(TableEvent, frozen=True, tag="map_marked"):
    """The fog and sketches that a map came with."""

    map: str
    fog: tuple[str, ...]
    sketches: dict[str, Sketch] = {}

    def evolve(self, state: AnyState) -> AnyState:
        fog = tuple(int(row, 16) for row in self.fog)
        return changed_map(state, self.map, fog=fog, sketches=self.sketches)


def adventure_of(state: AnyState) -> Adventure:
    """Of the notes it takes only the handouts, since the others may be about this group."""
    setup = state.setup
    pack = without_retired(setup.pack, setup.retired)
    maps = {
        key: _map_of(state, key) for key, chart in setup.atlas.maps.items() if not chart.retired
    }
    return Adventure(
        format=1,
        game=pack.game,
        name=setup.name,
        content=json.decode(json.encode(pack)),
        maps=maps,
        scenes={
            key: _without_lost_map(state, key) for key in setup.running_order if key in pack.scenes
        },
        notes={
            key: Handout(note.title, note.scene, note.text)
            for key, note in setup.notes.items()
            if note.scene and note.scene in pack.scenes and not note.retired
        },
        order=setup.running_order,
    )


def _without_lost_map(state: AnyState, scene: str) -> SceneLayout:
    layout = state.setup.layouts[scene]
    if layout.map is None or not state.setup.atlas.maps[layout.map].retired:
        return layout
    parts = tuple(replace(part, at=None) for part in layout.parts)
    return replace(layout, map=None, parts=parts, starts=())


def _map_of(state: AnyState, key: str) -> AdventureMap:
    chart, picture = state.setup.atlas.maps[key], None
    if held := chart.picture:
        grid = Grid(held.square_px, held.left_px, held.top_px)
        picture = AdventurePicture(held.id, held.width_px, held.height_px, grid)
    return AdventureMap(
        name=chart.name,
        columns=chart.columns,
        rows=chart.rows,
        picture=picture,
        fog=tuple(f"{row:x}" for row in chart.fullest_fog),
        sketches=tuple(AdventureSketch(each.ink, each.points) for each in chart.sketches.values()),
        plan=plan_of(state, key),
        vision=chart.vision,
    )


def add_adventure(ruling: AnyRuling, command: adventures.AddAdventure) -> None:
    adventure = command.adventure
    check_game(ruling.game.id, adventure.game)
    save_content(ruling, SaveContent(adventure.content))
    for key, chart in adventure.maps.items():
        _add_map(ruling, key, chart, command.seal)
    for key in dict.fromkeys((*adventure.order, *adventure.scenes)):
        layout = adventure.scenes.get(key)
        if layout and (command.replace or key not in ruling.state.setup.layouts):
            _check_layout(ruling.state, key, layout)
            ruling.emit(SceneSaved(key, layout))
    _add_handouts(ruling, adventure.notes)


def check_game(ours: str, theirs: str) -> None:
    if theirs != ours:
        raise bad_adventure(f"is for the game {theirs}, and this table plays {ours}")


def bad_adventure(fault: str) -> Refused:
    return Refused("bad_adventure", f"That adventure {fault}.")


def _add_map(ruling: AnyRuling, key: str, chart: AdventureMap, seal: str) -> None:
    atlas = ruling.state.setup.atlas
    if key in atlas.maps and not atlas.maps[key].retired:
        return
    check_room(ruling.state)
    if key in atlas.maps:
        ruling.emit(MapsRewound(atlas.shown, {key: False}))
        return
    picture = _sealed(ruling.state, chart.picture, seal) if chart.picture else None
    fog = chart.fog or ("0",) * chart.rows
    fits = len(fog) == chart.rows and all(int(row, 16) >> chart.columns == 0 for row in fog)
    if not fits or (picture and extent(picture) != (chart.columns, chart.rows)):
        raise bad_adventure(f"has a map, {chart.name}, whose size, picture and fog do not agree")
    if sum(len(sketch.points) for sketch in chart.sketches) > limits.SKETCH_POINTS:
        raise bad_adventure(f"has more sketches on {chart.name} than a map can hold")
    ruling.emit(MapAdded(key, tidy_name(chart.name), chart.columns, chart.rows, picture))
    sketches = {
        ruling.chance.new_id("sketch"): Sketch(sketch.ink, sketch.points)
        for sketch in chart.sketches
    }
    ruling.emit(MapMarked(key, fog, sketches))
    lay_out(ruling, key, chart.plan)
    ruling.emit(VisionSet(key, chart.vision, chart.plan.dark))


def _sealed(state: AnyState, picture: AdventurePicture, seal: str) -> Picture:
    """Each picture has one seal of its own, or a tile's name would open another's tile."""
    held = (chart.picture for chart in state.setup.atlas.maps.values() if chart.picture)
    own = hmac.digest(seal.encode(), picture.id.encode(), "sha256")[:16].hex()
    own = next((each.seal for each in held if each.id == picture.id), own)
    bare = Picture(picture.id, own, picture.width_px, picture.height_px, 0, 0, 0)
    return gridded(bare, picture.grid)


def _check_layout(state: AnyState, scene: str, layout: SceneLayout) -> None:
    if scene not in state.setup.pack.scenes:
        raise bad_adventure(f"lays out a scene, {scene}, that is not in its content")
    chart = state.setup.atlas.maps.get(layout.map or "")
    squares = (*layout.starts, *(part.at for part in layout.parts if part.at))
    if (layout.map or squares) and not (chart and all(map(chart.holds, squares))):
        raise bad_adventure(f"has a scene, {scene}, that does not fit its map")


def _add_handouts(ruling: AnyRuling, handouts: dict[str, Handout]) -> None:
    kept = {key for key, note in ruling.state.setup.notes.items() if not note.retired}
    if len(kept | handouts.keys()) > limits.NOTES:
        raise Refused("too_many", f"A table keeps {limits.NOTES} notes. Delete some first.")
    for key, handout in handouts.items():
        if handout.scene not in ruling.state.setup.pack.scenes:
            raise bad_adventure(f"has a handout for a scene, {handout.scene}, that it lacks")
        if key not in kept:
            ruling.emit(NoteSaved(key, Note(tidy_name(handout.title), handout.text, handout.scene)))


DECIDES: Deciders = {adventures.AddAdventure: add_adventure}
