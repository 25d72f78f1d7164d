"""What lasts for so many of its bearer's turns. A turn that is already open does not count."""

from untold_server.rules.effects.state import ongoing, put, with_ongoing
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState


class TimersSet(TableEvent, frozen=True, tag="timers_set"):
    character: str
    timers: dict[str, int]

    def evolve(self, state: AnyState) -> AnyState:
        timers = put(ongoing(state).timers, self.character, self.timers or None)
        return with_ongoing(state, timers=timers)


def timers_of(state: AnyState, character: str) -> dict[str, int]:
    return ongoing(state).timers.get(character, {})


def set_timer(ruling: AnyRuling, character: str, key: str, turns: int | None) -> None:
    """With None, it has no timer."""
    timers = timers_of(ruling.state, character)
    if timers.get(key) != turns:
        ruling.emit(TimersSet(character, put(timers, key, turns)))


def prolong(ruling: AnyRuling, character: str, key: str, turns: int | None) -> None:
    """A second dose never cuts the first one short."""
    left = timers_of(ruling.state, character).get(key, 0)
    set_timer(ruling, character, key, turns and max(turns, left))


def count_down(ruling: AnyRuling, character: str) -> None:
    """As a turn starts. What reaches 0 ends with that turn."""
    if timers := timers_of(ruling.state, character):
        ruling.emit(TimersSet(character, {key: max(0, n - 1) for key, n in timers.items()}))


def timed(state: AnyState) -> list[tuple[str, str, int]]:
    """Each bearer, what it bears, and the turns to come."""
    return [(c, key, n) for c, own in ongoing(state).timers.items() for key, n in own.items()]
