"""How large one roll may be."""

MAX_CHARACTERS = 200
MAX_DICE = 100
MAX_SIDES = 1_000
MAX_BRACKETS = 10
MAX_NUMBER = 1_000_000
MAX_TOTAL = 1_000_000_000
MAX_EXTRA_DICE = 200
"""Explosions and repeated rerolls, over a whole expression."""
MAX_COUNTING_STEPS = 100_000
"""Past this, a roll is given no odds."""
