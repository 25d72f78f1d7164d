"""After each event the party looks about, and what it sees is recorded.

So replay needs no geometry, and an old log means the same whatever becomes of these rules.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.base import Square
from untold_protocol.walls import Outline
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.atlas import Map
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.walls.floor import body
from untold_server.rules.table.walls.memory import MapExplored, carried_over, newly_seen
from untold_server.rules.table.walls.survey import Survey, survey_of


class SightChanged(TableEvent, frozen=True, tag="sight_changed"):
    squares: tuple[str, ...] = ()
    outlines: dict[str, Outline | None] = {}
    """Null keeps the one of that name."""

    def evolve(self, state: AnyState) -> AnyState:
        vision = state.play.vision
        outlines = {
            key: vision.outlines[key] if outline is None else outline
            for key, outline in self.outlines.items()
        }
        squares = tuple([int(row, 16) for row in self.squares])
        return state.with_play(vision=replace(vision, squares=squares, outlines=outlines))


class SightPassed(TableEvent, frozen=True, tag="sight_passed"):
    """For each creature that has come into the party's sight or left it, whether it is now out."""

    out_of_sight: dict[str, bool]

    def evolve(self, state: AnyState) -> AnyState:
        cast = state.play.characters
        passed = {c: replace(cast[c], out_of_sight=out) for c, out in self.out_of_sight.items()}
        return state.with_play(characters=cast | passed)


def look(before: AnyState, after: AnyState) -> tuple[AnyState, list[TableEvent]]:
    """What an event has changed of the party's sight, and the table once that is recorded."""
    atlas, play = after.setup.atlas, after.play
    if (
        play.characters is before.play.characters
        and atlas is before.setup.atlas
        and play.vision is before.play.vision
    ):
        return after, []
    chart, events = atlas.walled(), list[TableEvent]()
    if chart is None and not play.vision.squares:
        return after, []
    if chart and (carried := carried_over(after, atlas.shown or "")):
        after, events = carried.evolve(after), [carried]
    for event in list(_changes(after, chart) if chart else [SightChanged()]):
        after = event.evolve(after)
        events.append(event)
    return after, events


def glance(state: AnyState, character: str, at: Square) -> MapExplored | None:
    """What the party would add to its memory, were one of them standing there."""
    chart = state.setup.atlas.walled()
    if chart is None or state.play.characters[character].side != "party":
        return None
    return newly_seen(state, survey_of(state.with_character(character, at=at), chart, only=at))


def _changes(state: AnyState, chart: Map) -> Iterator[TableEvent]:
    survey, vision = survey_of(state, chart), state.play.vision
    if survey.rows != vision.squares or survey.outlines.keys() != vision.outlines.keys():
        outlines = survey.outlines.items()
        yield SightChanged(
            tuple([f"{row:x}" for row in survey.rows]),
            {key: None if key in vision.outlines else outline for key, outline in outlines},
        )
    if explored := newly_seen(state, survey):
        yield explored
    if passed := _passed(state, chart, survey):
        yield SightPassed(passed)


def _passed(state: AnyState, chart: Map, survey: Survey) -> dict[str, bool]:
    atlas, passed = state.setup.atlas, {}
    for key, character in state.play.characters.items():
        if character.at and character.map == atlas.shown and character.side != "party":
            size = atlas.token(key).size
            squares = body(survey.floor, chart.fitted(character.at, size), size)
            if any(map(survey.sees, squares)) == character.out_of_sight:
                passed[key] = not character.out_of_sight
    return passed
