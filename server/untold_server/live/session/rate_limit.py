"""A token bucket."""

from collections.abc import Callable

BURST_S = 2


class RateLimit:
    """Allows `per_s` a second, and two seconds' worth at once."""

    __slots__ = ("_at_ms", "_clock_ms", "_per_s", "_tokens")

    def __init__(self, per_s: float, clock_ms: Callable[[], int]) -> None:
        self._per_s = per_s
        self._clock_ms = clock_ms
        self._at_ms = clock_ms()
        self._tokens = self._burst()

    def allows(self) -> bool:
        """Spends a token if there is one."""
        self._earn()
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    def overdraw(self, tokens: int) -> float:
        """Spends tokens whether there are any or not, and gives the seconds to pay them off."""
        self._earn()
        self._tokens -= tokens
        return max(0, -self._tokens) / self._per_s

    def _earn(self) -> None:
        now_ms = self._clock_ms()
        earned = max(0, now_ms - self._at_ms) * self._per_s / 1000
        self._tokens = min(self._burst(), self._tokens + earned)
        self._at_ms = now_ms

    def _burst(self) -> float:
        return max(1, self._per_s * BURST_S)
