"""Playing steps with no dice, as if each succeeded, on the table as one viewer knows it.

What they cannot see is off stage there, and its walls are those that the party has seen. Damage,
triggers and auras are left out: they follow from secret numbers and features.
"""

from typing import NamedTuple

from msgspec.structs import replace

from untold_protocol import limits
from untold_protocol.epoch import effects
from untold_protocol.epoch.plans import PlannedMove, PlanStepView
from untold_protocol.views import Refusal
from untold_server.rules.effects.areas import Aim, aimed_square
from untold_server.rules.effects.entries import on_target
from untold_server.rules.effects.uses import count_use, renew
from untold_server.rules.epoch.action import allowed
from untold_server.rules.epoch.action_events import paid
from untold_server.rules.epoch.action_points import action_cost
from untold_server.rules.epoch.action_variants import uses_key, variants_of
from untold_server.rules.epoch.conditions import ConditionEnded, ConditionGained, expire
from untold_server.rules.epoch.effects import Deed, Results, take_effects
from untold_server.rules.epoch.gear import use_up
from untold_server.rules.epoch.performing import Attempt
from untold_server.rules.epoch.phase import RoundBegan, begin_gm_phase
from untold_server.rules.epoch.plans.running import OUT_OF_SIGHT
from untold_server.rules.epoch.plans.state import Step
from untold_server.rules.epoch.state import (
    EpochRuling,
    EpochState,
    moment_of,
    phase_of,
    sheet_of,
    with_epoch,
    with_moment,
    with_sheet,
)
from untold_server.rules.epoch.trial import Aided, end_aid
from untold_server.rules.epoch.turn import cannot_stir
from untold_server.rules.table.concealment import Revealed
from untold_server.rules.table.event import Event
from untold_server.rules.table.maps.squares import Moved, position
from untold_server.rules.table.refusal import Refused, insist
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import PUBLIC
from untold_server.rules.table.walls.paths import known_walls

FORESEEABLE = (
    *(effects.Gain, effects.Lose, effects.Aid, effects.Travel, effects.Push),
    *(effects.Hide, effects.ShareDetection, effects.Shield, effects.Give),
)


class Priced(NamedTuple):
    view: PlanStepView
    before: EpochState


def as_known(state: EpochState, seen: frozenset[str], all_walls: bool) -> EpochState:
    game, atlas, vision = state.play.game, state.setup.atlas, state.play.vision
    cast = state.play.characters
    if unseen := cast.keys() - seen:
        cast = cast | {key: replace(cast[key], offstage=True) for key in unseen}
    if not all_walls and atlas.shown and (chart := atlas.walled()):
        walls = known_walls(vision.of(atlas.shown).glimpses)
        atlas = atlas.with_map(atlas.shown, replace(chart, walls=walls))
        vision = replace(vision, doors={})
    state = state.with_setup(plans={}, atlas=atlas).with_play(characters=cast, vision=vision)
    state = with_epoch(state, pending=None, effects=replace(game.effects, prompts=()))
    return with_moment(state, up=None, queue=())


