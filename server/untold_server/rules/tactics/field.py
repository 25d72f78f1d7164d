"""The fight as one character knows it. A tactician looks at nobody who is not in here."""

from collections.abc import Collection
from functools import cached_property

from untold_protocol.base import Square
from untold_protocol.tactics import Order
from untold_server.rules.effects.unseen import is_unseen, knows_of
from untold_server.rules.table.maps.ranges import has_line
from untold_server.rules.table.maps.squares import Box, apart_ft, box_of
from untold_server.rules.table.reuse import reuse_latest
from untold_server.rules.table.sight import sights
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.walls.floor import Floor, floor_of

LINES_KEPT = 20_000


class Field:
    def __init__(self, state: AnyState, who: str, order: Order, fallen: Collection[str]) -> None:
        self.state, self.fallen, self._atlas = state, fallen, state.setup.atlas
        self.me = me = state.play.characters[who]
        seen = sights(state)
        self.known = [
            other
            for key, other in seen.stage.items()
            if key in seen.public.seen or key == who or _senses(state, me, other)
        ]
        standing = [other for other in self.known if other.id not in fallen]
        named = [other for other in standing if other.id == order.target and other is not me]
        target = named[0].id if named else None
        self.ordered = bool(named)
        """It has been told whom to attack, who may even be a friend."""
        self.quarry = named or [other for other in standing if me.opposes(other)]
        self.friends = [c for c in self.known if not me.opposes(c) and c.id != target]
        self._enemies = {c.id for c in self.known if me.opposes(c)}.union(c.id for c in named)
        chart = state.setup.atlas.walled()
        self._lines = _lines_on(floor_of(chart, state.play.vision.doors)) if chart else None

    @cached_property
    def taken(self) -> set[Square]:
        boxes = filter(
            None, [box_of(other, self._atlas) for other in self.known if other is not self.me]
        )
        return {
            (column, row)
            for left, top, right, bottom in boxes
            for column in range(left, right + 1)
            for row in range(top, bottom + 1)
        }

    def is_enemy(self, other: Character) -> bool:
        return other.id in self._enemies

    def apart_ft(self, actor: Character, other: Character) -> int:
        """`actor` is its own character, on its square or on one that it could move to."""
        return apart_ft(self.state, actor, other) or 0

    def reaches(self, actor: Character, other: Character, reach_ft: int | None) -> bool:
        """The rules' own `reaches`, but with lines remembered."""
        if reach_ft is not None and (apart_ft(self.state, actor, other) or 0) > reach_ft:
            return False
        return self.has_line(actor, other)

    def has_line(self, actor: Character, other: Character) -> bool:
        if (lines := self._lines) is None:
            return True
        key = box_of(actor, self._atlas), box_of(other, self._atlas)
        if (line := lines.get(key)) is None:
            if len(lines) >= LINES_KEPT:
                lines.clear()
            line = lines[key] = has_line(self.state, actor, other)
        return line


@reuse_latest
def _lines_on(floor: Floor) -> dict[tuple[Box | None, Box | None], bool]:
    """Each command asks for most of those that the last one did."""
    return {}


def _senses(state: AnyState, me: Character, other: Character) -> bool:
    """Stepping round a hidden friend, or sparing it, would show where it is."""
    if other.hidden and not me.opposes(other) and is_unseen(state, other):
        return False
    return knows_of(state, me, other)
