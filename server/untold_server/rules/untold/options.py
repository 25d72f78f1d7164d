"""The moves that a viewer is offered. Each refusal comes from the check that `decide` makes."""

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.commands import EndTurn
from untold_protocol.untold import commands
from untold_protocol.untold.pack import UntoldPack
from untold_protocol.untold.views import UntoldOption
from untold_server.rules.effects.views import reactions
from untold_server.rules.table.checks import first_refusal
from untold_server.rules.table.guard import guard, guard_under, undo_mark
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.offered import Offered
from untold_server.rules.table.reuse import canonical, reuse, reuse_while
from untold_server.rules.table.sight import Sight, on_stage
from untold_server.rules.table.state import Character
from untold_server.rules.untold import guards, readiness
from untold_server.rules.untold.actions import action_checks
from untold_server.rules.untold.card_options import Knowledge, Options, card_options
from untold_server.rules.untold.circumstances import cards_in_play, circumstances, readiness_of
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

BEGIN = UntoldOption(label="Begin combat", command=commands.BeginCombat(), primary=True)
ROLL_FOR_ALL = (
    UntoldOption(label="Roll for all creatures", command=commands.RollForCreatures(), primary=True),
)
END = (UntoldOption(label="End combat", command=commands.EndCombat()),)


def options(state: State, sight: Sight) -> tuple[Offered, ...]:
    game, own, found = state.play.game, sight.controlled, []
    if not (own or sight.gm):
        return ()
    if game.effects.prompts:
        found.append(Offered(tuple(reactions(state, sight, UntoldOption, trigger_says))))
    choosers = _choosers(state)
    for who in filter(own.__contains__, choosers):
        chooser = choosers[who]
        if chooser.rolls:
            basis = guards.initiative_basis(state, who)
            found.append(Offered(tuple(_initiative(state, who)), guard(state, sight.viewer, basis)))
        if chooser.downgrades:
            found.append(single_steps(state, sight, who))
        if chooser.cards is not None and (
            game.combat or game.attack or sight.wants_options_of(who)
        ):
            mark, drains = undo_mark(state, sight.viewer), sight.gm and health(state).drained
            found.append(_shared_moves(state, who, chooser.cards, mark, sight.seen, drains))
    if sight.gm:
        found += _gm_moves(state, sight)
    return tuple(found)


class Chooser(Struct, frozen=True, gc=False):
    """A character with something to choose."""

    rolls: bool
    downgrades: bool
    cards: tuple[str, ...] | None
    """What it can play, unless it can make no move at all."""


@reuse
def _choosers(state: State) -> dict[str, Chooser]:
    game, pack, stage, found = state.play.game, state.setup.pack, on_stage(state), {}
    unrolled, over = readiness.yet_to_roll(state), health(state).overdrawn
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
        found[who] = Chooser(who in unrolled, who in over, cards)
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
) -> Offered:
    """The GM is offered each player's moves too. Where they see the same, that is worked once."""
    character = state.play.characters[who]
    moves = _moves(state, seen, drains, character, cards, *readiness_of(state, who))
    return Offered(moves, guard_under(mark, guards.action_basis(state, who)))


@reuse_while(circumstances)
def _moves(
    state: State,
    seen: frozenset[str],
    drains: bool,
    character: Character,
    cards: tuple[str, ...],
    *_: object,
) -> tuple[UntoldOption, ...]:
    who, game, found = character.id, state.play.game, []
    if game.attack:
        faces = "The defender's d20."
        found += [UntoldOption(label="Pass", command=commands.Pass(who), primary=True, faces=faces)]
    found += card_options(state, Knowledge(seen, drains), character, cards)
    if _is_up(state, who):
        found += _own_turn(state, character)
    return tuple(found)


def _own_turn(state: State, character: Character) -> Options:
    who, combat = character.id, state.play.game.combat
    if position(state, character):
        yield UntoldOption(
            label="Move",
            command=commands.Walk(who),
            reach_ft=reach_of(state, who),
            refusal=first_refusal(action_checks(state, who, "move")),
            cost=move_cost(state, who),
            drag=True,
        )
    yield from _restorations(state, who)
    if combat:
        yield UntoldOption(
            label="End turn",
            command=EndTurn(who),
            refusal=cannot_end(state, who),
            primary=not combat.turns[who].standard,
        )


@reuse
def _free_cards(sheet: Sheet, pack: UntoldPack) -> tuple[str, ...]:
    return tuple(card for card in usable(sheet, pack) if pack.cards[card].action == "free")


def _restorations(state: State, character: str) -> Options:
    """For each card that is out of play, the highest rank that fits."""
    sheet, pack = sheet_of(state, character), state.setup.pack
    for owned in sheet.owned:
        if owned in sheet.deck or pack.cards[owned].hot:
            continue
        if ranks := restorable(sheet, pack, owned):
            card = next((r for r in reversed(ranks) if not no_room(sheet, pack, r)), ranks[0])
            yield UntoldOption(
                label=f"Restore {pack.cards[card].name}",
                command=commands.Restore(character, card),
                refusal=first_refusal(restore_checks(state, character, card)),
            )


def _initiative(state: State, character: str) -> Options:
    numbers = numbers_of(state, character)
    for aspect in ASPECTS:
        yield UntoldOption(
            label=f"Initiative with {aspect.title()}",
            command=commands.RollInitiative(character, aspect),
            cost=f"{numbers.boost[aspect] + numbers.bonuses['initiative']:+}",
            hint=f"Spends this Round's {aspect.title()} Boost.",
        )


def _gm_moves(state: State, sight: Sight) -> list[Offered]:
    mark, basis = undo_mark(state, sight.viewer), guards.combat_basis(state)
    if state.play.game.combat is None:
        begin = replace(BEGIN, refusal=readiness.held_up(state))
        return [Offered((begin,), guard_under(mark, basis))]
    ending = _ending(mark, canonical(basis))
    if creatures_to_roll(state):
        rolling = Offered(ROLL_FOR_ALL, guard(state, sight.viewer, creatures_basis(state)))
        return [rolling, ending]
    return [ending]


@reuse
def _ending(mark: str, basis: str) -> Offered:
    return Offered(END, guard_under(mark, basis))
