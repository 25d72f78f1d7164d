"""The parts that every store has in common: its listeners and its marks."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from untold_server.log.store import Listener, Notice

logger = logging.getLogger(__name__)


def new_mark() -> int:
    """A random mark that fits both SQLite's integers and half of a Redis stream id."""
    return secrets.randbits(63)


class Notifier:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def notify(self, notice: Notice) -> None:
        for listener in tuple(self._listeners):
            try:
                listener(notice)
            except Exception:
                # The write behind the notice has happened, and its writer must hear so.
                logger.exception("a listener failed")
