"""Rolling: the faces entered from a real table first, then the server's own."""

from collections import deque
from collections.abc import Iterable
from functools import partial

from untold_protocol.feed import Part, Sum
from untold_server.rules.dice import BadDice, Expression, parse, parse_typed
from untold_server.rules.dice.pool import FATE_FACES
from untold_server.rules.table.chance import Chance
from untold_server.rules.table.refusal import Refused


class Dice:
    def __init__(
        self,
        chance: Chance,
        entered: Iterable[int] = (),
        rollers: frozenset[str] | None = None,
        late: bool = False,
    ) -> None:
        """Given `rollers`, the entered faces are theirs, and the server rolls for anyone else.

        Faces are `late` if their command is past refusing. One that cannot be is rolled instead.
        """
        self._late = late
        self._chance = chance
        self._entered = deque(entered)
        self._rollers = rollers

    def face(self, sides: int, by: str | None = None) -> int:
        return self._next_entered(by, range(1, sides + 1)) or self._chance.roll(sides, by or "")

    def set_aside(self, count: int, sides: int) -> tuple[int, ...]:
        """Up to `count` entered faces, for a roll that is made later."""
        count = min(count, len(self._entered))
        return tuple([check_face(self._entered.popleft(), sides) for _ in range(count)])

    def take_rest(self) -> tuple[int, ...]:
        rest, self._entered = tuple(self._entered), deque()
        return rest

    def _next_entered(self, by: str | None, faces: range) -> int | None:
        if not self._entered or (by and self._rollers is not None and by not in self._rollers):
            return None
        face = self._entered.popleft()
        if self._late and face not in faces:
            return None
        if faces != FATE_FACES:
            return check_face(face, len(faces))
        if face not in faces:
            raise Refused("bad_dice", f"A Fate die shows -1, 0 or 1, so it cannot show {face}.")
        return face

    def roll(
        self, label: str, notation: str, bonuses: Iterable[Part] = (), by: str | None = None
    ) -> Sum:
        """Rolls `notation` for the character `by`, and adds the bonuses that are not zero."""
        waiting = len(self._entered)
        rolled = read_dice(notation).roll(
            lambda sides: self._chance.roll(sides, by or ""), partial(self._next_entered, by)
        )
        added = tuple(bonus for bonus in bonuses if bonus.value)
        return Sum(
            label=label,
            total=rolled.total + sum(bonus.value for bonus in added),
            parts=rolled.parts + added,
            entered=len(self._entered) < waiting,
            by=by,
        )


def read_dice(notation: str) -> Expression:
    try:
        return parse(notation)
    except BadDice as fault:
        raise Refused("bad_dice", fault.message, at=fault.at) from None


def read_typed(notation: str, field: str) -> Expression:
    """For dice that someone has typed into this field of a command."""
    try:
        return parse_typed(notation)
    except BadDice as fault:
        raise Refused("bad_dice", fault.message, at=fault.at, field=field) from None


def check_face(face: int, sides: int) -> int:
    if not 1 <= face <= sides:
        raise Refused("bad_dice", f"A d{sides} shows 1 to {sides}, so it cannot show {face}.")
    return face
