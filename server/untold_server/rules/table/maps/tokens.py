"""The GM's hand on the tokens: placing and lifting them, and how they look."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from untold_protocol import maps
from untold_protocol.base import Square
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Item
from untold_server.rules.table.maps.finding import find_map
from untold_server.rules.table.maps.landing import landings
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.sight import on_stage, screened
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.telling import form, tell


class Placed(TableEvent, frozen=True, tag="placed"):
    character: str
    map: str
    at: Square

    def evolve(self, state: AnyState) -> AnyState:
        state = state.with_token(self.character, self.map, self.at)
        return state.with_character(self.character, offstage=False)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        # No square is named, since a witness may have seen only where the token came from.
        was = before.play.characters[self.character]
        name, atlas = was.known_as, after.setup.atlas
        if self.map == atlas.shown:
            does = "is moved by the GM" if was.map == self.map else "is placed on the map"
            yield tell(form(f"{name} {does}.", was.id, kind="table"))
            return
        text = f"{name} is placed on {atlas.maps[self.map].name}."
        secret = form(text, was.id, to=GM_ONLY, kind="table")
        public = [form(f"{name} leaves the stage.", was.id)] if was.id in on_stage(before) else []
        yield tell(secret, *public)


class StartSet(TableEvent, frozen=True, tag="start_set"):
    """Where a character will stand once this map is shown. With no square, that is forgotten."""

    character: str
    map: str
    at: Square | None

    def evolve(self, state: AnyState) -> AnyState:
        was = state.play.characters[self.character]
        squares = {key: at for key, at in was.squares.items() if key != self.map}
        due_on = tuple(key for key in was.due_on if key != self.map)
        if self.at:
            squares, due_on = squares | {self.map: self.at}, (*due_on, self.map)
        return state.with_character(was.id, squares=squares, due_on=due_on)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        does, chart = "will start" if self.at else "has no start", after.setup.atlas.maps[self.map]
        text = f"{after.known_as(self.character)} {does} on {chart.name}."
        yield tell(form(text, self.character, to=GM_ONLY, kind="table"))


class Lifted(TableEvent, frozen=True, tag="lifted"):
    character: str
    offstage: bool

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, map=None, at=None, offstage=self.offstage)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        played = self.character in on_stage(before) or self.character in on_stage(after)
        text = f"{after.known_as(self.character)} is taken off the map."
        yield tell(form(text, self.character, to=EVERYONE if played else GM_ONLY, kind="table"))


class TokenSized(TableEvent, frozen=True, tag="token_sized"):
    character: str
    size: int

    def evolve(self, state: AnyState) -> AnyState:
        return _changed_token(state, self.character, size=self.size)


class PortraitSet(TableEvent, frozen=True, tag="portrait_set"):
    character: str
    portrait: str | None
    disguise: bool

    def evolve(self, state: AnyState) -> AnyState:
        face = "disguise" if self.disguise else "portrait"
        state = state.unveiling(self.character, self.portrait)
        return _changed_token(state, self.character, **{face: self.portrait})


def _changed_token(state: AnyState, character: str, **changes: Any) -> AnyState:
    atlas = state.setup.atlas
    token = replace(atlas.token(character), **changes)
    return state.with_setup(atlas=replace(atlas, tokens=atlas.tokens | {character: token}))


def on_map(state: AnyState, key: str) -> list[Character]:
    return [character for character in state.play.characters.values() if character.map == key]


def place(ruling: AnyRuling, command: maps.Place) -> None:
    character = ruling.seen(command.character)
    chart = find_map(ruling, command.map, command.at)
    size = ruling.state.setup.atlas.token(character.id).size
    _put(ruling, character, command.map, chart.fitted(command.at, size))


def place_group(ruling: AnyRuling, command: maps.PlaceGroup) -> None:
    group = [ruling.seen(character) for character in dict.fromkeys(command.characters)]
    find_map(ruling, command.map, command.at)
    for character, at in landings(ruling.state, group, command.map, command.at):
        _put(ruling, character, command.map, at)


def _put(ruling: AnyRuling, character: Character, key: str, at: Square) -> None:
    """Preparing a map takes none of the party out of play."""
    shown = ruling.state.setup.atlas.shown
    playing = not character.offstage and character.map in (None, shown)
    waits = playing and character.side == "party" and key != shown
    ruling.emit(StartSet(character.id, key, at) if waits else Placed(character.id, key, at))


def lift(ruling: AnyRuling, command: maps.Lift) -> None:
    character = ruling.seen(command.character)
    if command.map and command.map != character.map:
        if command.map in character.squares:
            ruling.emit(StartSet(character.id, command.map, None))
    elif character.map is not None:
        take_off(ruling, character)


def take_off(ruling: AnyRuling, character: Character) -> None:
    """Off the map there is no fog, so a creature that the map concealed waits off stage."""
    unshown = character.map != ruling.state.setup.atlas.shown and character.side != "party"
    offstage = character.offstage or unshown or concealed(ruling.state, character)
    ruling.emit(Lifted(character.id, offstage))


def concealed(state: AnyState, character: Character) -> bool:
    """Its map, when shown, keeps it from the party."""
    return character.side != "party" and screened(state.setup.atlas, character)


def size_token(ruling: AnyRuling, command: maps.SizeToken) -> None:
    ruling.seen(command.character)
    ruling.emit(TokenSized(command.character, command.size))


def set_portrait(ruling: AnyRuling, command: maps.SetPortrait) -> None:
    ruling.controlled(command.character)
    ruling.emit(PortraitSet(command.character, command.portrait, command.disguise))


DECIDES: Deciders = {
    maps.Place: place,
    maps.PlaceGroup: place_group,
    maps.Lift: lift,
    maps.SizeToken: size_token,
    maps.SetPortrait: set_portrait,
}
