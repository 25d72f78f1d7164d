"""Epoch's tactician."""

from collections.abc import Iterator

from untold_protocol.commands import Command, EndTurn
from untold_protocol.epoch import commands
from untold_protocol.tactics import Order
from untold_server.rules.epoch.action_variants import usual_variants, variants_of
from untold_server.rules.epoch.state import EpochState, moment_of
from untold_server.rules.epoch.tactics.turns import next_action
from untold_server.rules.epoch.turn import still_to_act
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.tactician import Tactician
from untold_server.rules.tactics.field import Field
from untold_server.rules.tactics.words import how_far, on_whom


def choose(state: EpochState, who: str, order: Order) -> Command:
    if moment_of(state).up != who:
        return commands.PassTurn(who) if order.passes else commands.TakeTurn(who)
    if order.passes:
        return EndTurn(who)
    return next_action(Field(state, who, order, fallen(state)), order.use) or EndTurn(who)


def ready(state: EpochState) -> list[str]:
    if (moment := state.play.game.moment) is None:
        return []
    return [moment.up] if moment.up else list(still_to_act(state))


@reuse
def fallen(state: EpochState) -> frozenset[str]:
    return frozenset([key for key, sheet in state.play.game.sheets.items() if sheet.down])


def says(state: EpochState, command: Command) -> str:
    if not isinstance(command, commands.Act):
        return ""
    who = command.character
    variants = variants_of(state, state.play.characters[who], command.action)
    variant = next(each for each in variants if each.choice == command.choice)
    if variant.travel_ft and command.to and not variant.action.area:
        return variant.label + how_far(state, who, command.to)
    named = (command.target, *command.targets)
    return variant.label + on_whom(state, who, named, variant.action.area, command.to)


def powers(state: EpochState, who: str) -> dict[str, str]:
    variants = usual_variants(state, state.play.characters[who])
    aimed = (each for each in variants if (each.target or each.action.area) and not each.lack)
    return {each.action_id: each.action.name for each in aimed}


def begin(state: EpochState) -> Iterator[Command]:
    if state.play.game.occasion != "combat":
        yield commands.BeginMoment("combat")


TACTICIAN = Tactician(
    choose=choose,
    prompted=lambda _: (),
    ready=ready,
    up=lambda state: moment.up if (moment := state.play.game.moment) else None,
    round=lambda state: moment.round if (moment := state.play.game.moment) else None,
    fallen=fallen,
    says=says,
    powers=powers,
    begin=begin,
    go_on=commands.EndPhase(),
    give_turn=lambda who: commands.HandTurn(who, waive=True),
)
