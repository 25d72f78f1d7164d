"""What the vocabulary cannot say reaches the GM at the right moment."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import GM_ONLY, Item
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.telling import form, tell


class Reminded(TableEvent, frozen=True, tag="reminded"):
    character: str
    source: str
    text: str

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        text = f"Reminder, from {after.known_as(self.character)}'s {self.source}: {self.text}"
        told = form(text, self.character, to=GM_ONLY)
        yield tell(replace(told, item=replace(told.item, reminder=True)))
