"""Whom a card can be played on. With no map, everyone is in range."""

from itertools import filterfalse

from untold_protocol.views import Refusal
from untold_server.rules.table.checks import Checks
from untold_server.rules.table.maps.ranges import beyond_reach, cannot_reach
from untold_server.rules.table.maps.squares import apart_ft
from untold_server.rules.table.reuse import reuse_while
from untold_server.rules.table.sight import notices, on_stage, unnoticed
from untold_server.rules.table.state import Character
from untold_server.rules.untold.cards import RANGE_FT, is_attack, is_healing, power_name
from untold_server.rules.untold.circumstances import circumstances
from untold_server.rules.untold.healing import already_tended, is_plainly_unhurt
from untold_server.rules.untold.state import State, sheet_of

Survey = tuple[tuple[str, ...], Refusal | None]


def target_checks(state: State, user: Character, card: str, target: Character) -> Checks:
    aim = _Aim(state, user, card)
    yield aim.absent(target), False
    yield aim.unseen(target) or aim.unsuited(target), True
    yield aim.too_far(target), True
    yield already_tended(state, user.id, card, target.id), True


def survey(state: State, seen: frozenset[str], user: Character, card: str) -> Survey:
    """The legal targets, the likeliest first, or else why there are none."""
    found = _in_reach(state, seen, user, card)
    if not sheet_of(state, user.id).tended:
        return found
    refusals = {target: already_tended(state, user.id, card, target) for target in found[0]}
    targets = tuple([target for target, refusal in refusals.items() if not refusal])
    return targets, None if targets else next(iter(refusals.values()), found[1])


def remarks(
    state: State, seen: frozenset[str], user: Character, card: str
) -> dict[str, str] | None:
    """For a Healing card: who has no need of it, and who has had it today."""
    if not is_healing(state.setup.pack.cards[card]):
        return None
    targets, states = _in_reach(state, seen, user, card)[0], _states(state)
    found = {target: states[target] for target in filter(states.__contains__, targets)}
    if sheet_of(state, user.id).tended:
        refusals = ((target, already_tended(state, user.id, card, target)) for target in targets)
        found |= {target: refusal.message for target, refusal in refusals if refusal}
    return found or None


@reuse_while(circumstances)
def _states(state: State) -> dict[str, str]:
    return {
        key: "Knocked out" if sheet.fate else "Unhurt"
        for key, sheet in state.play.game.sheets.items()
        if sheet.fate or is_plainly_unhurt(state, key)
    }


@reuse_while(circumstances)
def _in_reach(state: State, seen: frozenset[str], user: Character, card: str) -> Survey:
    aim = _Aim(state, user, card)
    if aim.card.range == "self":
        return (user.id,), None
    ruled_out = unnoticed(state, user) - {user.id}
    if aim.absent(user) or aim.unsuited(user):
        ruled_out |= {user.id}
    suiting = _suiting(state, seen, user.side == "foe", card)
    able = tuple(filterfalse(ruled_out.__contains__, suiting))
    far = beyond_reach(state, user, RANGE_FT.get(aim.card.range))
    if legal := tuple(filterfalse(far.__contains__, able)) if far else able:
        return legal, None
    nearest = min(map(aim.stage.__getitem__, able), key=aim.unlikeliness, default=None)
    why = aim.too_far(nearest) if nearest else None
    return (), why or Refusal("no_target", "There is nobody to play it on.")


@reuse_while(circumstances)
def _suiting(state: State, seen: frozenset[str], foe: bool, card: str) -> list[str]:
    """The same for everyone of a side who plays the card, with the likeliest first."""
    anyone = Character("", "", "", "foe" if foe else "party")
    aim = _Aim(state, anyone, card)
    found = [
        target
        for key, target in aim.stage.items()
        if key in seen and not (aim.absent(target) or aim.unsuited(target))
    ]
    found.sort(key=lambda target: anyone.opposes(target) != aim.attacks)
    return [target.id for target in found]


class _Aim:
    """One character's card, held up to each possible target in turn."""

    def __init__(self, state: State, user: Character, card: str) -> None:
        self.state, self.stage, self.user = state, on_stage(state), user
        self.card = state.setup.pack.cards[card]
        self.attacks = is_attack(state.setup.pack, self.card)

    def absent(self, target: Character) -> Refusal | None:
        if target.id not in self.stage:
            return Refusal("bad_target", f"{target.known_as} is off stage.")
        if sheet_of(self.state, target.id).fate == "dead":
            return Refusal("bad_target", f"{target.known_as} is dead.")
        if target.id == self.user.id and self.attacks:
            return Refusal("bad_target", "An attack needs someone else as its target.")
        return None

    def unseen(self, target: Character) -> Refusal | None:
        user = self.user
        if self.card.range == "self" or target is user or notices(self.state, user, target):
            return None
        return Refusal("bad_target", f"{user.known_as} cannot see {target.known_as}.")

    def unsuited(self, target: Character) -> Refusal | None:
        user, wanted = self.user, self.card.target
        if self.card.range == "self":
            return None
        if wanted == "ally" and (target is user or user.opposes(target)):
            return Refusal("bad_target", f"{power_name(self.card)} is played on an ally.")
        if wanted == "every_foe" and not user.opposes(target):
            return Refusal("bad_target", f"{power_name(self.card)} is played on foes.")
        if self.attacks and sheet_of(self.state, target.id).fate:
            return Refusal("bad_target", f"{target.known_as} is knocked out.")
        return None

    def unlikeliness(self, target: Character) -> tuple[bool, int]:
        """Least for the nearest on the side that the card is meant for."""
        feet = apart_ft(self.state, self.user, target) or 0
        return self.user.opposes(target) != self.attacks, feet

    def too_far(self, target: Character) -> Refusal | None:
        reach_ft = RANGE_FT.get(self.card.range)
        return cannot_reach(self.state, self.user, target, reach_ft, power_name(self.card))
