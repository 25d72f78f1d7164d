"""The GM's commands for maps, tokens and fog."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol import maps
from untold_protocol.base import Square
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import GM_ONLY, Item
from untold_server.rules.table.maps import squares  # noqa: F401
from untold_server.rules.table.maps.atlas import Map
from untold_server.rules.table.refusal import Refused, not_found, tidy_name
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell


class MapAdded(TableEvent, frozen=True, tag="map_added"):
    map: str
    name: str
    columns: int
    rows: int

    def evolve(self, state: AnyState) -> AnyState:
        return _with_map(state, self.map, Map(self.name, self.columns, self.rows, (0,) * self.rows))


class MapShown(TableEvent, frozen=True, tag="map_shown"):
    map: str | None

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(atlas=replace(state.setup.atlas, shown=self.map))

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        shown = after.setup.atlas.maps[self.map].name if self.map else "put away"
        yield tell(form(f"The map is {shown}.", kind="table"))


class Placed(TableEvent, frozen=True, tag="placed"):
    character: str
    map: str
    at: Square

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, map=self.map, at=self.at, offstage=False)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} is placed on the map."
        yield tell(form(text, self.character, to=GM_ONLY))


class Fogged(TableEvent, frozen=True, tag="fogged"):
    map: str
    first: Square
    last: Square
    on: bool

    def evolve(self, state: AnyState) -> AnyState:
        held = state.setup.atlas.maps[self.map]
        span = (1 << self.last[0] + 1) - (1 << self.first[0])
        fog = list(held.fog)
        for row in range(self.first[1], self.last[1] + 1):
            fog[row] = fog[row] | span if self.on else fog[row] & ~span
        return _with_map(state, self.map, replace(held, fog=tuple(fog)))


def _with_map(state: AnyState, key: str, held: Map) -> AnyState:
    atlas = state.setup.atlas
    return state.with_setup(atlas=replace(atlas, maps=atlas.maps | {key: held}))


def _find_map(ruling: AnyRuling, key: str, *squares: Square) -> Map:
    held = ruling.state.setup.atlas.maps.get(key)
    if held is None:
        raise not_found("map")
    if not all(held.holds(square) for square in squares):
        raise Refused("out_of_range", f"The map is {held.columns} by {held.rows} squares.")
    return held


def add_map(ruling: AnyRuling, command: maps.AddMap) -> None:
    ruling.created = ruling.chance.new_id("map")
    ruling.emit(MapAdded(ruling.created, tidy_name(command.name), command.columns, command.rows))


def show_map(ruling: AnyRuling, command: maps.ShowMap) -> None:
    if command.map is not None:
        _find_map(ruling, command.map)
    ruling.emit(MapShown(command.map))


def place(ruling: AnyRuling, command: maps.Place) -> None:
    ruling.seen(command.character)
    _find_map(ruling, command.map, command.at)
    ruling.emit(Placed(command.character, command.map, command.at))


def fog(ruling: AnyRuling, command: maps.Fog) -> None:
    _find_map(ruling, command.map, command.corner, command.opposite)
    columns, rows = (sorted(pair) for pair in zip(command.corner, command.opposite, strict=True))
    ruling.emit(Fogged(command.map, (columns[0], rows[0]), (columns[1], rows[1]), command.on))


DECIDES: Deciders = {maps.AddMap: add_map, maps.ShowMap: show_map, maps.Place: place, maps.Fog: fog}
