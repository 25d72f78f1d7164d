from collections import Counter

import pytest

from tests.support.odds import Odometer
from untold_server.rules.dice import parse
from untold_server.rules.dice.counting import chances


@pytest.mark.parametrize(
    "notation",
    [
        *("7", "d20", "3d6+2", "2d20kh1", "2d20kl1", "4d6dl1", "4d4dh1kl2", "3dF", "-(d4*d6)"),
        *("(2d6+1)/2", "d8-d6", "2d6ro1", "3d4ro<2kh2", "2d6min3", "3d6max4dl1"),
    ],
)
def test_counting_agrees_with_rolling_every_way(notation):
    rolled = Counter()
    for result, chance in Odometer().falls(lambda d: parse(notation).roll(d.roll, lambda _: None)):
        rolled[result.total] += chance
    assert chances(notation) == pytest.approx(dict(rolled))


@pytest.mark.parametrize(("notation", "mean"), [("d6!", 4.2), ("2d4!", 20 / 3), ("2d6rr1", 8)])
def test_dice_with_no_last_roll_have_their_known_mean(notation, mean):
    assert sum(total * p for total, p in chances(notation).items()) == pytest.approx(mean)


@pytest.mark.parametrize("notation", ["100d1000", "40d20kh3", "20d6!kh2"])
def test_too_many_ways_give_no_odds(notation):
    assert chances(notation) is None
