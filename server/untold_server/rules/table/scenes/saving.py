"""Saving a scene. Its name and cast go into the pack, and where they stand into its layout."""

import re
from itertools import count

from msgspec import json
from msgspec.structs import replace

from untold_protocol import limits, scenes
from untold_protocol.base import Square
from untold_protocol.commands import SaveContent
from untold_protocol.pack import CastMember
from untold_protocol.scenes import Part, SceneLayout
from untold_server.rules.table.content import save_content
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.maps.finding import changed_map, find_map
from untold_server.rules.table.notes import NoteSaved
from untold_server.rules.table.refusal import Refused, not_found, tidy_name
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.scenes.cast import player_of
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.stage import find_scene
from untold_server.rules.table.state import AnyState, Character


class SceneSaved(TableEvent, frozen=True, tag="scene_saved"):
    scene: str
    layout: SceneLayout
    keeps_fog: bool = False
    """The fog that was prepared stays, whatever has been lifted since."""

    def evolve(self, state: AnyState) -> AnyState:
        order = tuple(dict.fromkeys((*state.setup.running_order, self.scene)))
        if (key := self.layout.map) and not self.keeps_fog:
            state = changed_map(state, key, prepared_fog=state.setup.atlas.maps[key].fog)
        return state.with_setup(
            layouts=state.setup.layouts | {self.scene: self.layout}, running_order=order
        )


class ScenesOrdered(TableEvent, frozen=True, tag="scenes_ordered"):
    order: tuple[str, ...]

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(running_order=self.order)


def save_scene(ruling: AnyRuling, command: scenes.SaveScene) -> None:
    state, name = ruling.state, tidy_name(command.name)
    entry = json.decode(json.encode(find_scene(ruling, command.scene))) if command.scene else {}
    layout = state.setup.layouts.get(command.scene or "", SceneLayout())
    if not command.keep_cast:
        layout = _as_it_stands(ruling, command, layout)
        # One that was built at the table has no template, and is in the layout alone.
        cast = [
            CastMember(part.template, part.name, part.side, part.hidden)
            for part in layout.parts
            if part.template in state.setup.pack.templates
        ]
        entry["cast"] = json.decode(json.encode(cast))
    if command.start:
        find_map(ruling, layout.map or "", command.start)
        layout = replace(layout, starts=(command.start,))
    key = ruling.created = command.scene or _free_id(state, name)
    entry |= {"name": name, "text": command.text}
    save_content(ruling, SaveContent({"scenes": {key: entry}}))
    ruling.emit(SceneSaved(key, replace(layout, backdrop=command.backdrop), command.keep_cast))
    if command.notes is not None:
        _file_handouts(ruling, key, set(command.notes))


def _as_it_stands(
    ruling: AnyRuling, command: scenes.SaveScene, earlier: SceneLayout
) -> SceneLayout:
    state, same_map = ruling.state, earlier.map == command.map
    if command.map:
        find_map(ruling, command.map)
    # Someone who is on stage for another scene cannot be arranged for this one.
    kept = {
        player.id: part
        for part in (earlier.parts if same_map else ())
        if (player := player_of(state, part))
        and player.id in on_stage(state)
        and player.scene not in (None, command.scene)
    }
    parts = tuple(kept.get(c.id) or _part(state, c, command.map) for c in _cast(ruling, command))
    if len(parts) > limits.SCENE_CAST:
        raise Refused("too_many", f"A scene's cast can be {limits.SCENE_CAST} strong.")
    party = (c for c in state.play.characters.values() if c.side == "party" and not c.offstage)
    starts = tuple(at for character in party if (at := _square(character, command.map)))
    return SceneLayout(command.map, parts, starts or (earlier.starts if same_map else ()))


def stays_with_the_party(state: AnyState, character: Character) -> bool:
    return character.side == "party" or character.id in state.setup.owners


def _cast(ruling: AnyRuling, command: scenes.SaveScene) -> list[Character]:
    state = ruling.state
    if command.characters is not None:
        chosen = [ruling.seen(key) for key in dict.fromkeys(command.characters)]
    elif command.map in (None, state.setup.atlas.shown):
        chosen = list(on_stage(state).values())
    else:
        cast = state.play.characters.values()
        chosen = [each for each in cast if each.map == command.map and not each.offstage]
    return [character for character in chosen if not stays_with_the_party(state, character)]


def _part(state: AnyState, character: Character, on_map: str | None) -> Part:
    token = state.setup.atlas.token(character.id)
    return Part(
        person=character.person or character.id,
        template=character.template,
        name=character.name,
        side=character.side,
        hidden=character.hidden,
        at=_square(character, on_map),
        alias=character.alias,
        size=token.size,
        portrait=token.portrait,
    )


def _square(character: Character, on_map: str | None) -> Square | None:
    if on_map is None:
        return None
    return character.at if character.map == on_map else character.squares.get(on_map)


def _free_id(state: AnyState, name: str) -> str:
    stem = "-".join(re.findall(r"[a-z0-9]+", name.lower())) or "scene"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in ids if key not in state.setup.pack.scenes)


def _file_handouts(ruling: AnyRuling, scene: str, wanted: set[str]) -> None:
    notes = {key: note for key, note in ruling.state.setup.notes.items() if not note.retired}
    if wanted - notes.keys():
        raise not_found("note")
    for key, note in notes.items():
        if (key in wanted) != (note.scene == scene):
            filed = replace(note, scene=scene if key in wanted else None)
            ruling.emit(NoteSaved(key, replace(filed, revision=note.revision + 1)))


def move_scene(ruling: AnyRuling, command: scenes.MoveScene) -> None:
    prepared = ruling.state.setup.running_order
    order = [key for key in prepared if key != command.scene]
    if command.scene not in prepared or command.before not in (None, *order):
        raise not_found("prepared scene")
    order.insert(order.index(command.before) if command.before else len(order), command.scene)
    ruling.emit(ScenesOrdered(tuple(order)))


DECIDES: Deciders = {scenes.SaveScene: save_scene, scenes.MoveScene: move_scene}
