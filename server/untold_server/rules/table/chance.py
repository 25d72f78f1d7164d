"""The referee's only source of randomness, handed in from outside."""

from typing import Protocol


class Chance(Protocol):
    """`who` and `purpose` mean nothing to a real generator.

    A seeded one keeps a stream for each, so that a secret roll or id does not shift the public
    ones, and two runs can be compared byte for byte.
    """

    def roll(self, sides: int, who: str = "") -> int:
        """A face from 1 to `sides`."""

    def new_id(self, purpose: str = "") -> str:
        """An id that gives nothing away, not even its order."""
