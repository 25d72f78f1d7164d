"""The odds of an action, from the very rolls that it would make. Triggers are not counted."""

from collections.abc import Sequence
from functools import lru_cache, partial

from untold_protocol.commands import Command
from untold_protocol.epoch import commands, effects
from untold_protocol.odds import Odds, Span
from untold_server.rules.dice.counting import Chances, Count, TooManyWays, chances, mapped
from untold_server.rules.effects.areas import Aim
from untold_server.rules.effects.defences import Bearing, bearing, borne_out, shield_of
from untold_server.rules.effects.entries import on_target
from untold_server.rules.effects.odds import Prospect, asked_of, summed_up, within
from untold_server.rules.epoch.action import choose
from untold_server.rules.epoch.action_variants import known_actions
from untold_server.rules.epoch.effects import comes_about, damage_roll
from untold_server.rules.epoch.parley import addressed
from untold_server.rules.epoch.performing import action_roll, number_to_meet, resisting
from untold_server.rules.epoch.sheet import traits
from untold_server.rules.epoch.state import EpochState, sheet_of
from untold_server.rules.epoch.targets import suitable
from untold_server.rules.epoch.trial import least_to_succeed, trial_roll
from untold_server.rules.epoch.variant import Variant
from untold_server.rules.table.openness import knows_numbers
from untold_server.rules.table.refusal import not_found
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import Character

Blow = tuple[str, int, Bearing]
"""One damage effect: its dice, its bonus, and how the target bears its kind."""


def odds(state: EpochState, sight: Sight, command: Command) -> Odds:
    if isinstance(command, commands.RollTrial):
        return _called_odds(state, asked_of(state, sight, command.character))
    if not isinstance(command, commands.Act):
        return Odds({})
    actor = asked_of(state, sight, command.character, _aim(command))
    if command.action not in known_actions(state, actor):
        raise not_found("action")
    return act_odds(state, sight, command)


def act_odds(state: EpochState, sight: Sight, command: commands.Act) -> Odds:
    """As far as `sight` knows. It does not ask whose Turn it is, nor who is in range."""
    cast = state.play.characters
    actor, target = cast[command.character], cast.get(command.target or "")
    variant = choose(state, actor, command.action, command.choice, target)
    variant = addressed(state, actor, variant, target)
    trial, area = variant.action.trial, variant.action.area
    targets: Sequence[Character | None] = [None]
    if area:
        caught = within(state, sight, actor, area, variant.range_ft, _aim(command))
        targets = [c for c in caught if not (variant.hostile and sheet_of(state, c.id).down)]
    elif variant.target:
        able = (cast[key] for key in suitable(state, actor, variant.target) if key in sight.seen)
        targets = [target] if target else list(able)
    return summed_up(
        {c.id if c else "": _as_known(state, sight, actor, variant, c) for c in targets},
        action_roll(state, actor, variant, trial).span if trial else None,
        _deals(state, actor, variant),
    )


def prospect(
    state: EpochState,
    actor: Character,
    variant: Variant,
    target: Character | None,
    against: int | None = None,
) -> Prospect | None:
    """By the true numbers, or `against` a guess. None for a look, or dice too many to count."""
    chance = chance_of(state, actor, variant, target, against)
    if chance is None or target is None:
        return None if chance is None else Prospect(chance)
    hit, miss = (_blows(state, actor, variant, target, success) for success in (True, False))
    guarded = shield_of(state, target.id), sheet_of(state, target.id).vigor
    won, lost = _harm(hit, *guarded), _harm(miss, *guarded)
    if not (hit or miss) or won is None or lost is None:
        return Prospect(chance)
    return Prospect(
        chance,
        chance * won[0] + (1 - chance) * lost[0],
        chance * won[1] + (1 - chance) * lost[1],
    )


def chance_of(
    state: EpochState,
    actor: Character,
    variant: Variant,
    target: Character | None,
    against: int | None = None,
) -> float | None:
    trial = variant.action.trial
    if trial is None:
        return 1.0
    if trial.against == "hidden_wards":
        return None
    if against is None:
        against = number_to_meet(state, variant, trial, resisting(state, actor, trial, target))
    return action_roll(state, actor, variant, trial).chance_of(least_to_succeed(state, against))


def _as_known(
    state: EpochState, sight: Sight, actor: Character, variant: Variant, target: Character | None
) -> Prospect | None:
    knows, trial = partial(knows_numbers, state, sight), variant.action.trial
    if trial and trial.against == "highest_ward" and actor.id not in sight.controlled:
        return None  # It depends on whom the actor sees.
    if trial:
        opposed = resisting(state, actor, trial, target)
        # Outside a Moment the Difficulty is the scene's, which only the GM has read.
        told = opposed or trial.difficulty is not None or state.play.game.moment or sight.gm
        if not (told and all(map(knows, opposed))):
            return None
    found = prospect(state, actor, variant, target)
    return Prospect(found.chance) if found and target and not knows(target) else found


def _called_odds(state: EpochState, character: Character) -> Odds:
    call = sheet_of(state, character.id).call
    if call is None:
        return Odds({})
    roll = trial_roll(state, character.id, call.skill, call.attribute)
    chance = roll.chance_of(least_to_succeed(state, call.difficulty))
    return summed_up({"": None if chance is None else Prospect(chance)}, roll.span)


def _deals(state: EpochState, actor: Character, variant: Variant) -> Span | None:
    spans = [
        damage_roll(state, actor, variant.attribute, effect).span
        for effect in variant.effects
        if isinstance(effect, effects.Damage) and on_target(effect) and comes_about(effect, True)
    ]
    low, high = sum(max(0, s.low) for s in spans), sum(max(0, s.high) for s in spans)
    return Span(low, high) if spans else None


def _blows(
    state: EpochState, actor: Character, variant: Variant, target: Character, success: bool
) -> tuple[Blow, ...]:
    """A condition that the action gives first may change how its damage is borne."""
    pack, blows = state.setup.pack, []
    borne = traits(pack, sheet_of(state, target.id))
    for effect in variant.effects:
        if not (on_target(effect) and comes_about(effect, success)):
            continue
        if isinstance(effect, effects.Damage):
            roll = damage_roll(state, actor, variant.attribute, effect)
            blows.append((roll.notation, roll.bonus, bearing(effect.kind, borne)))
        elif isinstance(effect, effects.Gain):
            borne.append(pack.conditions[effect.condition])
        elif isinstance(effect, effects.Lose):
            borne = [each for each in borne if each is not pack.conditions.get(effect.condition)]
    return tuple(blows)


@lru_cache(maxsize=4096)
def _harm(blows: tuple[Blow, ...], shield: int, vigor: int) -> tuple[float, float] | None:
    """The mean damage, and the chance that it takes the last of `vigor`."""
    count = Count()
    totals: Chances = {-shield: 1.0}
    for notation, bonus, borne in blows:
        if (rolled := chances(notation)) is None:
            return None
        try:
            totals = count.added(totals, mapped(rolled, partial(_taken, bonus, borne)))
        except TooManyWays:
            return None
    mean = sum(total * p for total, p in totals.items() if total > 0)
    return mean, sum(p for total, p in totals.items() if total >= vigor > 0)


def _taken(bonus: int, borne: Bearing, rolled: int) -> int:
    return borne_out(max(0, rolled + bonus), borne)


def _aim(command: commands.Act) -> Aim:
    return Aim(command.to, command.target, command.targets)
