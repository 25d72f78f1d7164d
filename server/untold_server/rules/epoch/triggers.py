"""What a trigger does in Epoch, and all else that follows from effects after a command."""

from untold_protocol.epoch import effects
from untold_protocol.epoch.pack import Trigger
from untold_server.rules.effects.areas import around, known_first
from untold_server.rules.effects.bearers import is_quiet
from untold_server.rules.effects.cues import aim_of_use
from untold_server.rules.effects.entries import entry_at
from untold_server.rules.effects.prompts import awaits_reaction
from untold_server.rules.effects.state import Firing
from untold_server.rules.effects.triggers import Triggers, Unusable
from untold_server.rules.epoch.action import aim_of, choose, used_up
from untold_server.rules.epoch.action_variants import lacking, variants_of
from untold_server.rules.epoch.auras import follow_auras
from untold_server.rules.epoch.bearers import bearers
from untold_server.rules.epoch.conditions import run_out
from untold_server.rules.epoch.cues import cue
from untold_server.rules.epoch.effects import Deed, Results, take_effects
from untold_server.rules.epoch.interruption import resume
from untold_server.rules.epoch.performing import Attempt, perform
from untold_server.rules.epoch.state import EpochRuling, EpochState, sheet_of
from untold_server.rules.epoch.targets import cannot_aim
from untold_server.rules.table.state import Character


def see_to_effects(ruling: EpochRuling) -> None:
    if is_quiet(ruling, bearers(ruling.state)) and not ruling.state.play.game.pending:
        return
    follow_auras(ruling)
    state = ruling.state
    TRIGGERS.settle(ruling)
    pending = ruling.state.play.game.pending
    if pending and not awaits_reaction(ruling.state):
        follow_auras(ruling)
        resume(ruling, pending)
        TRIGGERS.settle(ruling)
    run_out(ruling)
    if ruling.state is not state:
        follow_auras(ruling)


def _perform(
    ruling: EpochRuling, firing: Firing, trigger: Trigger, targets: list[Character]
) -> None:
    """Its damage is a hit, unless it only adds to a blow that has just been one."""
    state, bearer = ruling.state, ruling.state.play.characters[firing.bearer]
    here = [each for each in trigger.effects if each.moment in (None, state.play.game.occasion)]
    name = entry_at(state.setup.pack, firing.source).name
    other = firing.other if firing.other in state.play.characters else None
    deed = Deed(bearer, name, area=bool(trigger.area), dealt=firing.damage, other=other)
    dealt = take_effects(ruling, deed, here, Results({target.id: True for target in targets}, True))
    for victim, damage in dealt.items():
        if victim != bearer.id and firing.on != "hits":
            cue(ruling, "hit", victim, bearer.id, damage)
    for effect in here:
        if isinstance(effect, effects.Use):
            _use(ruling, firing, effect.action)


def _use(ruling: EpochRuling, firing: Firing, action_id: str) -> None:
    """It costs nothing, and nobody can step in before it is rolled."""
    state, bearer = ruling.state, firing.bearer
    actor = state.play.characters[bearer]
    ways = variants_of(state, actor, action_id)
    other = aim_of_use(state, firing, any(way.hostile or way.target == "enemy" for way in ways))
    variant = choose(state, actor, action_id, None, other)
    action, target = variant.action, aim_of(variant, actor, other)
    if (
        used_up(state, actor, action_id, action)
        or lacking(state, actor, variant)
        or cannot_aim(state, actor, variant, target)
    ):
        ruling.emit(Unusable(bearer, action.name))
        return
    targets = [target] if target else []
    if action.area:
        caught = around(state, actor, action.area, other, variant.range_ft)
        targets = known_first(state, actor, (c for c in caught if not _is_down(state, c.id)))
    perform(ruling, Attempt(actor, variant, tuple(targets)))


def _is_down(state: EpochState, character: str) -> bool:
    return sheet_of(state, character).down


TRIGGERS = Triggers(
    has_fallen=_is_down,
    in_rounds=lambda state: state.play.game.moment is not None,
    perform=_perform,
    secret_builds=False,
)
DECIDES = TRIGGERS.decides
