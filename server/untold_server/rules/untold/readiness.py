"""Who may act just now, and whom the table waits for."""

from untold_protocol.views import Refusal
from untold_server.rules.effects.prompts import awaits_reaction
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import on_stage
from untold_server.rules.untold.roster import combatants, health
from untold_server.rules.untold.secrecy import in_the_open
from untold_server.rules.untold.state import Place, State, sheet_of

NO_COMBAT = Refusal("no_combat", "There is no combat under way.")


def is_combatant(state: State, character: str) -> bool:
    return character in combatants(state)


@reuse
def yet_to_roll(state: State) -> tuple[str, ...]:
    combat = state.play.game.combat
    return _unplaced(combatants(state), combat.order) if combat else ()


@reuse
def _unplaced(fighters: tuple[str, ...], order: tuple[Place, ...]) -> tuple[str, ...]:
    rolled = {place.character for place in order}
    return tuple(character for character in fighters if character not in rolled)


def must_downgrade(state: State, character: str) -> bool:
    return character in health(state).overdrawn


def must_answer(state: State, character: str) -> bool:
    attack = state.play.game.attack
    return attack is not None and character in attack.waiting


def unfit(state: State, character: str) -> Refusal | None:
    if fate := sheet_of(state, character).fate:
        return Refusal("fallen", f"{state.known_as(character)} is {fate.replace('_', ' ')}.")
    if character not in on_stage(state):
        return Refusal("offstage", f"{state.known_as(character)} is off stage.")
    return None


def held_up(state: State, character: str | None = None) -> Refusal | None:
    """Play waits while an attack, a Downgrade or a reaction is being settled."""
    if state.play.game.attack:
        return Refusal("prompt_open", "An attack is waiting for its answer.")
    for other in health(state).overdrawn:
        if other == character or in_the_open(state, other):
            return Refusal("prompt_open", f"{state.known_as(other)} must Downgrade first.")
    return awaits_reaction(state)


def out_of_turn(state: State, character: str) -> Refusal | None:
    combat = state.play.game.combat
    if combat is None or combat.turn == character:
        return None
    if not combat.under_way:
        return Refusal("not_your_turn", "Turns begin once everyone has rolled Initiative.")
    return Refusal("not_your_turn", f"It is not {state.known_as(character)}'s turn.")
