"""Limits: so many uses a Round, an encounter or a day."""

from untold_protocol.effects import Limit, Per
from untold_protocol.views import Refusal
from untold_server.rules.effects.state import Tally, ongoing, with_ongoing
from untold_server.rules.effects.words import how_often
from untold_server.rules.table.clock import DAY_S
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState

THIS: dict[Per, str] = {"round": "this Round", "encounter": "this encounter", "day": "today"}


class UseCounted(TableEvent, frozen=True, tag="use_counted"):
    character: str
    key: str
    tally: Tally

    def evolve(self, state: AnyState) -> AnyState:
        uses = ongoing(state).uses
        own = uses.get(self.character, {}) | {self.key: self.tally}
        return with_ongoing(state, uses=uses | {self.character: own})


class UsesRenewed(TableEvent, frozen=True, tag="uses_renewed"):
    pers: tuple[Per, ...]

    def evolve(self, state: AnyState) -> AnyState:
        uses = {
            character: kept
            for character, own in ongoing(state).uses.items()
            if (kept := {key: tally for key, tally in own.items() if tally.per not in self.pers})
        }
        return with_ongoing(state, uses=uses)


def uses_left(state: AnyState, character: str, key: str, limit: Limit) -> int:
    return max(0, limit.times - _used(state, character, key, limit))


def uses_in_words(state: AnyState, character: str, key: str, limit: Limit | None) -> str | None:
    if limit is None:
        return None
    return f"{uses_left(state, character, key, limit)} of {limit.times} left {THIS[limit.per]}"


def no_uses(
    state: AnyState, character: str, key: str, limit: Limit | None, name: str
) -> Refusal | None:
    if limit is None or uses_left(state, character, key, limit):
        return None
    return Refusal("no_uses", f"{name} works {how_often(limit)}, and has no use left.")


def count_use(
    ruling: AnyRuling, character: str, key: str, limit: Limit | None, in_rounds: bool
) -> None:
    """A limit by the Round binds only while there are Rounds."""
    if limit and (in_rounds or limit.per != "round"):
        used = _used(ruling.state, character, key, limit) + 1
        ruling.emit(UseCounted(character, key, Tally(used, limit.per, _today(ruling.state))))


def renew(ruling: AnyRuling, *pers: Per) -> None:
    tallies = (tally for own in ongoing(ruling.state).uses.values() for tally in own.values())
    if any(tally.per in pers for tally in tallies):
        ruling.emit(UsesRenewed(pers))


def _used(state: AnyState, character: str, key: str, limit: Limit) -> int:
    tally = ongoing(state).uses.get(character, {}).get(key)
    if (
        tally is None
        or tally.per != limit.per
        or (tally.per == "day" and tally.day != _today(state))
    ):
        return 0
    return tally.used


def _today(state: AnyState) -> int:
    return state.play.clock_s // DAY_S
