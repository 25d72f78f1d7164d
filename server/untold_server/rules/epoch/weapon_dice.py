"""A weapon's dice replace each die of an action's damage."""

import re

from untold_server.rules.dice import parse

PLAIN = re.compile(r"(\d*)d(\d+)([+-]\d+)?")
"""What a weapon's dice can be, once tidied: `1d10`, `2d6` or `1d8+1`."""
POOL = re.compile(r"(\d*)d\d+")


def with_weapon_dice(damage: str, weapon: str) -> str:
    """A `1d10` weapon makes `2d6` into `2d10`, and a `1d8+1` weapon makes it `2d8+2`."""
    plain = PLAIN.fullmatch(parse(weapon).text)
    if plain is None:
        return damage
    each, sides, bonus = int(plain[1] or 1), plain[2], int(plain[3] or 0)
    text = parse(damage).text
    extra = bonus * sum(int(count or 1) for count in POOL.findall(text))
    swapped = POOL.sub(lambda pool: f"{int(pool[1] or 1) * each}d{sides}", text)
    return f"{swapped}{extra:+}" if extra else swapped
