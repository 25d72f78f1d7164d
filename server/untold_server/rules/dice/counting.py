"""How likely each total of an expression is, by counting. Nothing is rolled."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, reduce
from math import ceil, log
from typing import TypeVar

from untold_server.rules.dice.expression import OPERATIONS, Number, Term, Wrapped
from untold_server.rules.dice.limits import MAX_COUNTING_STEPS
from untold_server.rules.dice.parser import parse
from untold_server.rules.dice.pool import Clamp, Drop, Explode, Keep, Modifier, Pool, Reroll

A = TypeVar("A")
B = TypeVar("B")

Chances = Mapping[int, float]
"""The chance of each total."""
Hand = tuple[int, ...]
"""The faces that count, from low to high."""
Hands = Mapping[Hand, float]

NEGLIGIBLE = 1e-12
"""A run of explosions is followed until it is as unlikely as this."""


class TooManyWays(Exception):
    pass


@lru_cache(maxsize=256)
def chances(notation: str) -> Chances | None:
    """None for dice that can fall in too many ways to count quickly."""
    try:
        return Count().term(parse(notation).term)
    except TooManyWays:
        return None


def mapped(ways: Mapping[A, float], change: Callable[[A], B]) -> dict[B, float]:
    return _gathered((change(way), chance) for way, chance in ways.items())


def _gathered(ways: Iterable[tuple[A, float]]) -> dict[A, float]:
    found = defaultdict[A, float](float)
    for way, chance in ways:
        found[way] += chance
    return dict(found)


class Count:
    """One count, which raises `TooManyWays` when its steps run out."""

    def __init__(self) -> None:
        self._steps_left = MAX_COUNTING_STEPS

    def both(
        self, left: Mapping[A, float], right: Mapping[A, float], join: Callable[[A, A], A]
    ) -> Mapping[A, float]:
        self._steps_left -= len(left) * len(right)
        if self._steps_left < 0:
            raise TooManyWays
        return _gathered((join(a, b), p * q) for a, p in left.items() for b, q in right.items())

    def added(self, left: Chances, right: Chances) -> Chances:
        return self.both(left, right, operator.add)

    def term(self, term: Term) -> Chances:
        if isinstance(term, Number):
            return {term.value: 1.0}
        if isinstance(term, Wrapped):
            return mapped(self.term(term.inner), term.sign.__mul__)
        if not isinstance(term, Pool):
            return self.both(self.term(term.left), self.term(term.right), OPERATIONS[term.symbol])
        if any(isinstance(modifier, Keep | Drop) for modifier in term.modifiers):
            return self._pool(term, term.count)
        # With none kept or dropped, no die depends on another.
        return reduce(self.added, [self._pool(term, 1)] * term.count)

    def _pool(self, pool: Pool, count: int) -> Chances:
        hands = reduce(self._together, [_one_of(pool.faces)] * count)
        for modifier in pool.modifiers:
            hands = _gathered(
                (after, p * q)
                for hand, p in hands.items()
                for after, q in self._modified(hand, modifier, pool.faces).items()
            )
        return mapped(hands, sum)

    def _together(self, left: Hands, right: Hands) -> Hands:
        return self.both(left, right, lambda a, b: tuple(sorted(a + b)))

    def _modified(self, hand: Hand, modifier: Modifier, faces: range) -> Hands:
        if isinstance(modifier, Keep | Drop):
            ranked = hand[::-1] if modifier.highest else hand
            chosen, rest = ranked[: modifier.count], ranked[modifier.count :]
            return {tuple(sorted(chosen if isinstance(modifier, Keep) else rest)): 1.0}
        nothing: Hands = {(): 1.0}
        return reduce(self._together, (self._die(f, modifier, faces) for f in hand), nothing)

    def _die(self, face: int, modifier: Reroll | Explode | Clamp, faces: range) -> Hands:
        if isinstance(modifier, Clamp):
            return {(modifier.clamp(face),): 1.0}
        if face not in modifier.on:
            return {(face,): 1.0}
        if isinstance(modifier, Reroll):
            return _one_of([f for f in faces if modifier.once or f not in modifier.on])
        die, ended = _one_of(faces), list[tuple[Hand, float]]()
        again = {hand: p for hand, p in die.items() if hand[0] in modifier.on}
        last = {hand: p for hand, p in die.items() if hand not in again}
        going: Hands = {(face,): 1.0}
        for _ in range(ceil(log(NEGLIGIBLE, len(again) / len(die)))):
            ended += self._together(going, last).items()
            going = self._together(going, again)
        return _gathered(ended)


def _one_of(faces: range | list[int]) -> Hands:
    return {(face,): 1 / len(faces) for face in faces}
