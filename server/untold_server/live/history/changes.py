"""Values that seldom change, each as it stood at any position."""

from bisect import bisect_right
from collections.abc import Hashable
from operator import itemgetter
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Changes(Generic[K, V]):
    def __init__(self) -> None:
        self._changes: dict[K, list[tuple[int, V]]] = {}

    def note(self, key: K, position: int, value: V) -> None:
        self._changes.setdefault(key, []).append((position, value))

    def at(self, key: K, position: int) -> V | None:
        changes = self._changes.get(key, ())
        count = bisect_right(changes, position, key=itemgetter(0))
        return changes[count - 1][1] if count else None
