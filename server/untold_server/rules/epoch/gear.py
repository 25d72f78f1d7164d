"""What a character has: items, features and special actions, and the GM's awards of them."""

from collections.abc import Iterator
from typing import Literal

from untold_protocol.epoch import commands
from untold_server.rules.epoch.guards import overruled
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    sheet_of,
    with_sheet,
    without,
)
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import not_found
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.telling import form, tell

Kind = Literal["items", "features", "actions"]


class HoldingSet(EpochEvent, frozen=True):
    character: str
    kind: Kind
    id: str
    count: int

    def evolve(self, state: EpochState) -> EpochState:
        sheet = sheet_of(state, self.character)
        if self.kind == "items":
            items = {key: n for key, n in (sheet.items | {self.id: self.count}).items() if n}
            return with_sheet(state, self.character, items=items)
        rest = without(getattr(sheet, self.kind), self.id)
        held = (*rest, self.id) if self.count else rest
        return with_sheet(state, self.character, **{self.kind: held})


class UsedUp(HoldingSet, frozen=True, tag="used_up"):
    pass


class Awarded(HoldingSet, frozen=True, tag="awarded"):
    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        holder = after.play.characters[self.character]
        change = self.count - _count(before, holder.id, self.kind, self.id)
        name = getattr(after.setup.pack, self.kind)[self.id].name
        what = name if abs(change) == 1 else f"{abs(change)} × {name}"
        text = f"{holder.known_as} {'gains' if change > 0 else 'loses'} {what}."
        to = None if holder.side == "party" else controllers(after, holder.id)
        yield tell(form(text, holder.id, to=to))


def _count(state: EpochState, character: str, kind: Kind, key: str) -> int:
    sheet = sheet_of(state, character)
    return sheet.items.get(key, 0) if kind == "items" else int(key in getattr(sheet, kind))


def use_up(ruling: EpochRuling, character: str, item: str) -> None:
    ruling.emit(
        UsedUp(character, "items", item, _count(ruling.state, character, "items", item) - 1)
    )


def award(ruling: EpochRuling, command: commands.Award) -> None:
    state, kind = ruling.state, command.kind
    retired = command.count > 0 and state.is_retired(kind, command.id)
    if retired or command.id not in getattr(state.setup.pack, kind):
        raise not_found(kind.removesuffix("s"))
    give(ruling, overruled(ruling, command.character).id, kind, command.id, command.count)


def give(ruling: EpochRuling, character: str, kind: Kind, key: str, more: int = 1) -> None:
    had = _count(ruling.state, character, kind, key)
    count = max(0, had + more)
    count = count if kind == "items" else min(count, 1)
    if count != had:
        ruling.emit(Awarded(character, kind, key, count))


DECIDES: Deciders = {commands.Award: award}
