"""Untold's tactician."""

from collections.abc import Iterator

from untold_protocol.commands import Command, EndTurn, HideCharacter
from untold_protocol.tactics import Order
from untold_protocol.untold import commands
from untold_protocol.untold.pack import Teleport
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.tactician import Tactician
from untold_server.rules.tactics.field import Field
from untold_server.rules.tactics.words import how_far, on_whom
from untold_server.rules.untold.cards import effects_of, power_name
from untold_server.rules.untold.initiative import spare_aspect
from untold_server.rules.untold.playing import usable
from untold_server.rules.untold.readiness import must_answer, must_downgrade, yet_to_roll
from untold_server.rules.untold.roster import health
from untold_server.rules.untold.secrecy import in_the_open
from untold_server.rules.untold.state import State, sheet_of
from untold_server.rules.untold.tactics.answers import answer, downgrade
from untold_server.rules.untold.tactics.turns import next_move


def choose(state: State, who: str, order: Order) -> Command:
    if must_downgrade(state, who):
        return downgrade(state, who)
    if must_answer(state, who):
        return (
            commands.Pass(who) if order.passes else answer(Field(state, who, order, fallen(state)))
        )
    if who in yet_to_roll(state):
        return commands.RollInitiative(who, spare_aspect(state, who))
    if order.passes:
        return EndTurn(who)
    return next_move(Field(state, who, order, fallen(state)), order.use) or EndTurn(who)


def prompted(state: State) -> list[str]:
    """In the attack's own order, which says nothing of who holds what."""
    attack, turn = state.play.game.attack, up(state)
    over = [who for who in health(state).overdrawn if in_the_open(state, who) or who == turn]
    return [*(attack.waiting if attack else ()), *over]


def ready(state: State) -> list[str]:
    turn = up(state)
    return [*yet_to_roll(state), *([turn] if turn else [])]


def up(state: State) -> str | None:
    return combat.turn if (combat := state.play.game.combat) else None


@reuse
def fallen(state: State) -> frozenset[str]:
    return frozenset([who for who, _ in health(state).fates])


def says(state: State, command: Command) -> str:
    match command:
        case commands.Walk(who, to) if to:
            return "Move" + how_far(state, who, to)
        case commands.PlayCard(who, key, target, boost, to):
            card = state.setup.pack.cards[key]
            if to and effects_of(card, Teleport):
                return power_name(card) + how_far(state, who, to, leaps=True)
            aim = on_whom(state, who, (target, *command.targets), card.area, to)
            return power_name(card) + aim + (f" with {boost} Boost" if boost else "")
        case commands.RollInitiative(_, aspect):
            return f"Initiative with {aspect.title()}"
        case commands.Downgrade():
            return "Downgrade"
        case commands.Pass():
            return "Pass"
    return ""


def powers(state: State, who: str) -> dict[str, str]:
    pack = state.setup.pack
    cards = {key: pack.cards[key] for key in usable(sheet_of(state, who), pack)}
    aimed = (key for key, card in cards.items() if card.range != "self" or card.area)
    return {key: power_name(cards[key]) for key in aimed}


def begin(state: State) -> Iterator[Command]:
    """A hidden creature has no turn until it shows itself, so it does."""
    hidden = (key for key, character in on_stage(state).items() if character.hidden)
    yield from (HideCharacter(key, hidden=False) for key in hidden)
    if state.play.game.combat is None:
        yield commands.BeginCombat()


TACTICIAN = Tactician(
    choose=choose,
    prompted=prompted,
    ready=ready,
    up=up,
    round=lambda state: combat.round if (combat := state.play.game.combat) else None,
    fallen=fallen,
    says=says,
    powers=powers,
    begin=begin,
    go_on=None,
    give_turn=commands.ReopenTurn,
)
