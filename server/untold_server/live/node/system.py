"""The clock and the dice. The rules have neither, and a simulation brings its own."""

import secrets
import time


def system_clock_ms() -> int:
    return time.time_ns() // 1_000_000


class SystemChance:
    """Dice and ids from the operating system's generator."""

    def roll(self, sides: int, who: str = "") -> int:
        return secrets.randbelow(sides) + 1

    def new_id(self, purpose: str = "") -> str:
        return secrets.token_hex(8)
