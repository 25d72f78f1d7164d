"""A feed item as the log holds it: each of its forms, with the audience of that form."""

from untold_protocol.base import Record
from untold_protocol.feed import FeedItem

Audience = tuple[str, ...] | None
"""Seats, or `None` for everyone. GMs belong to every audience."""

EVERYONE: Audience = None
GM_ONLY: Audience = ()


class Form(Record, frozen=True):
    item: FeedItem
    to: Audience = None


class Item(Record, frozen=True):
    forms: tuple[Form, ...]
    """The most secret first. A viewer gets the first that is addressed to them."""
    reveals: bool = False
    """It tells players something that was secret."""

    @property
    def id(self) -> str:
        return self.forms[0].item.id

    @property
    def is_play(self) -> bool:
        """An undo takes back play, and leaves talk and setup standing."""
        return self.forms[0].item.kind in ("play", "turn")
