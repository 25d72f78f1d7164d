"""Adding, showing, renaming and retiring maps."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol import limits, maps
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps import tokens
from untold_server.rules.table.maps.atlas import Map, Picture
from untold_server.rules.table.maps.finding import changed_map, find_map
from untold_server.rules.table.maps.grid import extent, gridded
from untold_server.rules.table.refusal import Refused, tidy_name
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell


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
        yield tell(form(text, kind="table"))


class MapRenamed(TableEvent, frozen=True, tag="map_renamed"):
    map: str
    name: str

    def evolve(self, state: AnyState) -> AnyState:
        return changed_map(state, self.map, name=self.name)


class MapRetired(TableEvent, frozen=True, tag="map_retired"):
    map: str

    def evolve(self, state: AnyState) -> AnyState:
        return changed_map(state, self.map, retired=True)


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


def show_map(ruling: AnyRuling, command: maps.ShowMap) -> None:
    if command.map is not None:
        find_map(ruling, command.map)
    if command.map != ruling.state.setup.atlas.shown:
        ruling.emit(MapShown(command.map))
    if command.bring_party:
        tokens.bring_party(ruling)


def rename_map(ruling: AnyRuling, command: maps.RenameMap) -> None:
    find_map(ruling, command.map)
    ruling.emit(MapRenamed(command.map, tidy_name(command.name)))


def retire_map(ruling: AnyRuling, command: maps.RetireMap) -> None:
    find_map(ruling, command.map)
    for character in tokens.on_map(ruling.state, command.map):
        tokens.take_off(ruling, character)
    if command.map == ruling.state.setup.atlas.shown:
        ruling.emit(MapShown(None))
    ruling.emit(MapRetired(command.map))


DECIDES: Deciders = {
    maps.AddMap: add_map,
    maps.AddPictureMap: add_picture_map,
    maps.ShowMap: show_map,
    maps.RenameMap: rename_map,
    maps.RetireMap: retire_map,
}
