"""Painting fog on and off. The feed says nothing of it, so a stroke on an unshown map is silent."""

from untold_protocol import maps
from untold_protocol.base import Square
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.finding import changed_map, find_map
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState


class Fogged(TableEvent, frozen=True, tag="fogged"):
    map: str
    first: Square
    last: Square
    on: bool

    def evolve(self, state: AnyState) -> AnyState:
        span = (1 << self.last[0] + 1) - (1 << self.first[0])
        spans = [(row, span) for row in range(self.first[1], self.last[1] + 1)]
        return _painted(state, self.map, spans, self.on)


class FogPainted(TableEvent, frozen=True, tag="fog_painted"):
    map: str
    squares: tuple[Square, ...]
    on: bool

    def evolve(self, state: AnyState) -> AnyState:
        spans = [(row, 1 << column) for column, row in self.squares]
        return _painted(state, self.map, spans, self.on)


def _painted(state: AnyState, key: str, spans: list[tuple[int, int]], on: bool) -> AnyState:
    rows = list(state.setup.atlas.maps[key].fog)
    for row, bits in spans:
        rows[row] = rows[row] | bits if on else rows[row] & ~bits
    return changed_map(state, key, fog=tuple(rows), painting=None)


def fog(ruling: AnyRuling, command: maps.Fog) -> None:
    find_map(ruling, command.map, command.corner, command.opposite)
    columns, rows = (sorted(pair) for pair in zip(command.corner, command.opposite, strict=True))
    ruling.emit(Fogged(command.map, (columns[0], rows[0]), (columns[1], rows[1]), command.on))


def paint_fog(ruling: AnyRuling, command: maps.PaintFog) -> None:
    find_map(ruling, command.map, *command.squares)
    ruling.emit(FogPainted(command.map, command.squares, command.on))


DECIDES: Deciders = {maps.Fog: fog, maps.PaintFog: paint_fog}
