"""Seeded jumbles of notation: each is refused cleanly, or rolls as its own bounds promise."""

import random

from untold_server.rules.dice import BadDice, parse

PIECES = [
    *["2d6", "d20", "4dF", "3d4", "1d2", "d%", "(1d4-2)"] * 4,
    *"+-*/" * 4,
    *"0123469()[]#!xedkhlrpf<>=%. ",
    *["kh", "kl1", "dl1", "ro1", "rr<3", "min2", "max3", "!>1", "99", "\u2212", "İ", "\0", "🎲"],
]


def test_whatever_parses_rolls_within_its_bounds_and_reads_back_the_same():
    rng = random.Random(20)
    dice = [lambda sides: 1, lambda sides: sides, lambda sides: rng.randint(1, sides)]
    rolled = 0
    for _ in range(15_000):
        typed = "".join(rng.choices(PIECES, k=rng.randint(1, 7)))
        try:
            expression = parse(typed)
        except BadDice as bad:
            spot = bad.at
        else:
            spot, rolled = 0, rolled + 1
            low, high = expression.bounds
            assert all(low <= expression.roll(die).total <= high for die in dice), typed
            assert parse(expression.text).term == expression.term, typed
        assert 0 <= spot <= len(typed), typed
    assert rolled > 1000
