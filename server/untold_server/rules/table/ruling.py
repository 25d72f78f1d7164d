"""One command being decided: its checks, and the events that it has led to so far."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic

from untold_protocol.commands import Command, Move
from untold_protocol.views import Refusal
from untold_server.rules.table.chance import Chance
from untold_server.rules.table.dice import Dice
from untold_server.rules.table.event import Event
from untold_server.rules.table.guard import guard
from untold_server.rules.table.item import Item
from untold_server.rules.table.masks import masked_item
from untold_server.rules.table.refusal import Refused, insist, not_found
from untold_server.rules.table.sight import Sight, sight_of
from untold_server.rules.table.state import Character, G, P, R, Seat, State, Viewer
from untold_server.rules.table.telling import narrowed
from untold_server.rules.table.walls.looking import look

if TYPE_CHECKING:
    from untold_server.rules.table.game import Game


class Ruling(Generic[P, R, G]):
    """Scratch paper. A refusal throws it away, with all that was emitted.

    Check in the order that codes are promised: `seen` and other look-ups, then `controlled`,
    then `fresh`, then whose Turn it is, then the rule's own.
    """

    def __init__(
        self,
        game: Game[P, R, G],
        state: State[P, R, G],
        actor: Viewer,
        command: Command | None,
        chance: Chance,
        now_ms: int,
    ) -> None:
        self.game = game
        self.state = state
        """The table with every event so far applied."""
        self.actor = actor
        self.chance = chance
        self.now_ms = now_ms
        entered = getattr(command, "dice", ())
        rollers = self.sight.controlled if entered and actor.role != "gm" else None
        self.dice = Dice(chance, entered, rollers)
        self.events: list[Event] = []
        self.items: list[Item] = []
        self.created: str | None = None
        """Set it to the id of what the command makes."""
        self.overrule = False
        """Set it to mark the feed items as the GM's overrule."""
        self.joins_step = False
        """Set it to open no step of undo, as for a prompt's answer: it goes with the one before."""
        self.played = False
        """An event has changed play. What the party then sees does not count."""
        self.set_off: deque[Any] = deque()
        """What the command has set off, for the game to see to as it settles."""
        self._move = command if isinstance(command, Move) else None

    @property
    def sight(self) -> Sight:
        return sight_of(self.state, self.actor)

    @property
    def waived(self) -> bool:
        return self._move is not None and self._move.waive

    def emit(self, event: Event) -> None:
        before, evolved = self.state, event.evolve(self.state)
        self.played |= evolved.play is not before.play
        after, sightings = look(before, evolved)
        self.state = after
        self.events += (event, *sightings)
        for item in event.narrate(before, after):
            self.items.append(masked_item(narrowed(item, before, after), before, after))

    def seen(self, character: str) -> Character:
        if character not in self.sight.seen:
            raise not_found("character")
        return self.state.play.characters[character]

    def controlled(self, character: str) -> Character:
        found = self.seen(character)
        if character not in self.sight.controlled:
            raise Refused("forbidden", f"{found.known_as} is not yours to play.")
        return found

    def seat(self, seat: str) -> Seat:
        found = self.state.setup.seats.get(seat)
        if found is None or found.removed:
            raise not_found("seat")
        return found

    def fresh(self, basis: str) -> None:
        """Refuses a move whose guard was made for another `basis`."""
        given = self._move and self._move.guard
        if given and given != guard(self.state, self.actor, basis):
            raise Refused("stale", "Play has moved on since that was chosen, so nothing was done.")

    def require(self, refusal: Refusal | None) -> None:
        """Holds the command to a rule, unless the GM has waived it."""
        if refusal and self.waived:
            self.overrule = True
        else:
            insist(refusal)


AnyRuling = Ruling[Any, Any, Any]

Deciders = Mapping[type[Command], Callable[[AnyRuling, Any], None]]
"""For each kind of command, the function that checks it and emits its events."""
