"""Checks and Contests, which the GM calls for. Accepted Traits and Skills all stack."""

from collections.abc import Iterator

from untold_protocol.feed import Part, Sum
from untold_protocol.untold import commands
from untold_protocol.views import Refusal
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.telling import tell
from untold_server.rules.untold.numbers import bonus_part
from untold_server.rules.untold.secrecy import check_known, roll_forms
from untold_server.rules.untold.state import Ruling, State, UntoldEvent, sheet_of


class Checked(UntoldEvent, frozen=True, tag="checked"):
    character: str
    roll: Sum
    purpose: str | None = None
    difficulty: int | None = None

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        total, name = self.roll.total, after.known_as(self.character)
        text = f"{name} rolls {total} on a Check{_aside(self.purpose)}"
        if self.difficulty is not None:
            outcome = "a success" if total >= self.difficulty else "a failure"
            text += f" against {self.difficulty}: {outcome}"
        yield tell(*roll_forms(after, f"{text}.", self.character, sums=(self.roll,)))


class Contested(UntoldEvent, frozen=True, tag="contested"):
    character: str
    resister: str
    sums: tuple[Sum, Sum]
    won: bool
    purpose: str | None = None

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        text = (
            f"{after.known_as(self.character)} {'wins' if self.won else 'loses'} a Contest"
            f"{_aside(self.purpose)} with {after.known_as(self.resister)}: "
            f"{self.sums[0].total} against {self.sums[1].total}."
        )
        yield tell(*roll_forms(after, text, self.character, self.resister, sums=self.sums))


def prevails(lead: int, wins_ties: bool) -> bool:
    """A tie changes nothing, so by the book it goes to whoever resists."""
    return lead > 0 or (lead == 0 and wins_ties)


def call_check(ruling: Ruling, command: commands.CallCheck) -> None:
    roll = _roll(ruling, "Check", command.entrant)
    ruling.emit(Checked(command.entrant.character, roll, command.purpose, command.difficulty))


def call_contest(ruling: Ruling, command: commands.CallContest) -> None:
    entrant, resister = command.entrant, command.resister
    sums = _roll(ruling, "Contest", entrant), _roll(ruling, "Resistance", resister)
    if entrant.character == resister.character:
        raise Refused("bad_target", "A Contest takes two characters.")
    won = prevails(sums[0].total - sums[1].total, ruling.state.setup.house_rules.attacker_wins_ties)
    ruling.emit(Contested(entrant.character, resister.character, sums, won, command.purpose))


def _roll(ruling: Ruling, label: str, entrant: commands.Entrant) -> Sum:
    character, state = ruling.seen(entrant.character).id, ruling.state
    check_known(ruling, entrant.cards)
    parts = [bonus_part(state, character, entrant.bonus)] if entrant.bonus else []
    for key in dict.fromkeys(entrant.cards):
        card = state.setup.pack.cards[key]
        if card.talent is None:
            raise Refused("no_talent", f"{card.name} is neither a Trait nor a Skill.")
        if key not in sheet_of(state, character).in_play:
            ruling.require(Refusal("not_in_play", f"{card.name} is not in play."))
        parts.append(Part(card.name, card.talent.bonus))
    return ruling.dice.roll(label, "d20", parts, by=character)


def _aside(purpose: str | None) -> str:
    return f" ({purpose})" if purpose else ""


DECIDES: Deciders = {commands.CallCheck: call_check, commands.CallContest: call_contest}
