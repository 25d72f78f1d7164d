"""An attack that an ally of its target may answer waits, unrolled and unpaid, until they have."""

from collections.abc import Iterator

from untold_server.rules.effects.endings import attack_is_rolled
from untold_server.rules.epoch.action_variants import variants_of
from untold_server.rules.epoch.cues import cue_attack
from untold_server.rules.epoch.performing import Attempt, perform
from untold_server.rules.epoch.state import EpochEvent, EpochRuling, EpochState, Pending, with_epoch
from untold_server.rules.epoch.turn import cannot_stir
from untold_server.rules.table.dice import Dice
from untold_server.rules.table.guard import with_move_counted
from untold_server.rules.table.item import Item
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.telling import form, tell


class AttackBegun(EpochEvent, frozen=True, tag="attack_begun"):
    pending: Pending

    def evolve(self, state: EpochState) -> EpochState:
        return with_move_counted(with_epoch(state, pending=self.pending), self.pending.character)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        actor = self.pending.character
        for target in self.pending.targets:
            if target != actor:
                name = after.known_as(target)
                yield tell(form(f"{after.known_as(actor)} goes for {name}.", actor, target))


class AttackResumed(EpochEvent, frozen=True, tag="attack_resumed"):
    called_off: bool = False

    def evolve(self, state: EpochState) -> EpochState:
        return with_epoch(state, pending=None)

    def narrate(self, before: EpochState, after: EpochState) -> Iterator[Item]:
        pending = before.play.game.pending
        if self.called_off and pending and pending.character in after.play.characters:
            text = f"{after.known_as(pending.character)}'s attack comes to nothing."
            yield tell(form(text, pending.character))


def perform_or_wait(ruling: EpochRuling, attempt: Attempt) -> None:
    actor, variant, earlier = attempt.actor, attempt.variant, len(ruling.set_off)
    targets = tuple(target.id for target in attempt.targets)
    if variant.hostile:
        cue_attack(ruling, actor.id, targets)
    if len(ruling.set_off) == earlier:
        perform(ruling, attempt)
        return
    pending = Pending(
        character=actor.id,
        action=variant.action_id,
        choice=variant.choice,
        targets=targets,
        route=attempt.route,
        cost=attempt.cost,
        counted=attempt.counted,
        faces=ruling.dice.take_rest(),
    )
    ruling.emit(AttackBegun(pending))


def resume(ruling: EpochRuling, pending: Pending) -> None:
    attempt = _taken_up(ruling.state, pending)
    ruling.emit(AttackResumed(called_off=attempt is None))
    attack_is_rolled(ruling)
    if attempt:
        rollers = frozenset({pending.character})
        own, ruling.dice = ruling.dice, Dice(ruling.chance, pending.faces, rollers, late=True)
        perform(ruling, attempt)
        ruling.dice = own


def call_off(ruling: EpochRuling) -> None:
    if ruling.state.play.game.pending:
        ruling.emit(AttackResumed(called_off=True))


def _taken_up(state: EpochState, pending: Pending) -> Attempt | None:
    """None if the attacker, its weapon or its one target has gone meanwhile."""
    stage = on_stage(state)
    actor = stage.get(pending.character)
    if actor is None or cannot_stir(state, actor):
        return None
    variants = variants_of(state, actor, pending.action)
    variant = next((each for each in variants if each.choice == pending.choice), None)
    targets = tuple(stage[key] for key in pending.targets if key in stage)
    if variant is None or not (targets or variant.action.area):
        return None
    return Attempt(actor, variant, targets, pending.route, pending.cost, pending.counted)
