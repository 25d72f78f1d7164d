"""Initiative: d20, the Boost of one Aspect, and any Power bonus. It holds for the whole combat."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.feed import Part, Sum
from untold_protocol.untold import commands
from untold_protocol.untold.pack import Aspect
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused, insist
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.actions import note_choice
from untold_server.rules.untold.guards import combat_basis, initiative_basis
from untold_server.rules.untold.numbers import ASPECTS, BOOST, NAMES, bonus_part, numbers_of
from untold_server.rules.untold.readiness import NO_COMBAT, is_combatant, unfit, yet_to_roll
from untold_server.rules.untold.secrecy import is_creature, roll_forms
from untold_server.rules.untold.state import (
    Combat,
    Place,
    Ruling,
    Sheet,
    SheetEvent,
    State,
    UntoldEvent,
    combat_of,
    sheet_of,
    with_combat,
)


class InitiativeRolled(SheetEvent, frozen=True, tag="initiative_rolled"):
    roll: Sum
    aspect: Aspect
    boost: int

    def change(self, sheet: Sheet) -> Sheet:
        spent = sheet.boost_spent.get(self.aspect, 0) + self.boost
        return replace(sheet, boost_spent=sheet.boost_spent | {self.aspect: spent})

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} rolls {self.roll.total} for Initiative."
        yield tell(*roll_forms(after, text, self.character, sums=(self.roll,)))


class RolledOff(UntoldEvent, frozen=True, tag="rolled_off"):
    character: str
    face: int
    tied: tuple[str, ...]

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        text = f"{after.known_as(self.character)} rolls {self.face} to break the tie."
        yield tell(form(text, *dict.fromkeys((self.character, *self.tied))))


class Ordered(UntoldEvent, frozen=True, tag="ordered"):
    order: tuple[Place, ...]
    missed: tuple[str, ...] = ()
    """A late arrival whose place in this Round has gone by."""

    def evolve(self, state: State) -> State:
        return with_combat(state, order=self.order, done=combat_of(state).done.union(self.missed))


class OrderOverruled(UntoldEvent, frozen=True, tag="order_overruled"):
    character: str
    total: int | None = None

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        name = after.known_as(self.character)
        moved = f"{name} takes a new place in the order."
        text = moved if self.total is None else f"{name}'s Initiative is now {self.total}."
        yield tell(form(text, self.character))


def fighting(ruling: Ruling) -> Combat:
    insist(None if ruling.state.play.game.combat else NO_COMBAT)
    return combat_of(ruling.state)


def roll_initiative(ruling: Ruling, command: commands.RollInitiative) -> None:
    character = ruling.controlled(command.character)
    ruling.fresh(initiative_basis(ruling.state, character.id))
    combat = fighting(ruling)
    if combat.place_of(character.id):
        raise Refused("already_rolled", "Initiative is fixed for the whole combat.")
    _check_joins(ruling.state, character.id)
    ruling.joins_step = not combat.under_way
    _roll(ruling, character.id, command.aspect)


def creatures_to_roll(state: State) -> list[str]:
    return [character for character in yet_to_roll(state) if is_creature(state, character)]


def creatures_basis(state: State) -> str:
    return f"{combat_basis(state)} {creatures_to_roll(state)}"


def roll_for_creatures(ruling: Ruling, _: commands.RollForCreatures) -> None:
    ruling.fresh(creatures_basis(ruling.state))
    ruling.joins_step = not fighting(ruling).under_way
    creatures = creatures_to_roll(ruling.state)
    if not creatures:
        raise Refused("already_rolled", "Every creature in sight has its Initiative.")
    for creature in creatures:
        _roll(ruling, creature, spare_aspect(ruling.state, creature))


def set_initiative(ruling: Ruling, command: commands.SetInitiative) -> None:
    character = ruling.seen(command.character).id
    combat = fighting(ruling)
    _check_joins(ruling.state, character)
    ruling.overrule = True
    ruling.emit(OrderOverruled(character, command.total))
    earlier = combat.place_of(character) or Place(character, 0)
    _slot_in(ruling, combat.order, replace(earlier, total=command.total))


def reorder(ruling: Ruling, command: commands.Reorder) -> None:
    moving = place_in_order(ruling, command.character)
    following = place_in_order(ruling, command.before) if command.before else None
    rest = [place for place in fighting(ruling).order if place is not moving]
    if following is moving:
        raise Refused("bad_target", "Nobody can go before themselves.")
    rest.insert(rest.index(following) if following else len(rest), moving)
    ruling.overrule = True
    ruling.emit(OrderOverruled(moving.character))
    ruling.emit(Ordered(tuple(rest)))


def place_in_order(ruling: Ruling, character: str) -> Place:
    name = ruling.seen(character).known_as
    place = fighting(ruling).place_of(character)
    if place is None or not is_combatant(ruling.state, character):
        raise Refused("not_in_order", f"{name} has no place in the Initiative order.")
    return place


def follow_in_order(ruling: Ruling, character: str, leader: str) -> None:
    """A summoned Minion rolls no Initiative, and goes straight after its summoner."""
    combat = ruling.state.play.game.combat
    if combat and (place := combat.place_of(leader)) and is_combatant(ruling.state, character):
        order = list(combat.order)
        order.insert(order.index(place) + 1, replace(place, character=character))
        ruling.emit(Ordered(tuple(order)))


def _check_joins(state: State, character: str) -> None:
    insist(unfit(state, character))
    if not is_combatant(state, character):
        raise Refused("not_in_order", "An unseen creature stays out of the order until it shows.")


def _roll(ruling: Ruling, character: str, aspect: Aspect) -> None:
    """It spends the Aspect's whole Boost for this Round."""
    boost = numbers_of(ruling.state, character).boost[aspect]
    parts = [Part(NAMES[BOOST[aspect]], boost), bonus_part(ruling.state, character, "initiative")]
    roll = ruling.dice.roll("Initiative", "d20", parts, by=character)
    ruling.emit(InitiativeRolled(character, roll, aspect, boost))
    note_choice(ruling, character)
    place = Place(character, roll.total, sum(part.value for part in parts))
    order = combat_of(ruling.state).order
    tied = [p for p in order if (p.total, p.bonus) == (place.total, place.bonus)]
    if tied:
        names = tuple(p.character for p in (place, *tied))
        place = _rolled_off(ruling, place, names)
        order = tuple(_rolled_off(ruling, p, names) if p in tied else p for p in order)
    _slot_in(ruling, order, place)


