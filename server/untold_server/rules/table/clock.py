"""Game time, which moves only by play or by the GM."""

from collections.abc import Iterator

from untold_protocol import commands
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell

MINUTE_S = 60
HOUR_S = 60 * MINUTE_S
DAY_S = 24 * HOUR_S


class TimePassed(TableEvent, frozen=True, tag="time_passed"):
    seconds: int

    def evolve(self, state: AnyState) -> AnyState:
        return state.with_play(clock_s=state.play.clock_s + self.seconds)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        yield tell(form(f"Time moves on by {in_words(self.seconds)}."))


def in_words(seconds: int) -> str:
    """As in "1 day 2 hours"."""
    words = []
    for unit, length_s in (("day", DAY_S), ("hour", HOUR_S), ("minute", MINUTE_S), ("second", 1)):
        count, seconds = divmod(seconds, length_s)
        if count:
            words.append(f"{count} {unit}{'' if count == 1 else 's'}")
    return " ".join(words) or "no time"


def advance_time(ruling: AnyRuling, command: commands.AdvanceTime) -> None:
    seconds = round(command.hours * HOUR_S)
    ruling.emit(TimePassed(seconds))
    ruling.game.pass_time(ruling, seconds)


DECIDES: Deciders = {commands.AdvanceTime: advance_time}
