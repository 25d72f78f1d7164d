"""The stage: benching a character, and preparing a scene before the players see it."""

from collections.abc import Iterator

from untold_protocol import commands
from untold_protocol.pack import Scene
from untold_server.rules.table.characters import introduce
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import GM_ONLY, Item
from untold_server.rules.table.names import automatic_name
from untold_server.rules.table.notes import NoteSaved
from untold_server.rules.table.refusal import not_found
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState, Character, Note
from untold_server.rules.table.telling import form, tell


class Staged(TableEvent, frozen=True, tag="staged"):
    character: str
    on: bool

    def evolve(self, state: AnyState) -> AnyState:
        if not self.on:
            return state.with_character(self.character, offstage=True)
        # A token left on a map that is not shown would keep its character off stage.
        if state.play.characters[self.character].map != state.setup.atlas.shown:
            state = state.with_token(self.character, None, None)
        return state.with_character(self.character, offstage=False)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        does = "enters" if self.on else "leaves the stage"
        yield tell(form(f"{after.known_as(self.character)} {does}.", self.character))


class SceneStaged(TableEvent, frozen=True, tag="scene_staged"):
    scene: str
    name: str
    on: bool

    def evolve(self, state: AnyState) -> AnyState:
        if self.on:
            return state.with_play(scene=self.scene)
        return state.with_play(scene=None) if state.play.scene == self.scene else state

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        # A scene's name can say more than the players see of it.
        text = f"{self.name} is {'on' if self.on else 'off'} stage."
        yield tell(form(text, to=GM_ONLY, kind="play" if self.on else "table"))


def stage_character(ruling: AnyRuling, command: commands.StageCharacter) -> None:
    character = ruling.seen(command.character)
    elsewhere = character.map not in (None, ruling.state.setup.atlas.shown)
    if character.offstage == command.on or (command.on and elsewhere):
        ruling.emit(Staged(character.id, command.on))


def add_scene(ruling: AnyRuling, command: commands.AddScene) -> None:
    scene = find_scene(ruling, command.scene)
    if ruling.state.is_retired("scenes", command.scene):
        raise not_found("scene")
    if not (command.offstage and ruling.state.play.scene == command.scene):
        ruling.emit(SceneStaged(command.scene, scene.name, not command.offstage))
    for member in scene.cast:
        template = ruling.state.setup.pack.templates[member.template]
        secret = member.hidden or command.offstage
        character = Character(
            id=ruling.chance.new_id("secret character" if secret else "character"),
            name=member.name or automatic_name(ruling, template, secret),
            template=member.template,
            side=member.side,
            offstage=command.offstage,
            hidden=member.hidden,
            scene=command.scene,
        )
        introduce(ruling, character)
        ruling.game.enter(ruling, character.id)
    write_clues(ruling, command.scene)


def write_clues(ruling: AnyRuling, scene: str) -> None:
    """Each becomes a private note, once."""
    written = {note.text for note in ruling.state.setup.notes.values() if note.scene == scene}
    for clue in find_scene(ruling, scene).clues:
        if clue not in written:
            ruling.emit(NoteSaved(ruling.chance.new_id("note"), Note("A clue", clue, scene=scene)))


def stage_scene(ruling: AnyRuling, command: commands.StageScene) -> None:
    ruling.emit(SceneStaged(command.scene, find_scene(ruling, command.scene).name, command.on))
    for character in ruling.state.play.characters.values():
        if character.scene == command.scene and character.offstage == command.on:
            ruling.emit(Staged(character.id, command.on))


def find_scene(ruling: AnyRuling, scene_id: str) -> Scene:
    scene: Scene | None = ruling.state.setup.pack.scenes.get(scene_id)
    if scene is None:
        raise not_found("scene")
    return scene


DECIDES: Deciders = {
    commands.StageCharacter: stage_character,
    commands.AddScene: add_scene,
    commands.StageScene: stage_scene,
}