class Supposition(EpochRuling):
    """A ruling that rolls, narrates and stores nothing. The party never looks about in it."""

    def __init__(self, state: EpochState, seen: frozenset[str], all_walls: bool) -> None:
        self.state = as_known(state, seen, all_walls)
        self.actor, self.events, self._move = PUBLIC, [], None
        self._sight = Sight(PUBLIC, seen, seen, gm=all_walls)
        self._effects_left = limits.PLANNED_EFFECTS
        self._helped: set[str] = set()
        self._changed: dict[str, dict[str, bool]] = {}

    @property
    def sight(self) -> Sight:
        return self._sight

    def emit(self, event: Event) -> None:
        self.state = event.evolve(self.state)
        self.events.append(event)

    def open_turn(self, who: str, in_round: int) -> None:
        """Turns must be asked for in the order of their Rounds and Phases."""
        moment = moment_of(self.state)
        if in_round > moment.round:
            expire(self, "player")
            if moment.phase == "player":
                expire(self, "gm")
            renew(self, "round")
            self.emit(RoundBegan(in_round, moment.round_s))
        moment = moment_of(self.state)
        early = moment.phase == "player" and not moment.turn_of(who).granted
        if early and phase_of(self.state.play.characters[who]) == "gm":
            begin_gm_phase(self)
        self.state = with_moment(self.state, up=who)

    def take(self, who: str, step: Step) -> Priced:
        """A refused step is paid for, so that the later ones keep their own prices."""
        before, actor = self.state, self.state.play.characters[who]
        action = before.setup.pack.actions[step.action]
        cost = action_cost(step.action, action, moment_of(before).turn_of(who))
        lost = not step.is_within(before, self.sight.seen)
        command = (Step(step.action) if lost else step).command(who)
        view = PlanStepView(command, cost, action.name, at=position(before, actor))
        try:
            insist(Refusal("not_found", OUT_OF_SIGHT) if lost else cannot_stir(before, actor))
            attempt = allowed(self, command)
        except Refused as refused:
            ways = variants_of(before, actor, step.action) if command.choice else ()
            label = next((way.label for way in ways if way.choice == command.choice), action.name)
            view = replace(view, label=label, refusal=Refusal(refused.code, refused.message))
        else:
            view = replace(
                view,
                label=attempt.variant.label,
                counts_on=self._counts_on(attempt),
                moves=self._succeed(attempt),
            )
        if action.area or command.target not in (None, who):
            aim = Aim(command.to if action.area else None, command.target, ())
            view = replace(view, aim=aimed_square(before, actor, aim))
        self.state = paid(self.state, who, step.action, cost, counted=True)
        return Priced(view, before)

    def _succeed(self, attempt: Attempt) -> tuple[PlannedMove, ...]:
        before, actor, variant = self.state, attempt.actor, attempt.variant
        action, self.events = variant.action, []
        if action.trial:
            end_aid(self, actor.id)
        if action.attack and actor.hidden:
            self.emit(Revealed(actor.id))
        count_use(self, actor.id, uses_key(variant.action_id), action.limit, in_rounds=True)
        if variant.used_up:
            use_up(self, actor.id, variant.used_up)
        targets = attempt.targets if attempt.targets or action.area else (actor,)
        self._effects_left -= len(targets) * len(variant.effects)
        if self._effects_left >= 0:
            self._take_effects(attempt, [target.id for target in targets])
        for event in self.events:
            self._note(event)
        return tuple(
            [_move(before, attempt, event) for event in self.events if isinstance(event, Moved)]
        )

    def _take_effects(self, attempt: Attempt, targets: list[str]) -> None:
        variant = attempt.variant
        route = attempt.route and replace(attempt.route, via=())  # Nobody glances about on the way.
        deed = Deed(attempt.actor, "", None, route, variant.pointed_out, bool(variant.action.area))
        foreseen = [effect for effect in variant.effects if isinstance(effect, FORESEEABLE)]
        take_effects(self, deed, foreseen, Results(dict.fromkeys(targets, True), True))
        heals = (effect for effect in variant.effects if isinstance(effect, effects.Heal))
        if any(on_target(effect) and effect.when != "failure" for effect in heals):
            for key in targets:
                if sheet_of(self.state, key).down:
                    self.state = with_sheet(self.state, key, vigor=1)

    def _note(self, event: Event) -> None:
        if isinstance(event, Aided):
            self._helped.add(event.character)
        elif isinstance(event, ConditionGained | ConditionEnded):
            who, condition = event.character, event.condition
            if not self.state.veils(who, condition):
                self._changed.setdefault(who, {})[condition] = isinstance(event, ConditionGained)

    def _counts_on(self, attempt: Attempt) -> tuple[str, ...]:
        """What earlier steps have changed of a Trial's bonus, or of its target's Ward."""
        state, who = self.state, attempt.actor.id
        if attempt.variant.action.trial is None:
            return ()
        words = ["Helped"] if who in self._helped and sheet_of(state, who).aid else []
        for target in attempt.targets[:1]:
            for key, held in self._changed.get(target.id, {}).items():
                condition = state.setup.pack.conditions[key]
                lasts = held == (key in sheet_of(state, target.id).conditions)
                if lasts and (condition.ward or condition.ranged_ward):
                    words.append(condition.name if held else f"No longer {condition.name}")
        return tuple(words)


def _move(before: EpochState, attempt: Attempt, moved: Moved) -> PlannedMove:
    who, route = moved.character, attempt.route
    start = position(before, before.play.characters[who]) or moved.to
    walks = route and who == attempt.actor.id and route.to == moved.to
    return PlannedMove(who, (start, *(route.via if route and walks else ()), moved.to))
