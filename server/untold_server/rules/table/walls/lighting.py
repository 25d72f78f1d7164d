"""Whether a map's walls count, whether it is dark, who carries a light, and what is explored."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from untold_protocol import limits, walls
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import GM_ONLY, Item
from untold_server.rules.table.maps.finding import changed_map, find_map
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell
from untold_server.rules.table.walls.memory import carried_over, marked


class VisionSet(TableEvent, frozen=True, tag="vision_set"):
    map: str
    on: bool
    dark: bool

    def evolve(self, state: AnyState) -> AnyState:
        return changed_map(state, self.map, vision=self.on, dark=self.dark)


class LightCarried(TableEvent, frozen=True, tag="light_carried"):
    character: str
    feet: int

    def evolve(self, state: AnyState) -> AnyState:
        atlas = state.setup.atlas
        token = replace(atlas.token(self.character), light_ft=self.feet)
        return state.with_setup(atlas=replace(atlas, tokens=atlas.tokens | {self.character: token}))

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        does = f"carries a light that reaches {self.feet} ft" if self.feet else "puts out a light"
        yield tell(form(f"{after.known_as(self.character)} {does}.", self.character, kind="table"))


class MemoryMarked(TableEvent, frozen=True, tag="memory_marked"):
    map: str
    on: bool

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        does, chart = "is shown" if self.on else "forgets", after.setup.atlas.maps[self.map]
        yield tell(form(f"The party {does} part of {chart.name}.", to=GM_ONLY))


def set_vision(ruling: AnyRuling, command: walls.SetVision) -> None:
    chart = find_map(ruling, command.map)
    ruling.emit(
        VisionSet(command.map, command.on, chart.dark if command.dark is None else command.dark)
    )


def carry_light(ruling: AnyRuling, command: walls.CarryLight) -> None:
    ruling.controlled(command.character)
    # A player is held to a count of those that they see, since the table's would tell of more.
    atlas, others = ruling.state.setup.atlas, ruling.sight.seen - {command.character}
    if command.feet and sum(atlas.token(key).light_ft > 0 for key in others) >= limits.TORCHES:
        raise Refused("too_many", f"{limits.TORCHES} characters carry lights. Put one out first.")
    ruling.emit(LightCarried(command.character, command.feet))


def set_explored(ruling: AnyRuling, command: walls.SetExplored) -> None:
    chart = find_map(ruling, command.map, command.corner, command.opposite)
    (left, right), (top, bottom) = map(sorted, zip(command.corner, command.opposite, strict=True))
    squares = np.zeros((chart.rows, chart.columns), bool)
    squares[top : bottom + 1, left : right + 1] = True
    ruling.emit(MemoryMarked(command.map, command.on))
    if carried := carried_over(ruling.state, command.map):
        ruling.emit(carried)
    ruling.emit(marked(ruling.state, command.map, squares, command.on))


DECIDES: Deciders = {
    walls.SetVision: set_vision,
    walls.CarryLight: carry_light,
    walls.SetExplored: set_explored,
}
