"""Saving and arranging plans. A step that a rule is against is kept, and shown with the reason."""

from untold_protocol import limits
from untold_protocol.epoch import plans
from untold_protocol.epoch.commands import Act
from untold_server.rules.effects.unseen import picks_out
from untold_server.rules.epoch.action_variants import answers_to, known_actions, variants_of
from untold_server.rules.epoch.moment import require_moment
from untold_server.rules.epoch.plans.state import (
    Draft,
    Step,
    next_round_of,
    steps_shown,
    steps_to_play,
)
from untold_server.rules.epoch.state import EpochEvent, EpochRuling, EpochState
from untold_server.rules.table.refusal import Refused, insist, not_found
from untold_server.rules.table.ruling import Deciders
from untold_server.rules.table.settings import no_real_dice
from untold_server.rules.table.sight import sights
from untold_server.rules.table.state import Character


class PlanDrafted(EpochEvent, frozen=True, tag="plan_drafted"):
    """The plans of earlier Moments go with it."""

    character: str
    draft: Draft
    keeps_place: bool = False

    def evolve(self, state: EpochState) -> EpochState:
        drafts = {
            key: draft
            for key, draft in state.setup.plans.items()
            if draft.moment == self.draft.moment and (self.keeps_place or key != self.character)
        }
        return state.with_setup(plans=drafts | {self.character: self.draft})


class PlanCleared(EpochEvent, frozen=True, tag="plan_cleared"):
    character: str

    def evolve(self, state: EpochState) -> EpochState:
        rest = {key: draft for key, draft in state.setup.plans.items() if key != self.character}
        return state.with_setup(plans=rest)


class PlansOrdered(EpochEvent, frozen=True, tag="plans_ordered"):
    characters: tuple[str, ...]

    def evolve(self, state: EpochState) -> EpochState:
        drafts, ordered = state.setup.plans, iter(self.characters)
        keys = [next(ordered) if key in self.characters else key for key in drafts]
        return state.with_setup(plans={key: drafts[key] for key in keys})


def plan(ruling: EpochRuling, command: plans.Plan) -> None:
    state, actor = ruling.state, ruling.controlled(command.character)
    if not command.steps:
        if actor.id in state.setup.plans:
            ruling.emit(PlanCleared(actor.id))
        return
    steps = tuple([_step(ruling, actor, each) for each in command.steps])
    moment = require_moment(ruling)
    _check_room(state, actor, len(steps))
    key = ruling.chance.new_id(f"plan for {actor.id}")
    draft = Draft(key, moment.id, next_round_of(state, actor), steps)
    ruling.emit(PlanDrafted(actor.id, draft, _holds_a_place(state, actor.id)))


def _step(ruling: EpochRuling, actor: Character, act: Act) -> Step:
    state, cast = ruling.state, ruling.state.play.characters
    if act.character != actor.id:
        message = f"Each step of {actor.known_as}'s plan must be their own."
        raise Refused("bad_message", message, field="steps")
    if act.waive or act.free:
        raise Refused("forbidden", "A plan holds no waiver. The GM can give one as it is played.")
    if act.dice:
        insist(no_real_dice(state, ruling.sight.gm))
    if act.action not in known_actions(state, actor):
        raise not_found("action")
    if act.choice and not _is_a_choice(state, actor, act.action, act.choice):
        name = state.setup.pack.actions[act.action].name
        raise Refused("bad_choice", f"{actor.known_as} has no such way to use {name}.")
    pointed_out = [part for part in (act.choice or "").split(":") if part in ruling.sight.seen]
    named = [ruling.seen(key) for key in (act.target, *act.targets, *pointed_out) if key]
    for other in named:
        # Or the GM's draft would show the character's player whom they cannot see.
        if not picks_out(state, actor, other):
            raise Refused("not_found", f"{actor.known_as} cannot see {other.known_as}.")
    masks = {other.id: cast[other.id].mask for other in named}
    return Step(act.action, act.target, act.choice, act.to, act.targets, act.dice, masks)


def _is_a_choice(state: EpochState, actor: Character, action: str, choice: str) -> bool:
    """One that was good when it was drafted stays, so that the rest of the plan can be edited."""
    for step in steps_to_play(state).get(actor.id, ()):
        names_nobody = step.named.keys().isdisjoint(choice.split(":"))
        if (step.action, step.choice) == (action, choice) and names_nobody:
            return True
    return any(answers_to(way, choice) for way in variants_of(state, actor, action))


def _check_room(state: EpochState, actor: Character, wanted: int) -> None:
    cast, party, most = state.play.characters, actor.side == "party", limits.PLANNED_STEPS
    others = (each for each in steps_to_play(state).items() if each[0] != actor.id)
    if wanted + sum(len(steps) for c, steps in others if (cast[c].side == "party") == party) > most:
        message = f"A side can have {most} steps planned at once. Play or clear a plan first."
        raise Refused("too_many", message)


def _holds_a_place(state: EpochState, character: str) -> bool:
    """A plan that is all secret holds none, or its place would later tell when it was begun."""
    party = {key for key, each in state.play.characters.items() if each.side == "party"}
    known = sights(state).public.seen | party
    return any(step.is_within(state, known) for step in steps_to_play(state).get(character, ()))


def order_plans(ruling: EpochRuling, command: plans.OrderPlans) -> None:
    """The order is the party's to agree on, so anyone may change it. It binds nobody."""
    named = [ruling.seen(key).id for key in dict.fromkeys(command.characters)]
    require_moment(ruling)
    state, sight, left = ruling.state, ruling.sight, steps_to_play(ruling.state)
    ordered = tuple([key for key in named if steps_shown(state, sight, key, left.get(key, ()))])
    if ordered != tuple(filter(ordered.__contains__, left)):
        ruling.emit(PlansOrdered(ordered))


DECIDES: Deciders = {plans.Plan: plan, plans.OrderPlans: order_plans}
