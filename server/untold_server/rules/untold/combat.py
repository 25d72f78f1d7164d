"""A combat and its Rounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from untold_protocol.feed import Mark, Outcome
from untold_protocol.untold import commands
from untold_server.rules.effects.endings import encounter_begins, encounter_ends, round_ends
from untold_server.rules.table.item import Item
from untold_server.rules.table.outcome import ending, last_side_standing
from untold_server.rules.table.refusal import Refused, insist
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.attack import AttackClosed
from untold_server.rules.untold.guards import combat_basis
from untold_server.rules.untold.healing import recover
from untold_server.rules.untold.initiative import fighting
from untold_server.rules.untold.marks import MarkLifted
from untold_server.rules.untold.readiness import held_up
from untold_server.rules.untold.state import (
    ROUND_S,
    Combat,
    Ruling,
    Sheet,
    SheetEvent,
    State,
    UntoldEvent,
    combat_of,
    sheet_of,
    with_combat,
    with_untold,
)


class CombatBegan(UntoldEvent, frozen=True, tag="combat_began"):
    def evolve(self, state: State) -> State:
        beat = state.play.game.beat + 1
        return with_untold(state, combat=Combat(began=beat), beat=beat)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        text = "Combat begins. Roll Initiative!"
        yield tell(form(text, kind="turn", mark=Mark("encounter", "Combat")))


class RoundBegan(UntoldEvent, frozen=True, tag="round_began"):
    round: int
    elapsed_s: int = 0

    def evolve(self, state: State) -> State:
        state = state.with_play(clock_s=state.play.clock_s + self.elapsed_s)
        return with_combat(state, round=self.round, under_way=True, turns={}, done=frozenset())

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        title = f"Round {self.round}"
        yield tell(form(f"{title} begins.", kind="turn", mark=Mark("round", title)))


class BoostRefilled(SheetEvent, frozen=True, tag="boost_refilled"):
    def change(self, sheet: Sheet) -> Sheet:
        return replace(sheet, boost_spent={})


class CombatEnded(UntoldEvent, frozen=True, tag="combat_ended"):
    """Hot Swaps go back to the hand. Damage, drains and Banes stay."""

    outcome: Outcome | None = None
    summary: str | None = None

    def evolve(self, state: State) -> State:
        game = state.play.game
        sheets = {
            character: replace(sheet, active=(), dropped=(), boons=(), stalled=False, work=None)
            for character, sheet in game.sheets.items()
        }
        return with_untold(state, sheets=sheets, combat=None, beat=game.beat + 1)

    def narrate(self, before: State, after: State) -> Iterator[Item]:
        yield ending("Combat ends", self.outcome, self.summary)


def begin_combat(ruling: Ruling, _: commands.BeginCombat) -> None:
    ruling.fresh(combat_basis(ruling.state))
    if ruling.state.play.game.combat:
        raise Refused("in_combat", "A combat is already under way.")
    insist(held_up(ruling.state))
    ruling.emit(CombatBegan())
    encounter_begins(ruling)


def likely_outcome(state: State) -> Outcome | None:
    return last_side_standing(state, lambda key: sheet_of(state, key).fate is not None)


def end_combat(ruling: Ruling, command: commands.EndCombat) -> None:
    ruling.fresh(combat_basis(ruling.state))
    fighting(ruling)
    _close(ruling, command.outcome, command.summary)


def end_any_combat(ruling: Ruling) -> None:
    if ruling.state.play.game.combat:
        _close(ruling)


def _close(ruling: Ruling, outcome: Outcome | None = None, summary: str | None = None) -> None:
    called_off = ruling.state.play.game.attack is not None
    ruling.emit(CombatEnded(outcome or likely_outcome(ruling.state), summary))
    if called_off:
        ruling.emit(AttackClosed(called_off=True))
    encounter_ends(ruling)
    cards = ruling.state.setup.pack.cards
    for character, sheet in ruling.state.play.game.sheets.items():
        for mark in sheet.marks:
            if mark.until and (cards[mark.card].kind == "aid" or mark.until.turn is None):
                ruling.emit(MarkLifted(character, mark.card))


def next_round(ruling: Ruling) -> None:
    round_ends(ruling)
    ruling.emit(RoundBegan(combat_of(ruling.state).round + 1, ROUND_S))
    if ruling.state.setup.house_rules.boost_each_round:
        refill_boost(ruling)
    recover(ruling, ROUND_S)


def refill_boost(ruling: Ruling) -> None:
    for character, sheet in ruling.state.play.game.sheets.items():
        if sheet.boost_spent:
            ruling.emit(BoostRefilled(character))


DECIDES: Deciders = {commands.BeginCombat: begin_combat, commands.EndCombat: end_combat}
