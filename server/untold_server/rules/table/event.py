"""Something that happened. Events never go to a browser."""

from collections.abc import Iterable, Iterator

from untold_protocol.base import Tagged
from untold_server.rules.table.item import Item
from untold_server.rules.table.state import AnyState


class Event(Tagged, frozen=True):
    """An event records its outcome, so an old log survives a changed rule or an edited pack.

    Its tag, its fields and their defaults are the log's format: add to them, never change them.
    """

    def evolve(self, state: AnyState) -> AnyState:
        """The next state. It never refuses, rolls or looks a rule up."""
        return state

    def narrate(self, before: AnyState, after: AnyState) -> Iterable[Item]:
        """What the feed says. It runs once, and the log keeps the words."""
        return ()


class TableEvent(Event, frozen=True):
    """An event that any table can have."""


def kinds_of(family: type[Event]) -> Iterator[type[Event]]:
    """The leaves under `family`, so that no event can be left out of the log's decoder."""
    for kind in family.__subclasses__():
        yield from kinds_of(kind) if kind.__subclasses__() else (kind,)
