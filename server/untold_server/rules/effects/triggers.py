"""Firing triggers: in the order that they were set off, each before any that it sets off.

No trigger answers a chain that it is already part of, so every chain ends.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from untold_protocol import limits
from untold_protocol.commands import Decline, React
from untold_protocol.effects import AnyTrigger
from untold_server.rules.effects.areas import around, known_first
from untold_server.rules.effects.cues import ready_trigger
from untold_server.rules.effects.entries import entry_at, is_aimed, only_reminds, reaches_out
from untold_server.rules.effects.prompts import answered, ask, close_prompts
from untold_server.rules.effects.state import Firing, ongoing
from untold_server.rules.effects.unseen import is_the_gms, is_unseen
from untold_server.rules.effects.uses import count_use
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.state import AnyState, Character
from untold_server.rules.table.telling import form, tell


class TriggerFired(TableEvent, frozen=True, tag="trigger_fired"):
    bearer: str
    name: str
    chosen: bool = False
    secret: bool = False

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        who, name = after.known_as(self.bearer), self.name
        text = f"{who} reacts with {name}." if self.chosen else f"{name} takes effect for {who}."
        # A Minion's card has the creature's own name, but for its number.
        if who.rstrip(" 0123456789") == name:
            text = f"{who} reacts." if self.chosen else f"{who}'s own power takes effect."
        yield tell(form(text, self.bearer, to=GM_ONLY if self.secret else EVERYONE))


class ChainEnded(TableEvent, frozen=True, tag="chain_ended"):
    bearer: str
    why: str
    secret: bool = False

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        text = f"The chain of triggers ends here: {self.why}."
        yield tell(form(text, self.bearer, to=GM_ONLY if self.secret else EVERYONE))


class Unusable(TableEvent, frozen=True, tag="unusable"):
    """A trigger was to use an entry, and could not."""

    bearer: str
    name: str

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        text = f"{after.known_as(self.bearer)} cannot use {self.name} just now."
        yield tell(form(text, self.bearer, to=controllers(after, self.bearer)))


@dataclass(frozen=True, kw_only=True)
class Triggers:
    """One game's triggers. The fields are all that the game has to say about them."""

    has_fallen: Callable[[Any, str], bool]
    in_rounds: Callable[[Any], bool]
    perform: Callable[[Any, Firing, Any, list[Character]], None]
    """Applies a trigger's effects, given their targets."""
    secret_builds: bool
    """What the GM's creatures can do is a secret, which a pause for a prompt would give away."""

    @property
    def decides(self) -> Deciders:
        return {React: self._react, Decline: self._decline}

    def settle(self, ruling: AnyRuling) -> None:
        """Sees to all that has been set off, and closes the prompts that nobody could answer."""
        reached, said = 0, set[str]()
        while ruling.set_off:
            firing = ruling.set_off.popleft()
            if (trigger := self._ready(ruling.state, firing)) is None:
                continue
            why = _why_it_ends(ruling.state, firing, reached)
            if why is None:
                targets = self._fire_or_ask(ruling, firing, trigger)
                reached += max(1, targets) if firing.chain else 0
            elif why not in said:
                said.add(why)
                ruling.emit(ChainEnded(firing.bearer, why, self._secret(ruling, firing, trigger)))
        if ongoing(ruling.state).prompts:
            close_prompts(ruling, lambda prompt: not self._ready(ruling.state, prompt.firing))

    def _ready(self, state: AnyState, firing: Firing) -> AnyTrigger | None:
        """The fallen answer nothing but their fall."""
        trigger = ready_trigger(state, firing)
        if trigger and firing.on != "down" and self.has_fallen(state, firing.bearer):
            return None
        return trigger

    def _fire_or_ask(self, ruling: AnyRuling, firing: Firing, trigger: AnyTrigger) -> int:
        """An unseen creature never gives itself away unasked, and is never waited for."""
        state, bearer = ruling.state, ruling.state.play.characters[firing.bearer]
        unseen = is_unseen(state, bearer)
        if trigger.asks or (unseen and reaches_out(trigger)):
            ask(ruling, firing, not (unseen or (self.secret_builds and is_the_gms(state, bearer))))
            return 0
        return self._fire(ruling, firing, trigger, chosen=False)

    def _fire(self, ruling: AnyRuling, firing: Firing, trigger: AnyTrigger, chosen: bool) -> int:
        """Gives how many it reached."""
        state, earlier = ruling.state, len(ruling.set_off)
        name = entry_at(state.setup.pack, firing.source).name
        ruling.emit(
            TriggerFired(firing.bearer, name, chosen, self._secret(ruling, firing, trigger))
        )
        count_use(ruling, firing.bearer, firing.key, trigger.limit, self.in_rounds(state))
        targets = self._targets(state, firing, trigger)
        self.perform(ruling, firing, trigger, targets)
        for index in range(earlier, len(ruling.set_off)):
            ruling.set_off[index] = replace(
                ruling.set_off[index], chain=(*firing.chain, firing.link)
            )
        return len(targets)

    def _targets(self, state: AnyState, firing: Firing, trigger: AnyTrigger) -> list[Character]:
        bearer = state.play.characters[firing.bearer]
        other = state.play.characters.get(firing.other or "")
        if trigger.area is None:
            return [other if other and is_aimed(trigger) else bearer]
        caught = around(state, bearer, trigger.area, other)
        standing = [each for each in caught if not self.has_fallen(state, each.id)]
        return known_first(state, bearer, standing)

    def _secret(self, ruling: AnyRuling, firing: Firing, trigger: AnyTrigger) -> bool:
        inward = self.secret_builds and not reaches_out(trigger)
        bearer = ruling.state.play.characters[firing.bearer]
        veiled = ruling.state.veils(bearer.id, firing.source.id)
        return veiled or only_reminds(trigger) or (inward and is_the_gms(ruling.state, bearer))

    def _react(self, ruling: AnyRuling, command: React) -> None:
        firing = answered(ruling, command)
        if (trigger := self._ready(ruling.state, firing)) is None:
            raise Refused("stale", "That chance to react has passed, so nothing was done.")
        self._fire(ruling, firing, trigger, chosen=True)

    def _decline(self, ruling: AnyRuling, command: Decline) -> None:
        answered(ruling, command)


def _why_it_ends(state: AnyState, firing: Firing, reached: int) -> str | None:
    if firing.link in firing.chain:
        name = entry_at(state.setup.pack, firing.source).name
        return f"{state.known_as(firing.bearer)}'s {name} has answered it once"
    if firing.chain and reached >= limits.CHAIN_LINKS:
        return f"one deed's chain has at most {limits.CHAIN_LINKS} links"
    return None
