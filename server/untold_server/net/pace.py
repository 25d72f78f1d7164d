"""The least speed of a transfer, so that a trickle cannot keep one of the node's few places."""

from collections.abc import Iterator
from contextlib import contextmanager

import anyio

from untold_protocol.limits import Limits


class Pace:
    """Waiting on the client spends time in hand, and each byte that moves earns some back."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.in_hand_s = min(limits.transfer_grace_s, limits.transfer_stall_s)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Raises `TimeoutError` once the time in hand is spent."""
        began_s = anyio.current_time()
        try:
            with anyio.fail_after(self.in_hand_s):
                yield
        finally:
            self.in_hand_s -= anyio.current_time() - began_s

    def moved(self, size_bytes: int) -> None:
        earned_s = size_bytes / self._limits.transfer_least_bytes_per_s
        self.in_hand_s = min(self.in_hand_s + earned_s, self._limits.transfer_stall_s)
