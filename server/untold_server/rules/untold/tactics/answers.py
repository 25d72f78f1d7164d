"""Answering an attack, whose card is still face down, and Downgrading after it."""

from untold_protocol.commands import Command
from untold_protocol.untold import commands
from untold_protocol.untold.pack import Grant, Shield, Teleport
from untold_server.rules.tactics.field import Field
from untold_server.rules.untold.cards import effects_of
from untold_server.rules.untold.downgrade import Step, exchanged, steps
from untold_server.rules.untold.numbers import DEF, numbers
from untold_server.rules.untold.state import State, sheet_of
from untold_server.rules.untold.tactics.turns import playable
from untold_server.rules.untold.tactics.worth import keeping_worth

GUARDS = ("vit", *DEF.values())


def answer(field: Field) -> Command:
    """Its best guard. Boost goes into it only once the Round's turn is over."""
    me, combat = field.me, field.state.play.game.combat
    guards = [
        each
        for each in playable(field, saves_boost=bool(combat and me.id not in combat.done))
        if me in each.among
        and not (each.card.area or effects_of(each.card, Teleport))
        and each.card.target == "anyone"
        and (
            effects_of(each.card, Shield)
            or any(grant.bonus in GUARDS for grant in effects_of(each.card, Grant))
        )
    ]
    worths = [each.worths[me.id] + each.own for each in guards]
    if max(worths, default=0) <= 0:
        return commands.Pass(me.id)
    best = guards[worths.index(max(worths))]
    return commands.PlayCard(me.id, best.key, me.id, best.boost)


def downgrade(state: State, who: str) -> Command:
    """Step by step, whatever loses the least for the UP that has yet to be freed."""
    sheet, pack = sheet_of(state, who), state.setup.pack
    chosen: list[commands.DowngradeStep] = []

    def price(step: Step) -> float:
        lost = keeping_worth(pack.cards[step.card])
        lost -= keeping_worth(pack.cards[step.to]) if step.to else 0
        # A Hot Swap only goes back to the hand.
        lost *= 0.2 if step.card in sheet.swaps else 1
        return lost / max(0.01, min(step.frees, numbers(sheet, pack).over_up))

    while numbers(sheet, pack).over_up and (left := list(steps(sheet, pack))):
        step = min(left, key=price)
        chosen.append(commands.DowngradeStep(step.card, lower=step.to is not None))
        sheet = exchanged(sheet, who, step.card, step.to)
    return commands.Downgrade(who, chosen[0].card, chosen[0].lower, tuple(chosen[1:]))
