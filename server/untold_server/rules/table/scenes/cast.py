"""Who plays each part of a scene. Someone who is in two scenes is one character."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.pack import Scene
from untold_protocol.scenes import Part, SceneLayout
from untold_server.rules.table.characters import introduce
from untold_server.rules.table.maps.tokens import PortraitSet, TokenSized
from untold_server.rules.table.names import automatic_name
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState, Character


def parts_in(state: AnyState, key: str) -> Iterator[Part]:
    """The pack says who is in the scene, since it may have been edited since it was saved."""
    scene: Scene = state.setup.pack.scenes[key]
    templates = state.setup.pack.templates
    saved = list(state.setup.layouts.get(key, SceneLayout()).parts)
    for number, member in enumerate(scene.cast):
        alike = [part for part in saved if part.template == member.template]
        if found := min(alike, key=lambda part: part.name != member.name, default=None):
            saved.remove(found)
        person = f"{member.template}/{member.name}" if member.name else f"{key}/{number}"
        part = found or Part(person, member.template)
        yield replace(part, name=member.name, side=member.side, hidden=member.hidden)
    yield from (part for part in saved if part.template not in templates)


def player_of(state: AnyState, part: Part) -> Character | None:
    cast = state.play.characters.values()
    template = state.setup.pack.templates.get(part.template)
    known = (c for c in cast if part.person in (c.id, c.person))
    only = (c for c in cast if template and template.unique and c.template == part.template)
    return next(known, None) or next(only, None)


def engage(ruling: AnyRuling, part: Part) -> Character | None:
    """A newcomer for the part, off stage. There is none for a part that has no template."""
    template = ruling.state.setup.pack.templates.get(part.template)
    if template is None:
        return None
    character = Character(
        id=ruling.chance.new_id("secret character"),
        name=part.name or automatic_name(ruling, template, secret=True),
        template=part.template,
        side=part.side,
        offstage=True,
        alias=part.alias,
        person=part.person,
    )
    introduce(ruling, character)
    ruling.game.enter(ruling, character.id)
    if part.size > 1:
        ruling.emit(TokenSized(character.id, part.size))
    if part.portrait:
        ruling.emit(PortraitSet(character.id, part.portrait, disguise=False))
    return character
