"""Playing a plan: each step is decided as the command that it is, until one gives pause."""

from collections import deque
from collections.abc import Iterator

from untold_protocol.epoch import plans
from untold_protocol.feed import Kind
from untold_server.rules.effects.prompts import awaits_reaction
from untold_server.rules.epoch import settling
from untold_server.rules.epoch.action import allowed
from untold_server.rules.epoch.guards import mover
from untold_server.rules.epoch.interruption import perform_or_wait
from untold_server.rules.epoch.plans.state import Draft, Step, steps_to_play
from untold_server.rules.epoch.state import (
    EpochEvent,
    EpochRuling,
    EpochState,
    moment_of,
    sheet_of,
    with_epoch,
)
from untold_server.rules.epoch.targets import suitable
from untold_server.rules.epoch.turn import claim, finish, require_turn
from untold_server.rules.table.dice import Dice
from untold_server.rules.table.item import Item
from untold_server.rules.table.maps.moves import Stopped
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.settings import no_real_dice
from untold_server.rules.table.sight import controllers
from untold_server.rules.table.telling import form, tell

OUT_OF_SIGHT = "Its target is no longer in sight."


class PlanPlayed(EpochEvent, frozen=True, tag="plan_played"):
    character: str
    plan: str
    steps: int
    """How many of them are now behind it."""

    def evolve(self, state: EpochState) -> EpochState:
        played = state.play.game.plans_played | {self.character: (self.plan, self.steps)}
        return with_epoch(state, plans_played=played)


class PlanStopped(EpochEvent, frozen=True, tag="plan_stopped"):
    character: str
    why: str
    at_once: bool = False
    """Nothing was played, so there is nothing to undo."""

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        who = self.character
        text = f"{after.known_as(who)}'s plan stops. {self.why}"
        kind: Kind = "table" if self.at_once else "turn"
        yield tell(form(text, who, to=controllers(after, who), kind=kind))


def run_plan(ruling: EpochRuling, command: plans.RunPlan) -> None:
    actor = mover(ruling, command.character)
    who = actor.id
    require_turn(ruling, actor)
    if who not in steps_to_play(ruling.state):
        raise Refused("no_plan", f"{actor.known_as} has no plan to play.")
    moment = moment_of(ruling.state)
    if who in moment.queue:
        raise Refused("already_claimed", f"{actor.known_as} can play it once their Turn is open.")
    if moment.up != who:
        claim(ruling, who)
    if moment.up not in (None, who):
        return
    why = _play(ruling, who)
    if why and who in ruling.state.play.characters:
        ruling.emit(PlanStopped(who, why, at_once=not ruling.played))
    elif command.end_turn and _has_nothing_pending(ruling.state, who):
        finish(ruling, who)


def _play(ruling: EpochRuling, who: str) -> str | None:
    """Gives the reason, if it stops short or the Turn is to go back to its player."""
    draft: Draft = ruling.state.setup.plans[who]
    steps, known = steps_to_play(ruling.state)[who], _in_sight(ruling.state, who)
    begun, first = len(ruling.events), len(draft.steps) - len(steps)
    settling.settle(ruling)
    for number, step in enumerate(steps, first + 1):
        if moment_of(ruling.state).up != who:
            return "The Turn is over."
        if why := _news(ruling, who, known, begun) or _refusal_of(ruling, who, step):
            return why
        ruling.emit(PlanPlayed(who, draft.id, number))
        settling.settle(ruling)
    return _news(ruling, who, known, begun) if moment_of(ruling.state).up == who else None


def _refusal_of(ruling: EpochRuling, who: str, step: Step) -> str | None:
    """Plays the step, or else leaves the ruling as it found it."""
    if not step.is_within(ruling.state, ruling.sight.seen):
        return OUT_OF_SIGHT
    state, events, items = ruling.state, len(ruling.events), len(ruling.items)
    played, overrule, set_off = ruling.played, ruling.overrule, deque(ruling.set_off)
    own, gm = ruling.dice, ruling.sight.gm
    if step.dice and no_real_dice(state, gm) is None:
        ruling.dice = Dice(ruling.chance, step.dice, None if gm else ruling.sight.controlled)
    try:
        perform_or_wait(ruling, allowed(ruling, step.command(who)))
    except Refused as refused:
        if refused.code == "bad_dice" and ruling.dice is own:
            raise
        del ruling.events[events:], ruling.items[items:]
        ruling.state, ruling.set_off = state, set_off
        ruling.played, ruling.overrule = played, overrule
        return refused.message
    finally:
        ruling.dice = own
    ruling.overrule |= overrule
    return None


def _in_sight(state: EpochState, who: str) -> set[str]:
    return set(suitable(state, state.play.characters[who], "anyone"))


def _news(ruling: EpochRuling, who: str, known: set[str], begun: int) -> str | None:
    """What its player could not have known. A creature of their own summoning is no news."""
    summons = ruling.state.play.game.effects.summons
    if any(summons.get(key) != who for key in _in_sight(ruling.state, who) - known):
        return "Something new has come into sight."
    return "The way was blocked." if Stopped(who) in ruling.events[begun:] else None


def _has_nothing_pending(state: EpochState, who: str) -> bool:
    return moment_of(state).up == who and not (awaits_reaction(state) or sheet_of(state, who).call)


def settle(ruling: EpochRuling) -> None:
    """Epoch's own settling. A plan then goes with a Turn that was spent, by it or without it."""
    settling.settle(ruling)
    state = ruling.state
    if state.setup.plans and (moment := state.play.game.moment):
        for who in steps_to_play(state):
            draft: Draft = state.setup.plans[who]
            turn = moment.turn_of(who)
            if turn.over and turn.taken and draft.round <= moment.round:
                ruling.emit(PlanPlayed(who, draft.id, len(draft.steps)))


DECIDES: Deciders = {plans.RunPlan: run_plan}
