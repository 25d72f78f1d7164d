"""Who comes along when the shown map changes, and where they stand."""

from msgspec.structs import replace

from untold_protocol.base import Square
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.landing import clear_near, landings
from untold_server.rules.table.maps.tokens import concealed, on_map
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState


class Carried(TableEvent, frozen=True, tag="carried"):
    """A token goes with a change of map, which is all that the feed tells."""

    character: str
    map: str | None
    at: Square | None = None

    def evolve(self, state: AnyState) -> AnyState:
        was = state.play.characters[self.character]
        carried = was.standing(self.map, self.at)
        if was.map and not self.map:
            carried = replace(carried, due_on=(was.map, *carried.due_on))
        return state.with_play(characters=state.play.characters | {was.id: carried})


def put_away(ruling: AnyRuling, was_shown: str) -> None:
    """Play goes on unmeasured. Those whom the map concealed stay on it, and so off stage."""
    for character in on_map(ruling.state, was_shown):
        if not concealed(ruling.state, character):
            ruling.emit(Carried(character.id, None))


def lay_out(ruling: AnyRuling, shown: str) -> None:
    """Those who are due on this map take their squares. The others of a map put away go back."""
    maps = ruling.state.setup.atlas.maps
    for character in ruling.state.play.characters.values():
        if shown in character.due_on:
            ruling.emit(Carried(character.id, shown, character.squares[shown]))
        elif character.due_on and character.map is None and character.side != "party":
            home = character.due_on[0]
            if not maps[home].retired:
                ruling.emit(Carried(character.id, home, character.squares[home]))


def bring_party(ruling: AnyRuling, start: Square | None = None) -> None:
    """Onto the shown map: round `start`, or else where each last stood, or beside the others."""
    shown = ruling.state.setup.atlas.shown
    cast = ruling.state.play.characters.values()
    party = [c for c in cast if c.side == "party" and not c.offstage]
    away = party if start else [c for c in party if c.map != shown]
    if shown is None:
        for character in away:
            ruling.emit(Carried(character.id, None))
        return
    strangers = [c for c in away if start or shown not in c.squares]
    for character in away:
        if not start and shown in character.squares:
            ruling.emit(Carried(character.id, shown, character.squares[shown]))
    centre = start or _meeting_place(ruling.state, shown)
    for character, at in landings(ruling.state, strangers, shown, centre):
        ruling.emit(Carried(character.id, shown, at))


def _meeting_place(state: AnyState, key: str) -> Square:
    chart = state.setup.atlas.maps[key]
    there = [c for c in on_map(state, key) if c.side == "party" and not (c.offstage or c.hidden)]
    clear = (c.at for c in there if c.at and not chart.any_fog(c.at, c.at))
    return next(clear, None) or clear_near(chart, (chart.columns // 2, chart.rows // 2))
