"""A turn holds one Move and one Standard Action. Outside combat, nothing needs an action."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.untold import commands
from untold_protocol.untold.pack import ActionType
from untold_protocol.views import Refusal
from untold_server.rules.table.checks import Checks, enforce
from untold_server.rules.table.guard import with_move_counted
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import tidy_name
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.guards import action_basis
from untold_server.rules.untold.readiness import held_up, out_of_turn, unfit
from untold_server.rules.untold.state import (
    Ruling,
    State,
    UntoldEvent,
    combat_of,
    sheet_of,
    with_combat,
    with_sheet,
)


class Acted(UntoldEvent, frozen=True, tag="acted"):
    """A character has made a choice, and spent this much of its turn on it."""

    character: str
    move: bool = False
    standard: bool = False
    lost: tuple[str, ...] | None = None
    """Dropped Hot Swaps that are now gone for good. An entry without it means all of them."""

    def evolve(self, state: State) -> State:
        who, sheet = self.character, sheet_of(state, self.character)
        if lost := sheet.dropped_cards if self.lost is None else self.lost:
            state = with_sheet(state, who, sheet.without_dropped(lost))
        state = with_move_counted(state, who)
        if not (self.move or self.standard):
            return state
        turns = combat_of(state).turns
        turn = turns[who]
        left = replace(
            turn, move=turn.move and not self.move, standard=turn.standard and not self.standard
        )
        return with_combat(state, turns=turns | {who: left})


class Improvised(UntoldEvent, frozen=True, tag="improvised"):
    character: str
    text: str
    action: ActionType

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        name, action = after.known_as(self.character), self.action.title()
        yield tell(form(f"{name} improvises a {action} Action: {self.text}", self.character))


def lacks_action(state: State, character: str, action: ActionType) -> Refusal | None:
    combat = state.play.game.combat
    if combat is None or combat.turn != character:
        return None
    turn, (move, standard) = combat.turns[character], _price(state, character, action)
    if standard and not turn.standard:
        return Refusal("no_action", "This turn's Standard Action is spent.")
    if move and not turn.move:
        return Refusal("no_action", "This turn's Move is spent.")
    return None


def action_checks(state: State, character: str, action: ActionType) -> Checks:
    if action != "free":
        yield out_of_turn(state, character), True
    yield unfit(state, character), False
    yield held_up(state, character), False
    yield lacks_action(state, character, action), True


def note_choice(ruling: Ruling, character: str, move: bool = False, standard: bool = False) -> None:
    """Once a character acts or defends, its dropped Hot Swaps are past rearranging."""
    ruling.emit(Acted(character, move, standard, sheet_of(ruling.state, character).dropped_cards))


def spend(ruling: Ruling, character: str, action: ActionType) -> None:
    combat = ruling.state.play.game.combat
    if combat and combat.turn == character:
        note_choice(ruling, character, *_price(ruling.state, character, action))
    else:
        note_choice(ruling, character)


def _price(state: State, character: str, action: ActionType) -> tuple[bool, bool]:
    """Whether it takes the Move, and whether it takes the Standard Action."""
    if action == "move":
        moved = not combat_of(state).turns[character].move
        return (False, True) if moved and state.setup.house_rules.second_move else (True, False)
    return action in ("full", "extended"), action != "free"


def improvise(ruling: Ruling, command: commands.Improvise) -> None:
    character = ruling.controlled(command.character).id
    ruling.fresh(action_basis(ruling.state, character))
    enforce(ruling, action_checks(ruling.state, character, command.action))
    ruling.emit(Improvised(character, tidy_name(command.text), command.action))
    spend(ruling, character, command.action)


DECIDES: Deciders = {commands.Improvise: improvise}
