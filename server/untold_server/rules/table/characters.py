"""Adding, naming and removing characters."""

from collections.abc import Iterator

from untold_protocol import commands, limits
from untold_protocol.base import Side
from untold_protocol.feed import Kind
from untold_protocol.pack import Template
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.names import automatic_name
from untold_server.rules.table.refusal import Refused, not_found, tidy_name
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.telling import form, tell

SIDE_NAMES: dict[Side, str] = {"party": "the party", "ally": "the allies", "foe": "the foes"}


class CharacterAdded(TableEvent, frozen=True, tag="character_added"):
    character: Character
    owner: str | None = None

    def evolve(self, state: AnyState) -> AnyState:
        added = self.character
        if self.owner:
            state = state.with_setup(owners=state.setup.owners | {added.id: self.owner})
        return state.with_play(characters=state.play.characters | {added.id: added})

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        added = self.character
        does = "waits off stage" if added.offstage else "lies hidden" if added.hidden else "enters"
        played = f", played by {after.setup.seats[self.owner].name}" if self.owner else ""
        kind: Kind = "table" if added.offstage else "play"
        yield tell(form(f"{added.known_as} {does}{played}.", added.id, kind=kind))


class CharacterRemoved(TableEvent, frozen=True, tag="character_removed"):
    character: str

    def evolve(self, state: AnyState) -> AnyState:
        rest = {c.id: c for c in state.play.characters.values() if c.id != self.character}
        moves = {key: made for key, made in state.play.moves.items() if key in rest}
        return state.with_play(characters=rest, moves=moves)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield tell(form(f"{before.known_as(self.character)} is removed from play.", self.character))


class CharacterRenamed(TableEvent, frozen=True, tag="character_renamed"):
    character: str
    name: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, name=self.name)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        was = before.play.characters[self.character]
        to = controllers(after, was.id) if was.alias else None
        yield tell(form(f"{was.name} is now called {self.name}.", was.id, to=to))


class SideChanged(TableEvent, frozen=True, tag="side_changed"):
    character: str
    side: Side

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, side=self.side)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} joins {SIDE_NAMES[self.side]}."
        yield tell(form(text, self.character))


def add_character(ruling: AnyRuling, command: commands.AddCharacter) -> None:
    owner = command.owner
    if ruling.actor.role != "gm":
        if (
            owner not in (None, ruling.actor.seat)
            or command.side
            or command.hidden
            or command.offstage
        ):
            raise Refused("forbidden", "A player's new character takes only a template and a name.")
        owner = ruling.actor.seat
    check_may_add(ruling)
    template = find_template(ruling, command.template)
    if command.first:
        _check_unplayed(ruling, command.template, template.name)
    secret = command.hidden or command.offstage
    character = Character(
        id=ruling.chance.new_id("character"),
        name=tidy_name(command.name or automatic_name(ruling, template, secret)),
        template=command.template,
        side=command.side or ("party" if owner else "foe"),
        offstage=command.offstage,
        hidden=command.hidden,
    )
    introduce(ruling, character, owner)
    ruling.game.enter(ruling, character.id)
    ruling.created = character.id


def _check_unplayed(ruling: AnyRuling, template: str, name: str) -> None:
    """Goes by what the asker can see, so a hidden or disguised hero is not given away."""
    setup, cast = ruling.state.setup, ruling.state.play.characters
    for character, owner in setup.owners.items():
        hero = cast[character] if character in ruling.sight.seen else None
        if hero and hero.template == template and hero.known_as == name:
            player = setup.seats[owner].name
            raise Refused("taken", f"{player} has just picked {name}. Pick again.")


def check_may_add(ruling: AnyRuling) -> None:
    if ruling.actor.role != "gm" and not ruling.state.setup.settings.players_add_characters:
        raise Refused("forbidden", "At this table the GM adds the characters.")


def find_template(ruling: AnyRuling, template_id: str) -> Template:
    """The GM's own templates do not exist for a player."""
    template: Template | None = ruling.state.setup.pack.templates.get(template_id)
    if (
        template is None
        or ruling.state.is_retired("templates", template_id)
        or not (template.playable or ruling.actor.role == "gm")
    ):
        raise not_found("template")
    return template


def introduce(ruling: AnyRuling, character: Character, owner: str | None = None) -> None:
    """Adds a character. The game then gives it a sheet."""
    if owner is not None:
        ruling.seat(owner)
    most = limits.CHARACTERS_PER_PLAYER
    if ruling.actor.role != "gm" and len(ruling.sight.controlled) >= most:
        raise Refused("too_many", f"You can have {most} characters. One must be removed first.")
    if len(ruling.state.play.characters) >= limits.CHARACTERS:
        raise Refused("too_many", "The table is full. The GM must remove a character first.")
    ruling.emit(CharacterAdded(character, owner))


def remove_character(ruling: AnyRuling, command: commands.RemoveCharacter) -> None:
    ruling.seen(command.character)
    ruling.game.leave(ruling, command.character)
    ruling.emit(CharacterRemoved(command.character))


def rename_character(ruling: AnyRuling, command: commands.RenameCharacter) -> None:
    character, name = ruling.controlled(command.character), tidy_name(command.name)
    if name != character.name:
        ruling.emit(CharacterRenamed(character.id, name))


def change_side(ruling: AnyRuling, command: commands.ChangeSide) -> None:
    if ruling.seen(command.character).side != command.side:
        ruling.overrule = True
        ruling.emit(SideChanged(command.character, command.side))


DECIDES: Deciders = {
    commands.AddCharacter: add_character,
    commands.RemoveCharacter: remove_character,
    commands.RenameCharacter: rename_character,
    commands.ChangeSide: change_side,
}
