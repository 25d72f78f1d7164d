"""The moves that a viewer is offered, from the same checks that decide them."""

from collections.abc import Iterator, Sequence
from sys import intern

from untold_protocol.commands import EndTurn
from untold_protocol.epoch import commands
from untold_protocol.epoch.pack import Reach
from untold_protocol.epoch.views import ActOption, Phase
from untold_protocol.views import Option, Refusal
from untold_server.rules.effects.prompts import awaits_reaction
from untold_server.rules.effects.uses import uses_in_words
from untold_server.rules.effects.views import reactions, with_area
from untold_server.rules.epoch.action import cannot_act, price, used_up
from untold_server.rules.epoch.action_points import ap_left
from untold_server.rules.epoch.action_variants import Variant, lacking, open_variants, uses_key
from untold_server.rules.epoch.detection import cannot_look
from untold_server.rules.epoch.guards import call_basis, character_basis, phase_basis
from untold_server.rules.epoch.moment import FIRST_ROUND_S, moment_name
from untold_server.rules.epoch.parley import addressed, cannot_listen
from untold_server.rules.epoch.performing import ambush_bonus
from untold_server.rules.epoch.state import Call, EpochState, Sheet, sheet_of
from untold_server.rules.epoch.targets import in_range, in_sight, nobody_to_aim_at, suits
from untold_server.rules.epoch.trial import passing_bonus, staged_scene, trial_name
from untold_server.rules.epoch.turn import cannot_stir, has_begun, still_to_act
from untold_server.rules.epoch.words import trigger_says
from untold_server.rules.table.guard import guard, guard_under, undo_mark
from untold_server.rules.table.maps.ranges import cannot_reach
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight, on_stage
from untold_server.rules.table.state import Character


def options(state: EpochState, sight: Sight) -> tuple[Option, ...]:
    found = list(reactions(state, sight, Option, trigger_says))
    mark, own = undo_mark(state, sight.viewer), sight.controlled
    for who, call in _calls(state.play.game.sheets):
        if who in own:
            found += _called_trial(state, sight, who, call)
    for who in filter(own.__contains__, movers(state)):
        if state.play.game.moment or sight.wants_options_of(who):
            found += _moves(state, who, mark)
    if sight.gm:
        key, moment = intern(guard_under(mark, phase_basis(state))), state.play.game.moment
        found += (
            _running(moment.phase, bool(movers(state)), key) if moment else _beginning(state, key)
        )
    return tuple(found)


@reuse
def movers(state: EpochState) -> tuple[str, ...]:
    """Who has a Turn open or to come in this Phase. Outside a Moment, everyone on stage."""
    if state.play.game.moment:
        return tuple([character.id for character in still_to_act(state)])
    return tuple(on_stage(state))


@reuse
def _calls(sheets: dict[str, Sheet]) -> list[tuple[str, Call]]:
    return [(key, sheet.call) for key, sheet in sheets.items() if sheet.call]


@reuse
def _moves(state: EpochState, who: str, mark: str) -> Sequence[Option]:
    """The GM and a player are offered the same, so they share them."""
    character, moment = state.play.characters[who], state.play.game.moment
    key = intern(guard_under(mark, character_basis(state, who)))
    if moment and who != moment.up:
        return _waiting(who, character.known_as, who in moment.queue, key)
    return (_open_turn if moment else _outside)(state, character, key)


def _called_trial(state: EpochState, sight: Sight, character: str, call: Call) -> list[Option]:
    key = guard(state, sight.viewer, call_basis(state, character))
    label = (
        f"Roll {trial_name(state.setup.pack, call.skill, call.attribute)} against {call.difficulty}"
    )
    roll = Option(label=label, command=commands.RollTrial(character, guard=key), primary=True)
    cancel = Option(label="Cancel", command=commands.CancelTrial(character, guard=key))
    return [roll, cancel] if sight.gm else [roll]


def _outside(state: EpochState, character: Character, key: str) -> list[Option]:
    if cannot_stir(state, character):
        return []
    look = commands.Look(character.id, guard=key)
    pack = state.setup.pack
    return [
        Option(label="Look around", command=look, refusal=cannot_look(state, character)),
        *(
            option
            for option in _actions(state, character, key)
            if not (
                option.refusal or cannot_act(state, character, pack.actions[option.command.action])
            )
        ),
    ]


@reuse
def _waiting(who: str, name: str, queued: bool, key: str) -> tuple[Option, ...]:
    if queued:
        return (Option(label="Leave the queue", command=commands.HoldTurn(who, guard=key)),)
    return (
        Option(label=f"{name} goes", command=commands.TakeTurn(who, guard=key), primary=True),
        Option(label=f"{name} passes", command=commands.PassTurn(who, guard=key)),
    )


