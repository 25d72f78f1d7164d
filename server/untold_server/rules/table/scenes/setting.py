"""Setting a scene: the last one is cleared and the next comes on, in one step of undo."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from untold_protocol import scenes
from untold_protocol.base import Side, Square
from untold_protocol.commands import DisguiseCharacter
from untold_protocol.scenes import Part, SceneLayout
from untold_server.rules.table.disguise import disguise_character
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import GM_ONLY, Item
from untold_server.rules.table.maps.landing import landings
from untold_server.rules.table.maps.shelf import change_map
from untold_server.rules.table.maps.tokens import StartSet
from untold_server.rules.table.maps.travel import Carried, bring_party
from untold_server.rules.table.refusal import Refused, not_found
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.scenes.cast import engage, parts_in, player_of
from untold_server.rules.table.scenes.saving import stays_with_the_party
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.stage import find_scene, write_clues
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell


class SceneChanged(TableEvent, frozen=True, tag="scene_changed"):
    scene: str
    name: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_play(scene=self.scene)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        # A scene's name can say more than the players see of it.
        yield tell(form(f"The scene changes: {self.name}.", to=GM_ONLY), form("The scene changes."))


class StageCleared(TableEvent, frozen=True, tag="stage_cleared"):
    characters: tuple[str, ...]

    def evolve(self, state: AnyState) -> AnyState:
        cast = state.play.characters
        benched = {key: replace(cast[key], offstage=True) for key in self.characters}
        return state.with_play(characters=cast | benched)


class PartTaken(TableEvent, frozen=True, tag="part_taken"):
    character: str
    scene: str
    side: Side
    hidden: bool = False
    map: str | None = None
    at: Square | None = None
    unseen: bool = False
    """It waits on a map that is not shown, or with no square off stage."""

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_token(self.character, self.map, self.at).with_character(
            self.character,
            scene=self.scene,
            side=self.side,
            offstage=self.unseen and self.map is None,
            hidden=self.hidden,
            detected_by=(),
        )

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        if self.unseen:
            name = after.play.characters[self.character].name
            text = f"{name} waits for {after.setup.pack.scenes[self.scene].name}."
            yield tell(form(text, self.character, to=GM_ONLY, kind="table"))
            return
        does = "lies hidden" if self.hidden else "enters"
        yield tell(form(f"{after.known_as(self.character)} {does}.", self.character))


def _prepared(ruling: AnyRuling, key: str) -> tuple[SceneLayout, str | None]:
    """Its layout, and its map unless that has been removed."""
    find_scene(ruling, key)
    if ruling.state.is_retired("scenes", key):
        raise not_found("scene")
    layout = ruling.state.setup.layouts.get(key, SceneLayout())
    chart = ruling.state.setup.atlas.maps.get(layout.map or "")
    return layout, layout.map if chart and not chart.retired else None


def set_scene(ruling: AnyRuling, command: scenes.SetScene) -> None:
    key = command.scene
    layout, on_map = _prepared(ruling, key)
    chart = ruling.state.setup.atlas.maps.get(layout.map or "")

    ruling.emit(SceneChanged(key, find_scene(ruling, key).name))
    ruling.game.end_encounter(ruling)
    _clear_stage(ruling, on_map)
    cast = _gather_cast(ruling, key)
    if on_map:
        _place_party(ruling, on_map, layout.starts)
    change_map(ruling, on_map)
    bring_party(ruling)
    for character, part in cast.items():
        place = (on_map, part.at) if on_map and part.at else (None, None)
        # Without the map that would have concealed it, a creature waits off stage.
        if chart and part.at and not on_map and chart.any_fog(part.at, part.at):
            continue
        ruling.emit(PartTaken(character, key, part.side, part.hidden, *place))
    write_clues(ruling, key)
    ruling.overrule = False


def lay_out_scene(ruling: AnyRuling, command: scenes.LayOutScene) -> None:
    """Unseen, so that the GM can look it over, change it and save it again."""
    state, key = ruling.state, command.scene
    layout, on_map = _prepared(ruling, key)
    if on_map and on_map == state.setup.atlas.shown:
        message = "The players can see this scene's map. Show another, or put it away, first."
        raise Refused("in_play", message)

    everyone = state.play.characters.values()
    there = (c for c in everyone if on_map and c.map == on_map)
    if waiting := tuple(c.id for c in there if not stays_with_the_party(state, c)):
        ruling.emit(StageCleared(waiting))
        for character in waiting:
            ruling.emit(Carried(character, None))
    for character, part in _gather_cast(ruling, key, busy=on_stage(state)).items():
        chart, at = (on_map, part.at) if on_map and part.at else (None, None)
        ruling.emit(PartTaken(character, key, part.side, part.hidden, chart, at, unseen=True))
    party = (c for c in on_stage(state).values() if c.side == "party")
    if on_map:
        for hero, at in zip(party, layout.starts, strict=False):
            ruling.emit(StartSet(hero.id, on_map, at))
    ruling.overrule = False


def _clear_stage(ruling: AnyRuling, next_map: str | None) -> None:
    """Of those in play, and of any who wait on the next map for another scene."""
    state = ruling.state
    at_hand = (None, state.setup.atlas.shown, next_map)
    cast = (c for c in state.play.characters.values() if not c.offstage and c.map in at_hand)
    if leaving := tuple(c.id for c in cast if not stays_with_the_party(state, c)):
        ruling.emit(StageCleared(leaving))


def _gather_cast(ruling: AnyRuling, scene: str, busy: Container[str] = ()) -> dict[str, Part]:
    """By character. It is done off stage, so that a change of guise is not seen.

    Those who are `busy` are left as they are, and out of the result.
    """
    cast: dict[str, Part] = {}
    for part in parts_in(ruling.state, scene):
        character = player_of(ruling.state, part)
        if character and character.id in busy:
            continue
        if character is None or character.id in cast:
            character = engage(ruling, part)
        if character and not stays_with_the_party(ruling.state, character):
            disguise_character(ruling, DisguiseCharacter(character.id, part.alias))
            cast[character.id] = part
    return cast


def _place_party(ruling: AnyRuling, on_map: str, starts: tuple[Square, ...]) -> None:
    """Before the map is shown, so that nobody looks round from anywhere else on it."""
    state = ruling.state
    cast = (c for c in state.play.characters.values() if not c.offstage)
    party = [c for c in cast if stays_with_the_party(state, c)]
    for character, at in zip(party, starts, strict=False):
        ruling.emit(Carried(character.id, on_map, at))
    if starts:
        for character, at in landings(ruling.state, party[len(starts) :], on_map, starts[0]):
            ruling.emit(Carried(character.id, on_map, at))


DECIDES: Deciders = {scenes.SetScene: set_scene, scenes.LayOutScene: lay_out_scene}
