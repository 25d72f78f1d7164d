"""Parsed notation: arithmetic over pools of dice. Rolling it cannot fail."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from untold_protocol.feed import Die, Part, Sum
from untold_server.rules.dice.pool import Cup, Entered, Pool

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Number:
    value: int

    @property
    def text(self) -> str:
        return str(self.value)

    @property
    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    def roll(self, cup: Cup) -> tuple[int, list[Die]]:
        return self.value, []


@dataclass(frozen=True)
class Wrapped:
    """A term in brackets, or with a minus sign before it, or a `[tag]` after it."""

    inner: "Term"
    before: str = ""
    after: str = ""

    @property
    def sign(self) -> int:
        return -1 if self.before == "-" else 1

    @property
    def text(self) -> str:
        return self.before + self.inner.text + self.after

    @property
    def bounds(self) -> tuple[int, int]:
        low, high = sorted(self.sign * bound for bound in self.inner.bounds)
        return low, high

    def roll(self, cup: Cup) -> tuple[int, list[Die]]:
        value, dice = self.inner.roll(cup)
        return self.sign * value, dice


@dataclass(frozen=True)
class Operation:
    left: "Term"
    symbol: str
    right: "Term"

    @property
    def text(self) -> str:
        return self.left.text + self.symbol + self.right.text

    @cached_property
    def bounds(self) -> tuple[int, int]:
        operate = OPERATIONS[self.symbol]
        right = self.right.bounds
        corners = [operate(a, b) for a in self.left.bounds for b in right]
        return min(corners), max(corners)

    def roll(self, cup: Cup) -> tuple[int, list[Die]]:
        left, left_dice = self.left.roll(cup)
        right, right_dice = self.right.roll(cup)
        return OPERATIONS[self.symbol](left, right), left_dice + right_dice


Term = Number | Pool | Wrapped | Operation


@dataclass(frozen=True)
class Expression:
    term: Term
    label: str = ""
    """The words after the notation, such as "stealth"."""

    @property
    def text(self) -> str:
        """The notation, tidied and without its label."""
        return self.term.text

    @property
    def bounds(self) -> tuple[int, int]:
        """No total falls outside these two."""
        return self.term.bounds

    def roll(self, die: Callable[[int], int], entered: Entered = lambda _faces: None) -> Sum:
        """Rolls from left to right. `die(sides)` gives a face from 1; a Fate die has three."""
        parts = tuple(_parts(self.term, Cup(die, entered)))
        return Sum(self.label or self.text, sum(part.value for part in parts), parts)


def _parts(term: Term, cup: Cup, sign: int = 1) -> list[Part]:
    if isinstance(term, Operation) and term.symbol in "+-":
        return _parts(term.left, cup) + _parts(term.right, cup, -1 if term.symbol == "-" else 1)
    value, dice = term.roll(cup)
    label = "Modifier" if term.text.lstrip("-").isdecimal() else term.text
    return [Part(label, sign * value, tuple(dice))]
