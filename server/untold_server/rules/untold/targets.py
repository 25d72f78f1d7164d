"""Whom a card can be played on. With no map, everyone is in range."""

from untold_protocol.untold.pack import UntoldPack
from untold_protocol.views import Refusal
from untold_server.rules.table.checks import Checks
from untold_server.rules.table.maps.ranges import cannot_reach
from untold_server.rules.table.reuse import reuse_while
from untold_server.rules.table.sight import notices, on_stage, staging
from untold_server.rules.table.state import Character
from untold_server.rules.untold.cards import RANGE_FT, is_attack, is_healing, power_name
from untold_server.rules.untold.healing import already_tended, is_plainly_unhurt
from untold_server.rules.untold.roster import Fates, health
from untold_server.rules.untold.state import State, sheet_of

Survey = tuple[tuple[str, ...], Refusal | None]


def target_checks(state: State, user: Character, card: str, target: Character) -> Checks:
    aim = _Aim(state, health(state).fates, user, card)
    yield aim.absent(target), False
    yield aim.unsuited(target), True
    yield aim.too_far(target), True
    yield already_tended(state, user.id, card, target.id), True


def survey(state: State, seen: frozenset[str], user: Character, card: str) -> Survey:
    """The legal targets, the likeliest first, or else why there are none."""
    found = _in_reach(state, state.setup.pack, health(state).fates, seen, user, card)
    if not sheet_of(state, user.id).tended:
        return found
    refusals = {target: already_tended(state, user.id, card, target) for target in found[0]}
    targets = tuple([target for target, refusal in refusals.items() if not refusal])
    return targets, None if targets else next(iter(refusals.values()), found[1])


def remarks(
    state: State, seen: frozenset[str], user: Character, card: str
) -> dict[str, str] | None:
    """For a Healing card: who has no need of it, and who has had it today."""
    pack, found = state.setup.pack, {}
    if not is_healing(pack.cards[card]):
        return None
    for target in _in_reach(state, pack, health(state).fates, seen, user, card)[0]:
        if refusal := already_tended(state, user.id, card, target):
            found[target] = refusal.message
        elif sheet_of(state, target).fate:
            found[target] = "Knocked out"
        elif is_plainly_unhurt(state, target):
            found[target] = "Unhurt"
    return found or None


@reuse_while(staging)
def _in_reach(
    state: State, pack: UntoldPack, fates: Fates, seen: frozenset[str], user: Character, card: str
) -> Survey:
    """It reads no sheet, so its answer outlasts every blow that fells nobody."""
    aim = _Aim(state, fates, user, card)
    if aim.card.range == "self":
        return (user.id,), None
    legal, why = [], Refusal("no_target", "There is nobody to play it on.")
    for target in aim.stage.values():
        if target.id not in seen or aim.absent(target) or aim.unsuited(target):
            continue
        if refusal := aim.too_far(target):
            why = refusal
        else:
            legal.append(target)
    legal.sort(key=lambda target: user.opposes(target) != aim.attacks)
    return tuple([target.id for target in legal]), None if legal else why


class _Aim:
    """One character's card, held up to each possible target in turn."""

    def __init__(self, state: State, fates: Fates, user: Character, card: str) -> None:
        self.state, self.stage, self.fates, self.user = state, on_stage(state), dict(fates), user
        self.card = state.setup.pack.cards[card]
        self.attacks = is_attack(state.setup.pack, self.card)

    def absent(self, target: Character) -> Refusal | None:
        if target.id not in self.stage:
            return Refusal("bad_target", f"{target.known_as} is off stage.")
        if self.fates.get(target.id) == "dead":
            return Refusal("bad_target", f"{target.known_as} is dead.")
        if target.id == self.user.id and self.attacks:
            return Refusal("bad_target", "An attack needs someone else as its target.")
        return None

    def unsuited(self, target: Character) -> Refusal | None:
        user, wanted = self.user, self.card.target
        if self.card.range == "self":
            return None
        if target is not user and not notices(self.state, user, target):
            return Refusal("bad_target", f"{user.known_as} cannot see {target.known_as}.")
        if wanted == "ally" and (target is user or user.opposes(target)):
            return Refusal("bad_target", f"{power_name(self.card)} is played on an ally.")
        if wanted == "every_foe" and not user.opposes(target):
            return Refusal("bad_target", f"{power_name(self.card)} is played on foes.")
        if self.attacks and self.fates.get(target.id):
            return Refusal("bad_target", f"{target.known_as} is knocked out.")
        return None

    def too_far(self, target: Character) -> Refusal | None:
        reach_ft = RANGE_FT.get(self.card.range)
        return cannot_reach(self.state, self.user, target, reach_ft, power_name(self.card))
