"""The record of an action, and how each viewer is told of it."""

from collections.abc import Iterator

from untold_protocol.base import Record
from untold_protocol.feed import Sum
from untold_server.rules.epoch.state import EpochEvent, EpochState, with_turn
from untold_server.rules.table.concealment import Revealed
from untold_server.rules.table.guard import with_move_counted
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Audience, Form, Item
from untold_server.rules.table.telling import form, tell


class Outcome(Record, frozen=True):
    rolled: Sum
    against: int | None = None
    """Nothing for a look, whose success is known only to the looker."""
    is_ward: bool = False
    success: bool = False


class ActionTaken(EpochEvent, frozen=True, tag="action_taken"):
    character: str
    action: str
    label: str
    cost: int
    target: str | None = None
    outcome: Outcome | None = None
    attack: bool = False
    unhides: bool | None = None
    """It ends Hidden. An entry without this means that every attack does."""
    counted: bool | None = None
    """It is one of its Turn's actions."""
    unheard: bool = False
    """It was said to one who is Down."""

    def evolve(self, state: EpochState) -> EpochState:
        unhides = self.attack if self.unhides is None else self.unhides
        if unhides and state.play.characters[self.character].hidden:
            state = Revealed(self.character).evolve(state)
        return paid(state, self.character, self.action, self.cost, self.counted)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        actor, name = self.character, after.known_as(self.character)
        target = self.target if self.target != actor else None
        ambush = self.unhides
        attempt = f"uses {self.label.removeprefix('Use ')}"
        does = f"{name} comes out of hiding and {attempt}" if ambush else f"{name} {attempt}"
        aimed = f"{does} on {after.known_as(target)}" if target else does
        about = (actor, target) if target else (actor,)

        forms = [_told(aimed, about, self.outcome, self.attack)]
        if self.outcome and self.outcome.is_ward:
            forms.insert(0, _told(aimed, about, self.outcome, self.attack, GM_ONLY))
        if target:
            forms.append(form(f"{does}.", actor))
        if target and self.attack:
            forms.append(form(f"Something unseen attacks {after.known_as(target)}.", target))
        yield tell(*forms)
        if target and self.unheard:
            yield tell(form(f"{after.known_as(target)} is Down, so that wins nothing.", *about))


class RolledAgainst(EpochEvent, frozen=True, tag="rolled_against"):
    """The Trial against one of those whom an area has caught."""

    character: str
    target: str
    outcome: Outcome

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        does = f"Against {after.known_as(self.target)}"
        about = tuple(dict.fromkeys((self.character, self.target)))
        yield tell(*(_told(does, about, self.outcome, True, to) for to in (GM_ONLY, EVERYONE)))


def _told(
    does: str,
    about: tuple[str, ...],
    outcome: Outcome | None,
    attack: bool,
    to: Audience = EVERYONE,
) -> Form:
    """A Ward is told to the GM alone."""
    if outcome is None:
        return form(f"{does}.", *about)
    text = f"{does}: {outcome.rolled.total}"
    if outcome.against is not None:
        if to == GM_ONLY or not outcome.is_ward:
            text += f" against {outcome.against}"
        verdicts = ("a miss", "a hit") if attack else ("a failure", "a success")
        text += f", {verdicts[outcome.success]}"
    rolled, hit = outcome.rolled, outcome.success if outcome.is_ward and len(about) > 1 else None
    return form(f"{text}.", *about, to=to, sums=(rolled,), total=rolled.total, hit=hit)


class Improvised(EpochEvent, frozen=True, tag="improvised"):
    character: str
    text: str
    cost: int
    counted: bool | None = None

    def evolve(self, state: EpochState) -> EpochState:
        return paid(state, self.character, "", self.cost, self.counted)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} improvises, for {self.cost} AP: {self.text}"
        yield tell(form(text, self.character))


def paid(
    state: EpochState, character: str, action: str, cost: int, counted: bool | None
) -> EpochState:
    moment = state.play.game.moment
    if moment and counted is None:
        # What an entry that does not say has always meant, whatever the rule is now.
        counted = bool(cost) or moment.up == character
    if moment and counted:
        turn = moment.turn_of(character)
        state = with_turn(state, character, spent=turn.spent + cost, taken=(*turn.taken, action))
    return with_move_counted(state, character)
