"""`auto_turn`: several characters' Turns in one entry, and so in one step of undo."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from untold_protocol.commands import Command
from untold_protocol.tactics import AutoTurn, Order
from untold_server.rules.effects.state import ongoing
from untold_server.rules.effects.unseen import is_the_gms, is_unseen
from untold_server.rules.table.guard import moves_made
from untold_server.rules.table.item import GM_ONLY
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import AnyRuling, Deciders, Ruling
from untold_server.rules.table.state import AnyState
from untold_server.rules.table.tactician import Tactician
from untold_server.rules.table.telling import form, tell
from untold_server.rules.tactics.playing import (
    FREE_HAND,
    PASSING,
    awaited,
    decided,
    tactician_of,
    take_step,
)

STEPS_A_TURN = 24
"""After this many a character passes, whatever free actions a pack has given it."""
STEPS = 2000

NewRuling = Callable[[AnyState, Command], AnyRuling]


class Step(NamedTuple):
    who: str
    command: Command
    before: AnyState
    ruling: AnyRuling
    answers: bool


def auto_turn(ruling: AnyRuling, command: AutoTurn) -> None:
    tactician = tactician_of(ruling.game)
    check_names(ruling, command)
    ruling.fresh(basis(tactician, ruling.state, command.characters))

    def new_ruling(state: AnyState, inner: Command) -> AnyRuling:
        apart = Ruling(ruling.game, state, ruling.actor, inner, ruling.chance, ruling.now_ms)
        apart.dice = ruling.dice
        return apart

    def play(group: AutoTurn) -> list[Step]:
        played = list(steps(tactician, ruling.state, group, new_ruling))
        for step in played:
            _adopt(ruling, step.ruling)
        return played

    if played := play(command):
        ruling.joins_step = all(step.ruling.joins_step for step in played)
        turns = len({step.who for step in played if not step.answers})
        if turns > 1:
            # A step of undo is named by its first line, which would be one creature's first action.
            ruling.items.insert(0, tell(form(f"The tactician plays {turns} turns.", to=GM_ONLY)))
        return
    if not ruling.waived or awaited(tactician, ruling.state):
        raise _why_not(tactician, ruling.state, command)
    ruling.overrule = True
    for who in dict.fromkeys(command.characters):
        if not awaited(tactician, ruling.state) and who in ruling.state.play.characters:
            gift = tactician.give_turn(who)
            _adopt(ruling, decided(new_ruling(ruling.state, gift), gift))
            play(replace(command, characters=(who,)))


def check_names(ruling: AnyRuling, command: AutoTurn) -> None:
    targets = (command.target, *(order.target for order in command.orders.values()))
    for who in (*command.characters, *filter(None, targets)):
        ruling.seen(who)


def basis(tactician: Tactician, state: AnyState, characters: tuple[str, ...]) -> str:
    return f"{tactician.round(state)} {[moves_made(state, who) for who in characters]}"


def order_for(command: AutoTurn, who: str) -> Order:
    order = command.orders.get(who, FREE_HAND)
    return order if order.target else replace(order, target=command.target)


def steps(
    tactician: Tactician,
    state: AnyState,
    command: AutoTurn,
    new_ruling: NewRuling,
    for_players: bool = False,
) -> Iterator[Step]:
    """One Turn each at most. With `for_players` it looks ahead, as if each player passed."""
    group, taken = dict.fromkeys(command.characters), Counter[str]()
    to_play = dict(group)
    # The GM may answer for a player by naming them, but not for a prompt that is yet to come.
    asked_for = [who for who in awaited(tactician, state) if who in group]
    for count in range(STEPS):
        waiting, cast = awaited(tactician, state), state.play.characters
        own = [
            who
            for who in (*waiting, *(prompt.firing.bearer for prompt in ongoing(state).prompts))
            if who in asked_for
            or (
                is_the_gms(state, cast[who])
                and (who in group or (count and not is_unseen(state, cast[who])))
            )
        ]
        ready = () if waiting else tactician.ready(state)
        who = next(iter(own), None) or next((key for key in to_play if key in ready), None)
        order = order_for(command, who) if who in group else FREE_HAND
        if who is None and waiting and for_players and count:
            who, order = waiting[0], PASSING
        if who is None:
            return
        before, answers = state, bool(own or waiting)
        taken[who] += not answers
        if taken[who] > STEPS_A_TURN:
            order = PASSING
        chosen, ruling = take_step(tactician, state, who, order, partial(new_ruling, state))
        state = ruling.state
        yield Step(who, chosen, before, ruling, answers)
        if who in asked_for and who not in awaited(tactician, state):
            asked_for = [other for other in asked_for if other != who]
        up = tactician.up(before)
        if up and (up, tactician.round(before)) != (tactician.up(state), tactician.round(state)):
            to_play.pop(up, None)


def _adopt(ruling: AnyRuling, played: AnyRuling) -> None:
    ruling.state = played.state
    ruling.events += played.events
    ruling.items += played.items
    ruling.played |= played.played


def _why_not(tactician: Tactician, state: AnyState, command: AutoTurn) -> Refused:
    if waiting := awaited(tactician, state):
        return Refused("prompt_open", f"Play is waiting for {state.known_as(waiting[0])}'s answer.")
    if tactician.round(state) is None:
        return Refused("not_your_turn", "There are no Turns to play until a fight begins.")
    if up := tactician.up(state):
        return Refused("not_your_turn", f"{state.known_as(up)} is up, and is not among them.")
    return Refused("not_your_turn", "None of them has a Turn to take just now.")


DECIDES: Deciders = {AutoTurn: auto_turn}