def _rolled_off(ruling: Ruling, place: Place, tied: tuple[str, ...]) -> Place:
    if place.roll_off:
        return place
    face = ruling.dice.face(20, place.character)
    ruling.emit(RolledOff(place.character, face, tied))
    return replace(place, roll_off=face)


def _slot_in(ruling: Ruling, order: tuple[Place, ...], place: Place) -> None:
    """Ties go to the higher bonus, then to the roll-off, then to whoever rolled first."""
    combat = combat_of(ruling.state)
    rest = [other for other in order if other.character != place.character]
    index = next((i for i, other in enumerate(rest) if _rank(other) < _rank(place)), len(rest))
    late = not combat.place_of(place.character)
    missed = late and any(other.character == combat.turn for other in rest[index:])
    rest.insert(index, place)
    ruling.emit(Ordered(tuple(rest), (place.character,) if missed else ()))


def _rank(place: Place) -> tuple[int, int, int]:
    return place.total, place.bonus, place.roll_off


def spare_aspect(state: State, creature: str) -> Aspect:
    """The best Boost that none of its cards could spend."""
    needed = {state.setup.pack.cards[card].boost for card in sheet_of(state, creature).owned}
    boost = numbers_of(state, creature).boost
    return max(ASPECTS, key=lambda aspect: (aspect not in needed, boost[aspect]))


DECIDES: Deciders = {
    commands.RollInitiative: roll_initiative,
    commands.RollForCreatures: roll_for_creatures,
    commands.SetInitiative: set_initiative,
    commands.Reorder: reorder,
}
