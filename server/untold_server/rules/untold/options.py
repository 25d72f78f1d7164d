"""The moves that a viewer is offered. Each refusal comes from the check that `decide` makes."""

from typing import NamedTuple

from untold_protocol.commands import EndTurn
from untold_protocol.untold import commands
from untold_protocol.untold.pack import UntoldPack
from untold_protocol.untold.views import UntoldOption
from untold_server.rules.effects.views import reactions
from untold_server.rules.table.checks import first_refusal
from untold_server.rules.table.guard import guard, guard_under, undo_mark
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.reuse import reuse, reuse_while
from untold_server.rules.table.sight import Sight, on_stage
from untold_server.rules.table.state import Character
from untold_server.rules.untold import guards, readiness
from untold_server.rules.untold.actions import action_checks
from untold_server.rules.untold.card_options import Knowledge, Options, any_drains, card_options
from untold_server.rules.untold.circumstances import cards_in_play
from untold_server.rules.untold.downgrade_options import single_steps
from untold_server.rules.untold.initiative import creatures_basis, creatures_to_roll
from untold_server.rules.untold.movement import move_cost, reach_of
from untold_server.rules.untold.numbers import ASPECTS, numbers_of
from untold_server.rules.untold.playing import usable
from untold_server.rules.untold.restoring import restorable, restore_checks
from untold_server.rules.untold.roster import health
from untold_server.rules.untold.state import Sheet, State, sheet_of
from untold_server.rules.untold.swaps import no_room
from untold_server.rules.untold.turns import cannot_end
from untold_server.rules.untold.words import trigger_says


def options(state: State, sight: Sight) -> tuple[UntoldOption, ...]:
    game = state.play.game
    found: list[UntoldOption] = []
    if game.effects.prompts:
        found += reactions(state, sight, UntoldOption, trigger_says)
    for who, rolls, downgrades, cards in _choosers(state):
        if who not in sight.controlled:
            continue
        if rolls:
            found += _initiative(state, sight, who)
        if downgrades:
            found += single_steps(state, sight, who)
        if cards is not None and (game.combat or game.attack or sight.wants_options_of(who)):
            mark, drains = undo_mark(state, sight.viewer), sight.gm and any_drains(state)
            found += _shared_moves(state, who, cards, mark, sight.seen, drains)
    if sight.gm:
        found += _gm_moves(state, sight)
    return tuple(found)


class Chooser(NamedTuple):
    """A character with something to choose."""

    id: str
    rolls: bool
    downgrades: bool
    cards: tuple[str, ...] | None
    """What it can play, unless it can make no move at all."""


@reuse
def _choosers(state: State) -> list[Chooser]:
    game, pack, stage, found = state.play.game, state.setup.pack, on_stage(state), []
    unrolled, over = set(readiness.yet_to_roll(state)), health(state).overdrawn
    if game.attack:
        movers = set(game.attack.waiting)
    elif game.combat:
        movers = {*_with_free_cards(state), game.combat.turn or ""}.difference(over)
    else:
        movers = stage.keys() - over
    for who in filter(movers.union(unrolled, over).__contains__, state.play.characters):
        cards, sheet = None, game.sheets[who]
        if who in movers and who in stage and not sheet.fate:
            cards = (usable if _is_up(state, who) else _free_cards)(sheet, pack)
        found.append(Chooser(who, who in unrolled, who in over, cards))
    return found


@reuse_while(cards_in_play)
def _with_free_cards(state: State) -> list[str]:
    pack, sheets = state.setup.pack, state.play.game.sheets
    return [who for who, sheet in sheets.items() if _free_cards(sheet, pack)]


def _is_up(state: State, who: str) -> bool:
    game = state.play.game
    return not game.attack and (game.combat is None or game.combat.turn == who)


@reuse
def _shared_moves(
    state: State, who: str, cards: tuple[str, ...], mark: str, seen: frozenset[str], drains: bool
) -> list[UntoldOption]:
    """The GM is offered each player's moves too. Where they see the same, that is worked once."""
    key = guard_under(mark, guards.action_basis(state, who))
    return list(_moves(state, Knowledge(seen, drains), state.play.characters[who], cards, key))


def _moves(
    state: State, knows: Knowledge, character: Character, cards: tuple[str, ...], mark: str
) -> Options:
    who, game = character.id, state.play.game
    if game.attack:
        yield UntoldOption(
            label="Pass",
            command=commands.Pass(who, guard=mark),
            primary=True,
            faces="The defender's d20.",
        )
    yield from card_options(state, knows, character, cards, mark)
    if not _is_up(state, who):
        return
    if position(state, character):
        yield UntoldOption(
            label="Move",
            command=commands.Walk(who, guard=mark),
            reach_ft=reach_of(state, who),
            refusal=first_refusal(action_checks(state, who, "move")),
            cost=move_cost(state, who),
            drag=True,
        )
    yield from _restorations(state, who, mark)
    if game.combat:
        yield UntoldOption(
            label="End turn",
            command=EndTurn(who, guard=mark),
            refusal=cannot_end(state, who),
            primary=not game.combat.turns[who].standard,
        )


@reuse
def _free_cards(sheet: Sheet, pack: UntoldPack) -> tuple[str, ...]:
    return tuple(card for card in usable(sheet, pack) if pack.cards[card].action == "free")


def _restorations(state: State, character: str, mark: str) -> Options:
    """For each card that is out of play, the highest rank that fits."""
    sheet, pack = sheet_of(state, character), state.setup.pack
    for owned in sheet.owned:
        if owned in sheet.deck or pack.cards[owned].hot:
            continue
        if ranks := restorable(sheet, pack, owned):
            card = next((r for r in reversed(ranks) if not no_room(sheet, pack, r)), ranks[0])
            yield UntoldOption(
                label=f"Restore {pack.cards[card].name}",
                command=commands.Restore(character, card, guard=mark),
                refusal=first_refusal(restore_checks(state, character, card)),
            )


def _initiative(state: State, sight: Sight, character: str) -> Options:
    mark = guard(state, sight.viewer, guards.initiative_basis(state, character))
    numbers = numbers_of(state, character)
    for aspect in ASPECTS:
        yield UntoldOption(
            label=f"Initiative with {aspect.title()}",
            command=commands.RollInitiative(character, aspect, guard=mark),
            cost=f"{numbers.boost[aspect] + numbers.bonuses['initiative']:+}",
            hint=f"Spends this Round's {aspect.title()} Boost.",
        )


def _gm_moves(state: State, sight: Sight) -> Options:
    mark = guard(state, sight.viewer, guards.combat_basis(state))
    if state.play.game.combat is None:
        begin, refusal = commands.BeginCombat(guard=mark), readiness.held_up(state)
        yield UntoldOption(label="Begin combat", command=begin, refusal=refusal, primary=True)
        return
    if creatures_to_roll(state):
        roll = commands.RollForCreatures(guard=guard(state, sight.viewer, creatures_basis(state)))
        yield UntoldOption(label="Roll for all creatures", command=roll, primary=True)
    yield UntoldOption(label="End combat", command=commands.EndCombat(guard=mark))
