"""A Turn's next action: the first of the set that gets the most from the AP that is left."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from untold_protocol.epoch.commands import Act
from untold_protocol.epoch.effects import Gain
from untold_server.rules.effects.areas import aim_reach_ft
from untold_server.rules.effects.state import ongoing
from untold_server.rules.epoch.action import used_up
from untold_server.rules.epoch.action_points import action_cost, ap_left
from untold_server.rules.epoch.action_variants import lacking, usual_variants
from untold_server.rules.epoch.state import EpochState, moment_of
from untold_server.rules.epoch.tactics.worth import Appraiser
from untold_server.rules.epoch.targets import suits
from untold_server.rules.epoch.variant import Variant
from untold_server.rules.table.maps.squares import SQUARE_FT, position
from untold_server.rules.table.state import Character
from untold_server.rules.tactics.aims import Shot, best_area, best_target
from untold_server.rules.tactics.field import Field
from untold_server.rules.tactics.ways import (
    Way,
    moved,
    nearest_first,
    part_of,
    way_into_the_fight,
    way_to,
)

LOOKING = 1.0
"""What a look is worth when no enemy is to be seen."""
WORTH_A_MOVE = 0.5
"""How much more a Turn must get from elsewhere."""
NO_AIM: Shot | None = Shot(0)
MOST_AP = 12
"""No more is planned for at once."""


class Means(NamedTuple):
    """A variant that can be afforded."""

    variant: Variant
    cost: int
    own: float
    worths: dict[str, float]
    among: Sequence[Character]
    """Whom it could be aimed at, were they in reach."""


class Play(NamedTuple):
    means: Means
    shot: Shot
    worth: float


def next_action(field: Field, use: str | None) -> Act | None:
    state: EpochState = field.state
    me, left = field.me, min(MOST_AP, ap_left(state, field.me))
    means = _means(field, left)
    walks = [each for each in means if each.variant.travel_ft and not each.among]
    if use:
        means = [each for each in means if each.variant.action_id == use or not each.among]
    plays = _plays(field, me, means)
    worth, first = _best_set(plays, left)
    if walks and position(state, me) and moment_of(state).kind == "combat":
        if step := _better_from_elsewhere(field, means, walks, plays, worth, left):
            return step
        engaged = any(play.means.variant.hostile for play in plays)
        if not engaged and (step := _close_in(field, walks, use)):
            return step
    return _command(me, first.means.variant, first.shot) if first else None


def _means(field: Field, left: int) -> list[Means]:
    """Those that could do some good, and the ways to move."""
    state: EpochState = field.state
    me, appraiser, found = field.me, Appraiser(field), []
    turn, variants = moment_of(state).turn_of(me.id), usual_variants(state, me)
    for variant in variants:
        action, key = variant.action, variant.action_id
        if variant.shares or variant.lack or (cost := action_cost(key, action, turn)) > left:
            continue
        if action.limit and used_up(state, me, key, action):
            continue
        tariff = appraiser.tariff(variant)
        own = appraiser.own(tariff)
        if variant.target or action.area:
            among = _among(field, variant)
            worths = appraiser.on(tariff, field.known if action.area else among)
            if own > 0:  # Its target may be no worse off, as when an Appeal wins Progress.
                worths = {who: worth + 0.01 for who, worth in worths.items()}
            if not (among := [other for other in among if worths[other.id] > 0]):
                continue
        else:
            among, worths = [], {}
            if variant.nature == "look" and not field.quarry and key not in turn.taken:
                own += LOOKING
            elif variant.nature == "stance" and own > 0 and left > cost:
                own += _what_it_opens(appraiser, variant, variants)
            elif variant.nature == "help" and me.id in ongoing(state).summons:
                continue
            if own <= 0 and not variant.travel_ft:
                continue
        if not (action.needs and lacking(state, me, variant)):
            found.append(Means(variant, cost, own, worths, among))
    return found


def _what_it_opens(appraiser: Appraiser, stance: Variant, variants: list[Variant]) -> float:
    """As cover lets one hide."""
    gained = [effect.condition for effect in stance.effects if isinstance(effect, Gain)]
    opened = (v for v in variants if v.action.needs and v.action.needs.condition in gained)
    return max([appraiser.own(appraiser.tariff(variant)) for variant in opened], default=0)


def _among(field: Field, variant: Variant) -> Sequence[Character]:
    if variant.hostile or variant.target == "enemy":
        return field.quarry
    if not (variant.target or variant.action.area) or field.ordered:
        return ()
    reach = variant.target or "anyone"
    others = field.known if reach == "anyone" else field.friends
    return [other for other in others if suits(field.state, field.me, reach, other)]


def _plays(field: Field, actor: Character, means: list[Means]) -> list[Play]:
    plays = []
    for each in means:
        variant, shot = each.variant, NO_AIM
        if area := variant.action.area:
            shot = best_area(field, actor, each.among, area, variant.range_ft, each.worths)
        elif each.among:
            shot = best_target(field, actor, each.among, variant.range_ft, each.worths)
        if shot and shot.worth + each.own > 0:
            plays.append(Play(each, shot, shot.worth + each.own))
    return plays


def _best_set(plays: list[Play], left: int) -> tuple[float, Play | None]:
    """Blows come first, the best of them while an ambush still counts, and a stance last."""
    best: dict[str, Play] = {}
    for play in sorted(plays, key=attrgetter("worth"), reverse=True):
        best.setdefault(play.means.variant.action_id, play)
    ranked = sorted(best.values(), key=lambda play: not play.means.among)
    offers = tuple(
        [(p.means.cost, round(p.worth, 1) or 0.1, _repeats(p.means.variant)) for p in ranked]
    )
    worth, first = _fill(offers, left)
    return worth, None if first is None else ranked[first]


def _repeats(variant: Variant) -> bool:
    return variant.nature in ("strike", "shoot", "track") and variant.action.limit is None


@lru_cache(maxsize=8192)
def _fill(offers: tuple[tuple[int, float, bool], ...], left: int) -> tuple[float, int | None]:
    """The most that `left` buys of these (cost, worth, repeatable), and the first that it takes."""
    if not offers:
        return 0, None
    (cost, worth, repeats), rest = offers[0], offers[1:]
    best, later = _fill(rest, left)
    first, gained = None if later is None else later + 1, 0.0
    while cost <= left:
        left, cost, gained = left - cost, cost + 1, gained + worth
        if (total := gained + _fill(rest, left)[0]) > best:
            best, first = total, 0
        if not repeats:
            break
    return best, first


def _better_from_elsewhere(
    field: Field, means: list[Means], walks: list[Means], plays: list[Play], worth: float, left: int
) -> Act | None:
    """A move after which the rest of the AP buys more than all of it does here."""
    if not (walks := [walk for walk in walks if walk.cost < left]):
        return None
    spare = left - min(walk.cost for walk in walks)
    farthest_ft = max(walk.variant.travel_ft or 0 for walk in walks)
    here = {id(play.means): play.shot.worth for play in plays}
    worth, best, tried = worth + WORTH_A_MOVE, None, set()
    for each in means:
        if not each.among or each.cost > spare:
            continue
        now, worths, reach_ft = here.get(id(each), 0), each.worths, _reach_ft(each.variant)
        if each.variant.action.area:
            wanted, most = list(each.among), sum(worths[other.id] for other in each.among)
        else:
            wanted = [other for other in each.among if worths[other.id] > now]
            most = max([worths[other.id] for other in wanted], default=0)
        if (
            most <= now
            or _best_set([*plays, Play(each, Shot(0), most + each.own)], spare)[0] <= worth
        ):
            continue
        for other in nearest_first(field, (c for c in wanted if c is not field.me)):
            if (other.id, reach_ft) in tried:
                continue
            tried.add((other.id, reach_ft))
            way = way_to(field, other, reach_ft, farthest_ft)
            walk = _cheapest(walks, way) if way and way.feet else None
            if way and walk:
                there = _plays(field, moved(field.me, way.to), means)
                total = _best_set(there, left - walk.cost)[0] + min(0, walk.own)
                if total > worth:
                    worth, best = total, _command(field.me, walk.variant, Shot(0, to=way.to))
    return best


def _close_in(field: Field, walks: list[Means], use: str | None) -> Act | None:
    """Towards where its longest attack would reach."""
    variants = usual_variants(field.state, field.me)
    attacks = [
        variant
        for variant in variants
        if variant.hostile
        and not variant.lack
        and (variant.action_id == use if use else not variant.action.limit)
    ]
    reaches = [_reach_ft(variant) for variant in attacks]
    reach_ft = None if None in reaches else max(filter(None, reaches), default=SQUARE_FT)
    if (way := way_into_the_fight(field, reach_ft)) is None:
        return None
    walk = _cheapest(walks, way) or max(walks, key=lambda each: each.variant.travel_ft or 0)
    to = part_of(field, way, walk.variant.travel_ft or 0)
    return _command(field.me, walk.variant, Shot(0, to=to)) if to else None


def _cheapest(walks: list[Means], way: Way) -> Means | None:
    enough = (walk for walk in walks if (walk.variant.travel_ft or 0) >= way.feet)
    return min(enough, key=lambda walk: (walk.cost, -walk.own), default=None)


def _reach_ft(variant: Variant) -> int | None:
    area = variant.action.area
    return (aim_reach_ft(area, variant.range_ft) or area.feet) if area else variant.range_ft


def _command(me: Character, variant: Variant, shot: Shot) -> Act:
    return Act(me.id, variant.action_id, shot.target, variant.choice, shot.to, targets=shot.targets)
