"""The moves that a viewer is offered. Each refusal comes from the check that `decide` makes."""

from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from untold_protocol.commands import EndTurn
from untold_protocol.untold import commands
from untold_protocol.untold.pack import Heal, Teleport, UntoldPack
from untold_protocol.untold.views import UntoldOption
from untold_server.rules.table.checks import first_refusal
from untold_server.rules.table.guard import guard
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.reuse import per_state, reuse
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import Character
from untold_server.rules.untold import guards, readiness
from untold_server.rules.untold.actions import action_checks
from untold_server.rules.untold.cards import effects_of, power_name
from untold_server.rules.untold.downgrade_options import single_steps
from untold_server.rules.untold.initiative import creatures_basis, creatures_to_roll
from untold_server.rules.untold.movement import reach_of
from untold_server.rules.untold.numbers import ASPECTS, NAMES, numbers_of
from untold_server.rules.untold.playing import card_checks, usable
from untold_server.rules.untold.restoring import restorable, restore_checks
from untold_server.rules.untold.roster import health
from untold_server.rules.untold.secrecy import is_creature
from untold_server.rules.untold.state import Sheet, State, sheet_of
from untold_server.rules.untold.swaps import no_room
from untold_server.rules.untold.targets import survey
from untold_server.rules.untold.turns import cannot_end

Options = Iterator[UntoldOption]


def options(state: State, sight: Sight) -> tuple[UntoldOption, ...]:
    if not sight.controlled and not sight.gm:
        return ()
    found: list[UntoldOption] = []
    unrolled, over = readiness.yet_to_roll(state), health(state).overdrawn
    for who in [character for character in state.play.characters if character in sight.controlled]:
        if who in unrolled:
            found += _initiative(state, sight, who)
        if who in over:
            found += single_steps(state, sight, who)
        if readiness.must_answer(state, who) or not (state.play.game.attack or who in over):
            found += _shared_moves(state, sight, who)
    if sight.gm:
        found += _gm_moves(state, sight)
    return tuple(found)


@per_state
def _offered(state: State) -> dict[Hashable, tuple[UntoldOption, ...]]:
    return {}


def _shared_moves(state: State, sight: Sight, who: str) -> tuple[UntoldOption, ...]:
    """The GM is offered each player's moves too. Where they see the same, that is worked once."""
    game = state.play.game
    is_up = not game.attack and (game.combat is None or game.combat.turn == who)
    cards = (usable if is_up else _free_cards)(game.sheets[who], state.setup.pack)
    if not (is_up or cards or game.attack) or readiness.unfit(state, who):
        return ()
    mark = guard(state, sight.viewer, guards.action_basis(state, who))
    offered, key = _offered(state), (who, mark, sight.seen, sight.gm and _any_drains(state))
    if key not in offered:
        character = state.play.characters[who]
        offered[key] = tuple(_moves(state, sight, character, cards, mark, is_up))
    return offered[key]


@per_state
def _any_drains(state: State) -> bool:
    """A creature's drains are the GM's secret, and a Healing card is offered for each."""
    return any(sheet.drains for sheet in state.play.game.sheets.values())


def _moves(
    state: State, sight: Sight, character: Character, cards: tuple[str, ...], mark: str, is_up: bool
) -> Options:
    who, game = character.id, state.play.game
    if game.attack:
        yield UntoldOption(label="Pass", command=commands.Pass(who, guard=mark), primary=True)
    for card in cards:
        yield from _plays(state, sight, character, commands.PlayCard(who, card, guard=mark))
    if not is_up:
        return
    if position(state, character):
        yield UntoldOption(
            label="Move",
            command=commands.Walk(who, guard=mark),
            reach_ft=reach_of(state, who),
            refusal=first_refusal(action_checks(state, who, "move")),
            cost="Move" if game.combat else None,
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


def _plays(state: State, sight: Sight, user: Character, command: commands.PlayCard) -> Options:
    card = state.setup.pack.cards[command.card]
    refusal = first_refusal(card_checks(state, user.id, command.card))
    targets, why_none = survey(state, sight, user, command.card)
    aimed = card.range != "self" and card.target != "every_foe"
    leaps = effects_of(card, Teleport) if position(state, user) else []
    option = UntoldOption(
        label=power_name(card),
        command=command,
        targets=targets if aimed else None,
        reach_ft=leaps[0].feet if leaps else None,
        refusal=refusal or why_none,
        cost=f"{card.up} UP" if card.hot else None,
        boost=numbers_of(state, user.id).boost[card.boost] if card.boost else 0,
    )
    yield option
    if not option.refusal and effects_of(card, Heal):
        yield from _mendings(state, sight, option, targets)


def _mendings(
    state: State, sight: Sight, option: UntoldOption, targets: tuple[str, ...]
) -> Options:
    """A Healing card again, for each drain that the viewer knows of."""
    known = [target for target in targets if sight.gm or not is_creature(state, target)]
    drained = dict.fromkeys((d.bonus, t) for t in known for d in sheet_of(state, t).drains)
    for bonus in dict.fromkeys(bonus for bonus, _ in drained):
        yield replace(
            option,
            label=f"{option.label}: mend {NAMES[bonus]}",
            command=replace(option.command, mend=bonus),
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
