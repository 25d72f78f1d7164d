"""Asking for a seat back from a new address or device. Only a GM's answer gives its key.

A knock is not in the log. Each node that has the table keeps a copy and tells the others of any
change, and the knocker's page repeats it whenever it reconnects.
"""

from collections.abc import Callable, Collection
from typing import Literal

from msgspec import Struct, json
from msgspec.structs import replace

from untold_protocol import frames
from untold_protocol.frames import AwaySeat, Error, Knocking, KnockView, LetIn
from untold_server.live.node.context import Node, Sink
from untold_server.live.session.keys import Keyring
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.state import AnyState

Outcome = Literal["let_in", "turned_away", "expired"]

BAD_NEWS = {
    "turned_away": Error("turned_away", "The GM did not let you in."),
    "expired": Error("expired", "Nobody answered. Ask the GM to open the table, and try again."),
}


class Knock(Struct, frozen=True, tag="knock"):
    id: str
    """Made from the knocker's own id, which alone collects the key."""
    seat: str
    generations: tuple[int, int]
    """Of the invitation and of the seat's key. Replacing either ends the knock."""
    until_ms: int
    outcome: Outcome | None = None

    @property
    def code(self) -> str:
        return f"{int(self.id, 36) % 10_000:04}"


def away_seats(state: AnyState, present: Collection[str]) -> tuple[AwaySeat, ...]:
    return tuple(
        AwaySeat(seat_id, seat.name)
        for seat_id, seat in state.setup.seats.items()
        if _generations(state, seat_id) and seat_id not in present
    )


def _generations(state: AnyState, seat_id: str) -> tuple[int, int] | None:
    """None unless it is a player's seat."""
    seat = state.setup.seats.get(seat_id)
    if seat is None or seat.removed or seat.role != "player":
        return None
    return state.setup.invitations["player"], seat.generation


class Knocks:
    def __init__(
        self,
        node: Node,
        keyring: Keyring,
        state: Callable[[], AnyState],
        tell_gms: Callable[[frames.Knocks], None],
        publish: Callable[[Knock], None],
    ) -> None:
        self._node = node
        self._keyring = keyring
        self._state = state
        self._tell_gms = tell_gms
        self._publish = publish
        self._knocks: dict[str, Knock] = {}
        """An ended one stays a while, for a knocker who was offline when it ended."""
        self._knockers: dict[str, Sink] = {}

    @property
    def waiting(self) -> frames.Knocks:
        return frames.Knocks(tuple(KnockView(k.id, k.seat, k.code) for k in self._open()))

    def knock(self, request: frames.Knock, sink: Sink, present: Collection[str]) -> None:
        """The request's key is known to be the invitation."""
        knock_id = self._keyring.knock_id(request.key, request.seat, request.id)
        knock = self._knocks.get(knock_id)
        if request.withdraw:
            self._end(knock, "expired")
            return
        knock = knock or self._new(knock_id, request.seat, present)
        self._knockers[knock_id] = sink
        if not self._record(knock):
            self._tell_knocker(knock)
        self._publish(knock)

    def answer(self, knock_id: str, let_in: bool) -> None:
        """The caller is known to be a GM. A second GM's answer changes nothing."""
        self.expire()
        self._end(self._knocks.get(knock_id), "let_in" if let_in else "turned_away")

    def hear(self, knock: Knock) -> None:
        known = self._knocks.get(knock.id)
        if known and known.outcome and not knock.outcome:
            self._publish(known)  # The other node missed how it ended.
        else:
            self._record(knock)

    def announce(self) -> None:
        for knock in self._knocks.values():
            self._publish(knock)

    def expire(self) -> None:
        now_ms = self._node.clock_ms()
        for knock in list(self._knocks.values()):
            if now_ms > knock.until_ms or self._is_outdated(knock):
                self._end(knock, "expired")
            if now_ms > knock.until_ms + 1000 * self._node.limits.knock_s:
                del self._knocks[knock.id]
                self._knockers.pop(knock.id, None)

    def _is_outdated(self, knock: Knock) -> bool:
        return knock.generations != _generations(self._state(), knock.seat)

    def _open(self) -> list[Knock]:
        return [knock for knock in self._knocks.values() if not knock.outcome]

    def _new(self, knock_id: str, seat: str, present: Collection[str]) -> Knock:
        limits, waiting = self._node.limits, self._open()
        generations = _generations(self._state(), seat)
        if generations is None or seat in present:
            raise Refused("not_found", "That seat is not away. Ask the GM for its link.")
        if (
            sum(knock.seat == seat for knock in waiting) >= limits.knocks_per_seat
            or len(waiting) >= limits.knocks
            or len(self._knocks) >= limits.recent_knocks
        ):
            raise Refused("too_many", "Too many have knocked. Ask the GM for your seat's link.")
        return Knock(
            knock_id, seat, generations, self._node.clock_ms() + int(1000 * limits.knock_s)
        )

    def _end(self, knock: Knock | None, outcome: Outcome) -> None:
        if knock and self._record(ended := replace(knock, outcome=outcome)):
            self._publish(ended)

    def _record(self, knock: Knock) -> bool:
        """Keeps and tells what is news, and says whether it was. The first outcome stands."""
        known = self._knocks.get(knock.id)
        if known and (known.outcome or not knock.outcome):
            return False
        self._knocks[knock.id] = knock
        self._tell_gms(self.waiting)
        self._tell_knocker(knock)
        return True

    def _tell_knocker(self, knock: Knock) -> None:
        if not (sink := self._knockers.get(knock.id)):
            return
        if knock.outcome is None:
            sink.send(json.encode(Knocking(knock.code)))
        elif knock.outcome == "let_in" and not self._is_outdated(knock):
            sink.send(json.encode(LetIn(self._keyring.seat(knock.seat, knock.generations[1]))))
        else:
            sink.send(json.encode(BAD_NEWS.get(knock.outcome, BAD_NEWS["expired"])))
