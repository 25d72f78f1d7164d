"""What stands between damage and its victim: its kind first, and then a shield."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from untold_protocol.feed import Part
from untold_server.rules.effects.entries import Borne
from untold_server.rules.effects.state import ongoing, put, with_ongoing
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Item
from untold_server.rules.table.ruling import AnyRuling
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell

Bearing = Literal["Immune to", "Resists", "Vulnerable to"] | None
"""How someone takes one kind of damage."""
_HALVES_TAKEN: dict[Bearing, int] = {"Immune to": 0, "Resists": 1, None: 2, "Vulnerable to": 4}


class ShieldSet(TableEvent, frozen=True, tag="shield_set"):
    character: str
    amount: int
    raised: bool = False
    secret: bool = False

    def evolve(self, state: AnyState) -> AnyState:
        shields = put(ongoing(state).shields, self.character, self.amount or None)
        return with_ongoing(state, shields=shields)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        if self.raised:
            text = f"{after.known_as(self.character)} has a shield that absorbs {self.amount}."
            yield tell(form(text, self.character, to=GM_ONLY if self.secret else EVERYONE))


def shield_of(state: AnyState, character: str) -> int:
    return ongoing(state).shields.get(character, 0)


def raise_shield(ruling: AnyRuling, character: str, amount: int, secret: bool = False) -> None:
    """Shields do not stack: the larger stands."""
    amount = max(amount, shield_of(ruling.state, character))
    ruling.emit(ShieldSet(character, amount, raised=True, secret=secret))


def drop_shields(ruling: AnyRuling) -> None:
    for character in ongoing(ruling.state).shields:
        ruling.emit(ShieldSet(character, 0))


def soften(
    ruling: AnyRuling, victim: str, amount: int, kind: str | None, borne: Sequence[Borne]
) -> tuple[Part, ...]:
    """What is added to or taken from `amount`, with each reason. It spends the shield."""
    how = bearing(kind, borne)
    parts = [Part(f"{how} {kind}", borne_out(amount, how) - amount)] if how else []
    shield = shield_of(ruling.state, victim)
    if absorbed := min(shield, amount + sum(part.value for part in parts)):
        ruling.emit(ShieldSet(victim, shield - absorbed))
        parts.append(Part("Shield", -absorbed))
    return tuple(part for part in parts if part.value)


def bearing(kind: str | None, borne: Sequence[Borne]) -> Bearing:
    """Immunity comes first. Resisting and being vulnerable cancel out."""
    if not kind:
        return None

    def among(lists: Iterable[Sequence[str]]) -> bool:
        return any(kind.casefold() == listed.casefold() for kinds in lists for listed in kinds)

    if among(entry.immune for entry in borne):
        return "Immune to"
    resists = among(entry.resists for entry in borne)
    if resists == among(entry.vulnerable for entry in borne):
        return None
    return "Resists" if resists else "Vulnerable to"


def borne_out(amount: int, how: Bearing) -> int:
    return amount * _HALVES_TAKEN[how] // 2


def share_of(damage: int, share: float) -> int:
    """Rounded down, but not by a float's last digit: 0.29 of 100 is 29."""
    return int(round(damage * share, 6))


def drops_below_half(before: int, after: int, full: int) -> bool:
    return 2 * after < full <= 2 * before
