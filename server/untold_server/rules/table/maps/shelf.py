"""Adding, showing, renaming and retiring maps."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol import limits, maps
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import GM_ONLY, Item
from untold_server.rules.table.maps import tokens, travel
from untold_server.rules.table.maps.atlas import Map, Picture
from untold_server.rules.table.maps.finding import changed_map, find_map
from untold_server.rules.table.maps.grid import extent, gridded
from untold_server.rules.table.refusal import Refused, tidy_name
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell
from untold_server.rules.table.walls import building
from untold_server.rules.table.walls.lighting import VisionSet


class MapAdded(TableEvent, frozen=True, tag="map_added"):
    map: str
    name: str
    columns: int
    rows: int
    picture: Picture | None = None

    def evolve(self, state: AnyState) -> AnyState:
        chart = Map(self.name, self.columns, self.rows, (0,) * self.rows, self.picture)
        return state.with_setup(atlas=state.setup.atlas.with_map(self.map, chart))


class MapShown(TableEvent, frozen=True, tag="map_shown"):
    map: str | None

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(atlas=replace(state.setup.atlas, shown=self.map))

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        text = "The map is put away."
        if self.map:
            text = f"A map is laid out: {after.setup.atlas.maps[self.map].name}."
        yield tell(form(text))


class MapRenamed(TableEvent, frozen=True, tag="map_renamed"):
    map: str
    name: str

    def evolve(self, state: AnyState) -> AnyState:
        return changed_map(state, self.map, name=self.name)


class MapRetired(TableEvent, frozen=True, tag="map_retired"):
    map: str

    def evolve(self, state: AnyState) -> AnyState:
        return changed_map(state, self.map, retired=True)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        atlas = before.setup.atlas
        if self.map == atlas.shown or tokens.on_map(before, self.map):
            yield tell(form(f"{atlas.maps[self.map].name} is removed.", to=GM_ONLY))


def check_room(state: AnyState) -> None:
    if sum(not chart.retired for chart in state.setup.atlas.maps.values()) >= limits.MAPS:
        raise Refused("too_many", f"A table keeps {limits.MAPS} maps. Remove one first.")


def add_map(ruling: AnyRuling, command: maps.AddMap) -> None:
    check_room(ruling.state)
    ruling.created = ruling.chance.new_id("map")
    ruling.emit(MapAdded(ruling.created, tidy_name(command.name), command.columns, command.rows))


def add_picture_map(ruling: AnyRuling, command: maps.AddPictureMap) -> None:
    check_room(ruling.state)
    bare = Picture(command.picture, command.seal, command.width_px, command.height_px, 0, 0, 0)
    picture = gridded(bare, command.grid)
    ruling.created = ruling.chance.new_id("map")
    ruling.emit(MapAdded(ruling.created, tidy_name(command.name), *extent(picture), picture))
    if command.plan:
        building.lay_out(ruling, ruling.created, command.plan)
    if command.vision:
        ruling.emit(VisionSet(ruling.created, True, bool(command.plan and command.plan.dark)))


def show_map(ruling: AnyRuling, command: maps.ShowMap) -> None:
    if command.map is not None:
        find_map(ruling, command.map, *([command.at] if command.at else []))
    change_map(ruling, command.map)
    if command.bring_party or command.at:
        travel.bring_party(ruling, command.at if command.map else None)


def change_map(ruling: AnyRuling, key: str | None) -> None:
    was = ruling.state.setup.atlas.shown
    if key == was:
        return
    if key is None and was:
        travel.put_away(ruling, was)
    ruling.emit(MapShown(key))
    if key:
        travel.lay_out(ruling, key)


def rename_map(ruling: AnyRuling, command: maps.RenameMap) -> None:
    find_map(ruling, command.map)
    ruling.emit(MapRenamed(command.map, tidy_name(command.name)))


def retire_map(ruling: AnyRuling, command: maps.RetireMap) -> None:
    find_map(ruling, command.map)
    ruling.emit(MapRetired(command.map))
    for character in tokens.on_map(ruling.state, command.map):
        tokens.take_off(ruling, character)
    if command.map == ruling.state.setup.atlas.shown:
        ruling.emit(MapShown(None))


DECIDES: Deciders = {
    maps.AddMap: add_map,
    maps.AddPictureMap: add_picture_map,
    maps.ShowMap: show_map,
    maps.RenameMap: rename_map,
    maps.RetireMap: retire_map,
}
