"""The clock and the dice. The rules have neither, and a simulation brings its own."""

import secrets
import time


class SteadyClock:
    """The time of day, which runs on when the system's is set back.

    It follows a step forward, since that is also how waking from sleep looks.
    """

    def __init__(self) -> None:
        self._offset_ns = time.time_ns() - time.monotonic_ns()

    def __call__(self) -> int:
        wall_ns, steady_ns = time.time_ns(), time.monotonic_ns()
        self._offset_ns = max(self._offset_ns, wall_ns - steady_ns)
        return (steady_ns + self._offset_ns) // 1_000_000


system_clock_ms = SteadyClock()


class SystemChance:
    """Dice and ids from the operating system's generator."""

    def roll(self, sides: int, who: str = "") -> int:
        return secrets.randbelow(sides) + 1

    def new_id(self, purpose: str = "") -> str:
        return secrets.token_hex(8)
