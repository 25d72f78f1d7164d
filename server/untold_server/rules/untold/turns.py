"""Turns go from the highest Initiative to the lowest, and each combatant has one a Round."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.commands import EndTurn
from untold_protocol.untold import commands
from untold_protocol.views import Refusal
from untold_server.rules.effects.endings import turn_ends
from untold_server.rules.effects.prompts import awaits_reaction
from untold_server.rules.effects.timers import count_down
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused, insist
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.actions import note_choice
from untold_server.rules.untold.combat import RoundBegan, next_round
from untold_server.rules.untold.cues import cue
from untold_server.rules.untold.durations import expire
from untold_server.rules.untold.guards import action_basis
from untold_server.rules.untold.initiative import place_in_order
from untold_server.rules.untold.marks import try_to_overcome_all
from untold_server.rules.untold.playing import carry_on
from untold_server.rules.untold.readiness import held_up, is_combatant, out_of_turn, yet_to_roll
from untold_server.rules.untold.roster import combatants
from untold_server.rules.untold.state import (
    Ruling,
    State,
    Turn,
    UntoldEvent,
    combat_of,
    sheet_of,
    turns_of,
    with_combat,
    with_sheet,
    with_untold,
)


class TurnBegan(UntoldEvent, frozen=True, tag="turn_began"):
    character: str
    resumed: bool = False
    """It had begun before, so no action comes back and no duration runs down."""
    stalled: bool = False
    passed_over: tuple[str, ...] = ()

    def evolve(self, state: State) -> State:
        who, combat = self.character, combat_of(state)
        done = combat.done.union(self.passed_over) - {who}
        state = with_untold(state, beat=state.play.game.beat + 1)
        if self.resumed:
            return with_combat(state, turn=who, done=done)
        begun = state.play.game.turns_begun | {who: turns_of(state, who) + 1}
        state = with_untold(state, turns_begun=begun)
        if self.stalled:
            state = with_sheet(state, who, replace(sheet_of(state, who), stalled=False))
        turns = combat.turns | {who: Turn(standard=not self.stalled)}
        return with_combat(state, turn=who, turns=turns, done=done)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        how = " again" if self.resumed else ", with no Standard Action" if self.stalled else ""
        text = f"It is {after.known_as(self.character)}'s turn{how}."
        yield tell(form(text, self.character, kind="turn"))


class TurnEnded(UntoldEvent, frozen=True, tag="turn_ended"):
    character: str
    skipped: bool = False

    def evolve(self, state: State) -> State:
        who, combat = self.character, combat_of(state)
        turns = combat.turns
        if who in turns:
            turns = turns | {who: replace(turns[who], ended=True)}
        turn = None if combat.turn == who else combat.turn
        return with_combat(state, turn=turn, turns=turns, done=combat.done | {who})

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        if self.character in after.play.characters:
            does = "is skipped" if self.skipped else "ends"
            text = f"{after.known_as(self.character)}'s turn {does}."
            yield tell(form(text, self.character, kind="turn"))


def cannot_end(state: State, character: str) -> Refusal | None:
    if state.play.game.combat is None:
        return Refusal("not_your_turn", "There are no turns outside combat.")
    return out_of_turn(state, character) or held_up(state, character)


def end_turn(ruling: Ruling, command: EndTurn) -> None:
    """A turn closes with an Overcome Roll for each Bane."""
    character = ruling.controlled(command.character).id
    ruling.fresh(action_basis(ruling.state, character))
    insist(cannot_end(ruling.state, character))
    reopened = combat_of(ruling.state).turns[character].ended
    ruling.emit(TurnEnded(character))
    note_choice(ruling, character)
    if not reopened:
        turn_ends(ruling, character)
        cue(ruling, "turn_end", character)
        try_to_overcome_all(ruling, character)


def skip_turn(ruling: Ruling, command: commands.SkipTurn) -> None:
    character = _overrule_turn(ruling, command.character)
    if character in combat_of(ruling.state).done:
        raise Refused("already_acted", "That turn has already gone by this Round.")
    ruling.emit(TurnEnded(character, skipped=True))


def reopen_turn(ruling: Ruling, command: commands.ReopenTurn) -> None:
    character = _overrule_turn(ruling, command.character)
    if combat_of(ruling.state).turn == character:
        raise Refused("already_open", "That turn is open now.")
    _begin(ruling, character)


def _overrule_turn(ruling: Ruling, character: str) -> str:
    place_in_order(ruling, character)
    ruling.fresh(action_basis(ruling.state, character))
    if not combat_of(ruling.state).under_way:
        insist(out_of_turn(ruling.state, character))
    insist(held_up(ruling.state))
    ruling.overrule = True
    return character


def move_on(ruling: Ruling) -> bool:
    """Takes the one step, if any, that leads towards the next open turn."""
    state, combat = ruling.state, ruling.state.play.game.combat
    if combat is None or state.play.game.attack or awaits_reaction(state):
        return False
    if combat.turn:
        if is_combatant(state, combat.turn):
            return False
        ruling.emit(TurnEnded(combat.turn))
        return True
    order = [place.character for place in combat.order]
    fighters = combatants(state)
    able = [character for character in order if character in fighters]
    if not able or (not combat.under_way and yet_to_roll(state)):
        return False
    if not combat.under_way:
        ruling.emit(RoundBegan(1))
    elif up := next((character for character in able if character not in combat.done), None):
        _begin(ruling, up, tuple(c for c in order[: order.index(up)] if c not in combat.done))
    else:
        next_round(ruling)
    return True


def _begin(ruling: Ruling, character: str, passed_over: tuple[str, ...] = ()) -> None:
    resumed = character in combat_of(ruling.state).turns
    stalled = sheet_of(ruling.state, character).stalled and not resumed
    ruling.emit(TurnBegan(character, resumed, stalled, passed_over))
    expire(ruling)
    if not resumed:
        count_down(ruling, character)
        cue(ruling, "turn_start", character)
    carry_on(ruling, character)


DECIDES: Deciders = {
    EndTurn: end_turn,
    commands.SkipTurn: skip_turn,
    commands.ReopenTurn: reopen_turn,
}
