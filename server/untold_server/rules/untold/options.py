"""The moves that a viewer is offered. Each refusal comes from the check that `decide` makes."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from untold_protocol.commands import EndTurn
from untold_protocol.untold import commands
from untold_protocol.untold.pack import Teleport, UntoldPack
from untold_protocol.untold.views import UntoldOption
from untold_server.rules.effects.uses import uses_in_words
from untold_server.rules.effects.views import reactions, with_area
from untold_server.rules.table.checks import first_refusal
from untold_server.rules.table.guard import guard, guard_under, undo_mark
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight, on_stage
from untold_server.rules.table.state import Character
from untold_server.rules.untold import guards, readiness
from untold_server.rules.untold.actions import action_checks
from untold_server.rules.untold.cards import RANGE_FT, effects_of, is_healing, power_name, uses_key
from untold_server.rules.untold.downgrade_options import single_steps
from untold_server.rules.untold.initiative import creatures_basis, creatures_to_roll
from untold_server.rules.untold.movement import move_cost, reach_of
from untold_server.rules.untold.numbers import ASPECTS, NAMES, numbers_of
from untold_server.rules.untold.playing import card_checks, usable
from untold_server.rules.untold.restoring import restorable, restore_checks
from untold_server.rules.untold.roster import health
from untold_server.rules.untold.secrecy import is_creature
from untold_server.rules.untold.state import Sheet, State, sheet_of
from untold_server.rules.untold.swaps import no_room
from untold_server.rules.untold.targets import remarks, survey
from untold_server.rules.untold.turns import cannot_end
from untold_server.rules.untold.words import trigger_says

Options = Iterator[UntoldOption]

ATTACKERS_FACES = "The attacker's d20. Each defender rolls their own."


def options(state: State, sight: Sight) -> tuple[UntoldOption, ...]:
    found = list(reactions(state, sight, UntoldOption, trigger_says))
    mark, drains = undo_mark(state, sight.viewer), sight.gm and _any_drains(state.play.game.sheets)
    in_fight = state.play.game.combat or state.play.game.attack
    for who, rolls, downgrades, cards in _choosers(state):
        if who not in sight.controlled:
            continue
        if rolls:
            found += _initiative(state, sight, who)
        if downgrades:
            found += single_steps(state, sight, who)
        if cards is not None and (in_fight or sight.wants_options_of(who)):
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
    game, pack, found = state.play.game, state.setup.pack, []
    unrolled, over = set(readiness.yet_to_roll(state)), health(state).overdrawn
    answering = game.attack.waiting if game.attack else ()
    for who in state.play.characters:
        cards = None
        if who in answering:
            cards = _free_cards(game.sheets[who], pack)
        elif not (game.attack or who in over):
            sheet = game.sheets[who]
            cards = usable(sheet, pack) if _is_up(state, who) else _free_cards(sheet, pack) or None
        if cards is not None and readiness.unfit(state, who):
            cards = None
        if cards is not None or who in unrolled or who in over:
            found.append(Chooser(who, who in unrolled, who in over, cards))
    return found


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


class Knowledge(NamedTuple):
    seen: frozenset[str]
    drains: bool
    """Whether the drains of creatures are known."""


@reuse
def _any_drains(sheets: dict[str, Sheet]) -> bool:
    """A creature's drains are the GM's secret, and a Healing card is offered for each."""
    return any(sheet.drains for sheet in sheets.values())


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
    for card in cards:
        yield from _plays(state, knows, character, commands.PlayCard(who, card, guard=mark))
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


def _plays(state: State, knows: Knowledge, user: Character, command: commands.PlayCard) -> Options:
    card = state.setup.pack.cards[command.card]
    refusal = first_refusal(card_checks(state, user.id, command.card))
    targets, why_none = ((), None) if card.area else survey(state, knows.seen, user, command.card)
    aimed = card.range != "self" and card.target != "every_foe" and not card.area
    leaps = effects_of(card, Teleport) if position(state, user) else []
    option = UntoldOption(
        label=power_name(card),
        command=command,
        targets=targets if aimed else None,
        reach_ft=leaps[0].feet if leaps else None,
        leaps=bool(leaps),
        refusal=refusal or why_none,
        cost=f"{card.up} UP" if card.hot else None,
        boost=numbers_of(state, user.id).boost[card.boost] if card.boost else 0,
        remarks=remarks(state, knows.seen, user, command.card) if aimed else None,
        faces=ATTACKERS_FACES if card.roll else None,
        uses=uses_in_words(state, user.id, uses_key(state.setup.pack, command.card), card.limit),
    )
    if card.area:
        seen = (other for other in on_stage(state).values() if other.id in knows.seen)
        able = [other for other in seen if not sheet_of(state, other.id).fate]
        option = with_area(state, option, user, card.area, RANGE_FT.get(card.range), able)
    yield option
    if not option.refusal and is_healing(card):
        yield from _mendings(state, knows, option, targets)


def _mendings(
    state: State, knows: Knowledge, option: UntoldOption, targets: tuple[str, ...]
) -> Options:
    """A Healing card again, for each drain that the viewer knows of."""
    known = [target for target in targets if knows.drains or not is_creature(state, target)]
    drained = dict.fromkeys((d.bonus, t) for t in known for d in sheet_of(state, t).drains)
    for bonus in dict.fromkeys(bonus for bonus, _ in drained):
        yield replace(
            option,
            label=f"{option.label}: mend {NAMES[bonus]}",
            command=replace(option.command, mend=bonus),
            remarks=None,
            targets=option.targets and tuple(t for each, t in drained if each == bonus),
        )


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
