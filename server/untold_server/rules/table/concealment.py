"""Hiding, being Detected, and being revealed."""

from collections.abc import Iterator

from untold_protocol import commands
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell


class Hid(TableEvent, frozen=True, tag="hid"):
    character: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, hidden=True, detected_by=())

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield tell(form(f"{after.known_as(self.character)} slips out of sight.", self.character))


class Detected(TableEvent, frozen=True, tag="detected"):
    character: str
    by: str

    def evolve(self, state: AnyState) -> AnyState:
        known_to = state.play.characters[self.character].detected_by
        return state.with_character(self.character, detected_by=(*known_to, self.by))

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        text = f"{after.known_as(self.by)} Detects {after.known_as(self.character)}."
        to = controllers(after, self.by)
        yield tell(form(text, self.by, self.character, to=to), reveals=bool(to))


class Revealed(TableEvent, frozen=True, tag="revealed"):
    character: str

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_character(self.character, hidden=False, detected_by=())

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield tell(form(f"{after.known_as(self.character)} is revealed.", self.character))


def hide_character(ruling: AnyRuling, command: commands.HideCharacter) -> None:
    character = ruling.seen(command.character)
    ruling.overrule = True
    if command.hidden:
        ruling.emit(Hid(character.id))
    elif character.hidden:
        ruling.emit(Revealed(character.id))


DECIDES: Deciders = {commands.HideCharacter: hide_character}
