"""Who plays whom. This is setup, so an undo never takes a character from its player."""

from collections.abc import Iterator

from untold_protocol import commands
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.talk import seat_name
from untold_server.rules.table.telling import form, tell


class CharacterAssigned(TableEvent, frozen=True, tag="character_assigned"):
    character: str
    owner: str | None

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(
            owners=_handed(state.setup.owners, self.character, self.owner),
            loans=_handed(state.setup.loans, self.character, None),
        )

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        player = seat_name(after, self.owner) if self.owner else "The GM"
        text = f"{player} now plays {after.known_as(self.character)}."
        yield tell(form(text, self.character, kind="table"))


class CharacterLent(TableEvent, frozen=True, tag="character_lent"):
    character: str
    to: str | None

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_setup(loans=_handed(state.setup.loans, self.character, self.to))

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        if self.character not in after.play.characters:
            return
        loan = f"lent to {seat_name(after, self.to)}" if self.to else "no longer on loan"
        text = f"{after.known_as(self.character)} is {loan}."
        yield tell(form(text, self.character, kind="table"))


def _handed(holders: dict[str, str], character: str, seat: str | None) -> dict[str, str]:
    if seat is None:
        return {c: holder for c, holder in holders.items() if c != character}
    return holders | {character: seat}


def claim_character(ruling: AnyRuling, command: commands.ClaimCharacter) -> None:
    character = ruling.seen(command.character)
    if owner := ruling.state.setup.owners.get(character.id):
        player = seat_name(ruling.state, owner)
        raise Refused("forbidden", f"{player} already plays {character.known_as}.")
    if character.side != "party":
        raise Refused("forbidden", f"{character.known_as} is not one of the party.")
    ruling.emit(CharacterAssigned(character.id, ruling.actor.seat))


def assign_character(ruling: AnyRuling, command: commands.AssignCharacter) -> None:
    ruling.seen(command.character)
    if command.owner:
        ruling.seat(command.owner)
    ruling.emit(CharacterAssigned(command.character, command.owner))


def lend_character(ruling: AnyRuling, command: commands.LendCharacter) -> None:
    ruling.seen(command.character)
    if command.to:
        ruling.seat(command.to)
    ruling.emit(CharacterLent(command.character, command.to))


DECIDES: Deciders = {
    commands.ClaimCharacter: claim_character,
    commands.AssignCharacter: assign_character,
    commands.LendCharacter: lend_character,
}