def _open_turn(state: EpochState, character: Character, key: str) -> list[Option]:
    found = list(_actions(state, character, key))
    found.append(Option(label="End Turn", command=EndTurn(character.id, guard=key)))
    if not has_begun(state, character):
        found.append(Option(label="Go later", command=commands.HoldTurn(character.id, guard=key)))
    return found


def _actions(state: EpochState, actor: Character, key: str) -> Iterator[Option]:
    left, seen, placed = ap_left(state, actor), in_sight(state, actor), position(state, actor)
    passing = passing_bonus(state.setup.pack, sheet_of(state, actor.id))
    waiting = awaits_reaction(state)
    suitable: dict[Reach, list[Character]] = {}

    def aim(variant: Variant, reach: Reach) -> tuple[tuple[str, ...], Refusal | None]:
        if reach not in suitable:
            suitable[reach] = [other for other in seen if suits(state, actor, reach, other)]
        able = [c for c in suitable[reach] if not cannot_listen(state, variant, c)]
        near = [c.id for c in able if not placed or in_range(state, actor, variant, c)]
        if not near and (walled_off := _walled_off(state, actor, variant, able)):
            return (), walled_off
        return tuple(near), None if near else nobody_to_aim_at(variant, reach, bool(able))

    variants = open_variants(state, actor)
    walk = _plain_move(variants) if placed else None
    for usual in variants:
        variant = addressed(state, actor, usual)
        if variant.shares and variant.lack and len(variant.action.modes) > 1:
            continue  # Its other modes already stand for the action.
        action = variant.action
        cost, too_dear = price(state, actor, variant.action_id, variant.action, left)
        targets, aimless = aim(variant, variant.target) if variant.target else (None, None)
        option = ActOption(
            label=variant.label,
            command=commands.Act(actor.id, variant.action_id, choice=variant.choice, guard=key),
            targets=targets,
            remarks=_remarks(state, variant, suitable[variant.target]) if variant.target else None,
            reach_ft=variant.travel_ft if placed else None,
            drag=usual is walk,
            refusal=used_up(state, actor, variant.action_id, action)
            or waiting
            or too_dear
            or lacking(state, actor, variant)
            or aimless,
            cost=f"{cost} AP" if state.play.game.moment else None,
            says=variant.says or None,
            uses=uses_in_words(state, actor.id, uses_key(variant.action_id), action.limit),
            ap=cost,
            nature=variant.nature,
            way=", ".join(variant.names) or None,
            bonus=None
            if variant.bonus is None
            else variant.bonus + passing + ambush_bonus(state, actor, variant),
        )
        if action.area:
            able = [c for c in seen if not (variant.hostile and sheet_of(state, c.id).down)]
            option = with_area(state, option, actor, action.area, variant.range_ft, able)
        yield option


def _walled_off(
    state: EpochState, actor: Character, variant: Variant, others: list[Character]
) -> Refusal | None:
    if state.setup.atlas.walled() is None:
        return None
    refusals = (cannot_reach(state, actor, c, variant.range_ft, variant.label) for c in others)
    return next((each for each in refusals if each and each.code == "no_line_of_sight"), None)


def _plain_move(variants: list[Variant]) -> Variant | None:
    """What a drag means: the cheapest way to go that takes no gear, target or Trial."""
    ways = [
        v for v in variants if v.travel_ft and not (v.target or v.action.uses or v.action.trial)
    ]
    return min(
        ways, key=lambda v: (not v.action.everyone, v.action.ap, len(v.effects)), default=None
    )


def _remarks(state: EpochState, variant: Variant, others: list[Character]) -> dict[str, str] | None:
    remarks = {}
    for other in others:
        sheet = sheet_of(state, other.id)
        if sheet.down:
            deaf = cannot_listen(state, variant, other)
            remarks[other.id] = "Down, and past listening" if deaf else "Down"
        elif variant.nature == "heal" and other.side != "foe" and sheet.vigor == sheet.max_vigor:
            remarks[other.id] = "Unhurt"
    return remarks or None


def _beginning(state: EpochState, key: str) -> tuple[Option, ...]:
    scene = staged_scene(state)
    return tuple(
        Option(
            label=f"Begin the {moment_name(kind)}",
            command=commands.BeginMoment(kind, guard=key),
            primary=kind == (scene.moment if scene else "combat"),
        )
        for kind in FIRST_ROUND_S
    )


@reuse
def _running(phase: Phase, some_to_act: bool, key: str) -> tuple[Option, ...]:
    if phase == "player":
        label = "End the Player Phase"
    else:
        label = "Pass the rest and end the Round" if some_to_act else "End the Round"
    return (
        Option(label=label, command=commands.EndPhase(guard=key), primary=not some_to_act),
        Option(label="End the Moment", command=commands.EndMoment(guard=key)),
    )
