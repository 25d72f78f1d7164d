"""Whom a card can be played on. With no map, everyone is in range."""

from collections.abc import Iterator

from untold_protocol.untold.pack import Heal, Range
from untold_protocol.views import Refusal
from untold_server.rules.table.maps.squares import apart_ft
from untold_server.rules.table.sight import Sight, notices, on_stage
from untold_server.rules.table.state import Character
from untold_server.rules.untold.cards import effects_of, is_attack, power_name
from untold_server.rules.untold.healing import already_tended
from untold_server.rules.untold.state import State, sheet_of

RANGE_FT: dict[Range, int] = {"self": 0, "touch": 5, "near": 30, "far": 120}
"""Sight has no limit."""


class Aim:
    """One character's card, held up to each possible target in turn."""

    def __init__(self, state: State, user: Character, card: str) -> None:
        self.state, self.user, self.key = state, user, card
        self.stage = on_stage(state)
        self.card = state.setup.pack.cards[card]
        self.attacks = is_attack(state.setup.pack, self.card)
        self.heals = bool(effects_of(self.card, Heal))

    def checks(self, target: Character) -> Iterator[tuple[Refusal | None, bool]]:
        """Each check on the target, and whether the GM can waive it."""
        yield self._absent(target), False
        yield self._unsuited(target), True
        yield self._too_far(target), True
        yield self._tended(target), True

    def survey(self, sight: Sight) -> tuple[tuple[str, ...], Refusal | None]:
        """The legal targets, the likeliest first, or else why there are none."""
        legal, why = [], Refusal("no_target", "There is nobody to play it on.")
        for target in self.stage.values():
            if target.id not in sight.seen or self._absent(target) or self._unsuited(target):
                continue
            if refusal := self._too_far(target) or self._tended(target):
                why = refusal
            else:
                legal.append(target)
        legal.sort(key=lambda target: self.user.opposes(target) != self.attacks)
        return tuple([target.id for target in legal]), None if legal else why

    def _absent(self, target: Character) -> Refusal | None:
        if target.id not in self.stage:
            return Refusal("bad_target", f"{target.known_as} is off stage.")
        if sheet_of(self.state, target.id).fate == "dead":
            return Refusal("bad_target", f"{target.known_as} is dead.")
        if target is self.user and self.attacks:
            return Refusal("bad_target", "An attack needs someone else as its target.")
        return None

    def _unsuited(self, target: Character) -> Refusal | None:
        user, wanted = self.user, self.card.target
        if self.card.range == "self":
            return None
        if target is not user and not notices(self.state, user, target):
            return Refusal("bad_target", f"{user.known_as} cannot see {target.known_as}.")
        if wanted == "ally" and (target is user or user.opposes(target)):
            return Refusal("bad_target", f"{power_name(self.card)} is played on an ally.")
        if wanted == "every_foe" and not user.opposes(target):
            return Refusal("bad_target", f"{power_name(self.card)} is played on foes.")
        if self.attacks and sheet_of(self.state, target.id).fate:
            return Refusal("bad_target", f"{target.known_as} is knocked out.")
        return None

    def _tended(self, target: Character) -> Refusal | None:
        return already_tended(self.state, self.user.id, self.key, target.id) if self.heals else None

    def _too_far(self, target: Character) -> Refusal | None:
        feet, reach_ft = apart_ft(self.state, self.user, target), RANGE_FT.get(self.card.range)
        if target is self.user or feet is None or reach_ft is None or feet <= reach_ft:
            return None
        name = power_name(self.card)
        message = f"{target.known_as} is {feet} ft away, and {name} reaches {reach_ft} ft."
        return Refusal("out_of_range", message)
