"""A roll that is built and not yet rolled. The referee and the odds both start from one."""

from functools import lru_cache

from msgspec import Struct

from untold_protocol.feed import Part, Sum
from untold_protocol.odds import Span
from untold_server.rules.dice import parse
from untold_server.rules.dice.counting import chances
from untold_server.rules.table.dice import Dice


class Roll(Struct, frozen=True, gc=False):
    label: str
    notation: str
    bonuses: tuple[Part, ...]
    by: str

    @property
    def bonus(self) -> int:
        return sum([part.value for part in self.bonuses])

    @property
    def span(self) -> Span:
        low, high = parse(self.notation).bounds
        return Span(low + self.bonus, high + self.bonus)

    def chance_of(self, least: int) -> float | None:
        """Of this total or more. None if the dice are too many to count."""
        return _at_least(self.notation, least - self.bonus)

    def rolled(self, dice: Dice) -> Sum:
        return dice.roll(self.label, self.notation, self.bonuses, self.by)


@lru_cache(maxsize=4096)
def _at_least(notation: str, least: int) -> float | None:
    ways = chances(notation)
    return None if ways is None else sum(p for total, p in ways.items() if total >= least)
