"""What the server hands to its simulation worker."""

from itertools import count
from random import Random

from msgspec import Struct


class Job(Struct):
    game: str
    state: bytes
    """As a snapshot packs it."""
    runs: int
    seed: str


class SeededChance:
    def __init__(self, seed: str) -> None:
        self._random = Random(seed)
        self._ids = count()

    def roll(self, sides: int, who: str = "") -> int:
        return int(self._random.random() * sides) + 1

    def new_id(self, purpose: str = "") -> str:
        """Counted, so that one more line in the feed changes no roll."""
        return f"{next(self._ids):012x}"
