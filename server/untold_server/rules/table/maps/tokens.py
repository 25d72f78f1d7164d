"""The GM's hand on the tokens: placing and lifting them, and how they look."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from msgspec.structs import replace

from untold_protocol import maps
from untold_protocol.base import Square
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Item
from untold_server.rules.table.maps.atlas import Map, far_corner, is_fogged
from untold_server.rules.table.maps.finding import find_map
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.telling import form, tell


class Placed(TableEvent, frozen=True, tag="placed"):
    character: str
    map: str
    at: Square

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, map=self.map, at=self.at, offstage=False)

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
        return _changed_token(state, self.character, **{face: self.portrait})


def _changed_token(state: AnyState, character: str, **changes: Any) -> AnyState:
    atlas = state.setup.atlas
    token = replace(atlas.token(character), **changes)
    return state.with_setup(atlas=replace(atlas, tokens=atlas.tokens | {character: token}))


def on_map(state: AnyState, key: str) -> list[Character]:
    return [character for character in state.play.characters.values() if character.map == key]


def place(ruling: AnyRuling, command: maps.Place) -> None:
    ruling.seen(command.character)
    find_map(ruling, command.map, command.at)
    ruling.emit(Placed(command.character, command.map, command.at))


def place_group(ruling: AnyRuling, command: maps.PlaceGroup) -> None:
    group = [ruling.seen(character) for character in dict.fromkeys(command.characters)]
    find_map(ruling, command.map, command.at)
    _gather(ruling, group, command.map, command.at)


def bring_party(ruling: AnyRuling) -> None:
    """Onto the shown map, beside those already there; or off the maps, if none is shown."""
    atlas = ruling.state.setup.atlas
    cast = ruling.state.play.characters.values()
    party = [c for c in cast if c.side == "party" and not c.offstage]
    away = [c for c in party if c.map != atlas.shown]
    if atlas.shown is None:
        for character in away:
            take_off(ruling, character)
        return
    chart = atlas.maps[atlas.shown]
    joined = [c.at for c in party if c.at and c.map == atlas.shown and not c.hidden]
    middle = (chart.columns // 2, chart.rows // 2)
    clear = (at for at in (*joined, *_around(chart, middle)) if not _under_fog(chart, at))
    _gather(ruling, away, atlas.shown, next(clear, middle))


def _gather(ruling: AnyRuling, group: Sequence[Character], key: str, centre: Square) -> None:
    """Everyone stays on the centre's side of the fog, so that none is shown or lost by chance."""
    atlas = ruling.state.setup.atlas
    chart = atlas.maps[key]
    taken: set[Square] = set()
    watched = any(character.side == "party" for character in group)
    for other in on_map(ruling.state, key):
        if other.at is None or other in group or other.offstage:
            continue
        in_fog = other.side != "party" and is_fogged(atlas, other.id, key, other.at)
        # Stepping round a creature that the players cannot see would draw its outline.
        if not (other.hidden or (watched and in_fog)):
            taken |= _footprint(other.at, atlas.token(other.id).size)
    fogged = _under_fog(chart, centre)
    for character in group:
        size = atlas.token(character.id).size
        free = (
            at
            for at in _around(chart, centre)
            if at not in taken
            and taken.isdisjoint(_footprint(at, size))
            and is_fogged(atlas, character.id, key, at) == fogged
        )
        at = next(free, centre)
        taken |= _footprint(at, size)
        ruling.emit(Placed(character.id, key, at))


def _around(chart: Map, centre: Square, most: int = 12) -> Iterator[Square]:
    """The map's squares near the centre, the nearest first."""
    steps = sorted(product(range(-most, most + 1), repeat=2), key=lambda s: s[0] ** 2 + s[1] ** 2)
    return filter(chart.holds, ((centre[0] + across, centre[1] + down) for across, down in steps))


def _footprint(at: Square, size: int) -> set[Square]:
    right, bottom = far_corner(at, size)
    return set(product(range(at[0], right + 1), range(at[1], bottom + 1)))


def _under_fog(chart: Map, square: Square) -> bool:
    return chart.any_fog(square, square)


def lift(ruling: AnyRuling, command: maps.Lift) -> None:
    character = ruling.seen(command.character)
    if character.map is not None:
        take_off(ruling, character)


def take_off(ruling: AnyRuling, character: Character) -> None:
    """Off the map there is no fog, so a creature that the map concealed waits off stage."""
    atlas = ruling.state.setup.atlas
    concealed = character.map != atlas.shown or is_fogged(
        atlas, character.id, character.map, character.at
    )
    offstage = character.offstage or (concealed and character.side != "party")
    ruling.emit(Lifted(character.id, offstage))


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
