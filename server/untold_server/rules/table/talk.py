"""Chat, whispers and free rolls. None of it is play, so an undo leaves it standing."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol import commands
from untold_protocol.feed import Sum
from untold_server.rules.table.dice import read_typed
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Form, Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell


class Said(TableEvent, frozen=True, tag="said"):
    seat: str | None
    text: str
    to: str | None = None
    character: str | None = None

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        if self.character is None:
            yield tell(self._by(after, seat_name(after, self.seat)))
        else:
            named = self._by(after, after.known_as(self.character), self.character)
            yield tell(named, self._by(after, "A voice"))

    def _by(self, state: AnyState, speaker: str, *about: str) -> Form:
        if self.to is None:
            told = form(f"{speaker}: {self.text}", *about, kind="say")
        else:
            speaker += f" to {seat_name(state, self.to)}"
            pair = (self.seat, self.to) if self.seat else (self.to,)
            told = form(f"{speaker}: {self.text}", *about, to=pair, kind="whisper")
        return _signed(told, self.seat, speaker, self.text)


class Rolled(TableEvent, frozen=True, tag="rolled"):
    seat: str | None
    notation: str
    rolled: Sum
    secrecy: str | None = None

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        roller, total = seat_name(after, self.seat), self.rolled.total
        self_and_gm = (self.seat,) if self.seat else GM_ONLY
        to, how = {
            None: (EVERYONE, ""),
            "gm": (self_and_gm, " for the GM"),
            "blind": (GM_ONLY, " blind"),
        }[self.secrecy]
        label = "" if self.rolled.label == self.notation else f" ({self.rolled.label})"
        rolls = f"{roller} rolls {self.notation}{label}{how}"
        forms = [form(f"{rolls}: {total}", to=to, kind="roll", sums=(self.rolled,), total=total)]
        if self.secrecy == "blind":
            forms.append(form(f"{rolls}. Only the GM sees it.", to=self_and_gm, kind="roll"))
        yield tell(*(_signed(told, self.seat, roller) for told in forms))


def seat_name(state: AnyState, seat: str | None) -> str:
    return state.setup.seats[seat].name if seat else "The table"


def _signed(told: Form, seat: str | None, speaker: str, said: str | None = None) -> Form:
    return replace(told, item=replace(told.item, seat=seat, speaker=speaker, said=said))


def say(ruling: AnyRuling, command: commands.Say) -> None:
    if not command.text.strip():
        raise Refused("bad_message", "There is nothing to say: the message is empty.")
    if command.to is not None:
        ruling.seat(command.to)
    if command.character is not None:
        ruling.controlled(command.character)
    ruling.emit(Said(ruling.actor.seat, command.text, command.to, command.character))


def roll(ruling: AnyRuling, command: commands.Roll) -> None:
    expression = read_typed(command.expression, "expression")
    rolled = ruling.dice.roll(expression.label or expression.text, command.expression)
    ruling.emit(Rolled(ruling.actor.seat, expression.text, rolled, command.secrecy))


DECIDES: Deciders = {commands.Say: say, commands.Roll: roll}
