"""What the server hands to its simulation worker."""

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

    def roll(self, sides: int, who: str = "") -> int:
        return int(self._random.random() * sides) + 1

    def new_id(self, purpose: str = "") -> str:
        return f"{self._random.getrandbits(48):012x}"
