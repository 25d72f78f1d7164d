"""The whole Downgrades that give up the least UP, found in a bounded search."""

from collections.abc import Iterator
from itertools import islice

from untold_protocol.untold.pack import UntoldPack
from untold_server.rules.untold.cards import ranks_to
from untold_server.rules.untold.downgrade import Step, sheddable, step_to
from untold_server.rules.untold.numbers import numbers
from untold_server.rules.untold.state import Sheet

WAYS_OFFERED = 3
AMOUNTS_TRIED = 8
WAYS_TRIED = 12
"""For each amount. A large deck has billions, so the dearest cards are tried first."""

Way = tuple[Step, ...]


def ways_out(sheet: Sheet, pack: UntoldPack) -> list[Way]:
    """The least UP first, and then the fewest steps. None has a step to spare."""
    over_up = numbers(sheet, pack).over_up
    cards = sorted(sheddable(sheet, pack), key=lambda card: -pack.cards[card].up)
    choices = [
        [
            step
            for to in (None, *ranks_to(pack, card)[:-1])
            if (step := step_to(pack, card, to)).frees > 0
        ]
        for card in cards
    ]
    amounts = _amounts(choices)
    enough = (up for up in range(over_up, amounts[0].bit_length()) if amounts[0] >> up & 1)
    found = (
        way
        for up in islice(enough, AMOUNTS_TRIED)
        for way in sorted(islice(_freeing(up, choices, amounts), WAYS_TRIED), key=len)
        if way and up - min(step.frees for step in way) < over_up
    )
    return list(islice(found, WAYS_OFFERED))


def _amounts(choices: list[list[Step]]) -> list[int]:
    """For each card, bit `n` is set if it and the cards after it can free exactly `n` UP."""
    amounts = [1]
    for steps in reversed(choices):
        later = reached = amounts[-1]
        for step in steps:
            reached |= later << step.frees
        amounts.append(reached)
    return amounts[::-1]


def _freeing(up: int, choices: list[list[Step]], amounts: list[int]) -> Iterator[Way]:
    """Each way that frees exactly `up`. It never follows a branch that has none."""
    branches: list[tuple[int, int, Way]] = [(0, up, ())]
    while branches:
        card, left, way = branches.pop()
        if left == 0:
            yield way
        elif left > 0 and amounts[card] >> left & 1:
            branches.append((card + 1, left, way))
            branches += [(card + 1, left - s.frees, (*way, s)) for s in reversed(choices[card])]
