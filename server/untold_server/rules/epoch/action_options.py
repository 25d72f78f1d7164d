"""A character's actions as options: whom each can be aimed at, what it costs, and why not."""

from itertools import filterfalse
from typing import NamedTuple

from msgspec.structs import replace

from untold_protocol.epoch import commands
from untold_protocol.epoch.views import ActOption
from untold_protocol.views import Refusal
from untold_server.rules.effects.prompts import awaits_reaction
from untold_server.rules.effects.uses import uses_in_words
from untold_server.rules.effects.views import with_area
from untold_server.rules.epoch.action import cannot_act, used_up
from untold_server.rules.epoch.action_points import ap_left, price_in
from untold_server.rules.epoch.action_variants import lacking, open_variants, uses_key
from untold_server.rules.epoch.circumstances import circumstances
from untold_server.rules.epoch.parley import addressed, is_parley
from untold_server.rules.epoch.performing import ambush_bonus
from untold_server.rules.epoch.state import EpochState, Turn, sheet_of
from untold_server.rules.epoch.targets import in_sight, nobody_to_aim_at, suitable
from untold_server.rules.epoch.trial import passing_bonus
from untold_server.rules.epoch.variant import Variant
from untold_server.rules.table.maps.ranges import beyond_reach, cannot_reach
from untold_server.rules.table.maps.squares import position
from untold_server.rules.table.reuse import canonical, reuse, reuse_while
from untold_server.rules.table.sight import on_stage
from untold_server.rules.table.state import Character


class Offer(NamedTuple):
    """An option that has yet to be priced."""

    option: ActOption
    variant: Variant
    barred: Refusal | None
    """It comes before the price, and the option's own refusal after."""


def action_options(state: EpochState, actor: Character) -> tuple[ActOption, ...]:
    moment = state.play.game.moment
    turn = canonical(moment.turn_of(actor.id)) if moment else None
    return _priced(_offers(state, actor), turn, ap_left(state, actor))


@reuse
def _priced(offers: list[Offer], turn: Turn | None, left: int) -> tuple[ActOption, ...]:
    options = []
    for option, variant, barred in offers:
        cost, too_dear = price_in(turn, variant.action_id, variant.action, left)
        refusal = barred or too_dear or option.refusal
        options.append(replace(option, refusal=refusal, cost=turn and f"{cost} AP", ap=cost))
    return tuple(options)


@reuse_while(circumstances)
def _offers(state: EpochState, actor: Character) -> list[Offer]:
    variants, offers = open_variants(state, actor), []
    walk = _plain_move(variants) if position(state, actor) else None
    actions, outside = state.setup.pack.actions, state.play.game.moment is None
    for usual in variants:
        if outside and cannot_act(state, actor, actions[usual.action_id]):
            continue
        variant = addressed(state, actor, usual)
        if variant.shares and variant.lack and len(variant.action.modes) > 1:
            continue  # Its other modes already stand for the action.
        barred = used_up(state, actor, variant.action_id, variant.action) or awaits_reaction(state)
        offers.append(Offer(_option(state, actor, variant, usual is walk), variant, barred))
    return offers


def _option(state: EpochState, actor: Character, variant: Variant, drag: bool) -> ActOption:
    action = variant.action
    suiting = suitable(state, actor, variant.target) if variant.target else ()
    targets, aimless = _aim(state, actor, variant, suiting)
    passing = passing_bonus(state.setup.pack, sheet_of(state, actor.id))
    option = ActOption(
        label=variant.label,
        command=commands.Act(actor.id, variant.action_id, choice=variant.choice),
        targets=targets,
        remarks=_remarks(state, variant, suiting),
        reach_ft=variant.travel_ft if position(state, actor) else None,
        drag=drag,
        refusal=lacking(state, actor, variant) or aimless,
        says=variant.says or None,
        uses=uses_in_words(state, actor.id, uses_key(variant.action_id), action.limit),
        ap=0,
        nature=variant.nature,
        way=", ".join(variant.names) or None,
        bonus=None
        if variant.bonus is None
        else variant.bonus + passing + ambush_bonus(state, actor, variant),
    )
    if action.area is None:
        return option
    seen = in_sight(state, actor)
    able = [c for c in seen if not (variant.hostile and sheet_of(state, c.id).down)]
    return with_area(state, option, actor, action.area, variant.range_ft, able)


def _aim(
    state: EpochState, actor: Character, variant: Variant, able: tuple[str, ...]
) -> tuple[tuple[str, ...] | None, Refusal | None]:
    if variant.target is None:
        return None, None
    if is_parley(state, variant):
        able = tuple([key for key in able if not sheet_of(state, key).down])
    if near := tuple(filterfalse(beyond_reach(state, actor, variant.range_ft).__contains__, able)):
        return near, None
    walled_off = _walled_off(state, actor, variant, able)
    return (), walled_off or nobody_to_aim_at(variant, variant.target, bool(able))


def _walled_off(
    state: EpochState, actor: Character, variant: Variant, others: tuple[str, ...]
) -> Refusal | None:
    if state.setup.atlas.walled() is None:
        return None
    stage = on_stage(state)
    refusals = (
        cannot_reach(state, actor, stage[c], variant.range_ft, variant.label) for c in others
    )
    return next((each for each in refusals if each and each.code == "no_line_of_sight"), None)


def _plain_move(variants: list[Variant]) -> Variant | None:
    """What a drag means: the cheapest way to go that takes no gear, target or Trial."""
    ways = [
        v for v in variants if v.travel_ft and not (v.target or v.action.uses or v.action.trial)
    ]
    return min(
        ways, key=lambda v: (not v.action.everyone, v.action.ap, len(v.effects)), default=None
    )


def _remarks(state: EpochState, variant: Variant, others: tuple[str, ...]) -> dict[str, str] | None:
    known = _states(state, is_parley(state, variant), variant.nature == "heal")
    return {key: known[key] for key in filter(known.__contains__, others)} or None


@reuse_while(circumstances)
def _states(state: EpochState, parley: bool, heals: bool) -> dict[str, str]:
    """What is worth knowing of a target before it is picked."""
    remarks = {}
    for key, character in on_stage(state).items():
        sheet = sheet_of(state, key)
        if sheet.down:
            remarks[key] = "Down, and past listening" if parley else "Down"
        elif heals and character.side != "foe" and sheet.vigor == sheet.max_vigor:
            remarks[key] = "Unhurt"
    return remarks
