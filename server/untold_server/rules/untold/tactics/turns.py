"""A turn's next command: the best card from here, or the Move that makes for a better one."""

from collections.abc import Sequence
from typing import NamedTuple

from untold_protocol.base import Square
from untold_protocol.commands import Command
from untold_protocol.untold import commands
from untold_protocol.untold.pack import Card, Teleport
from untold_server.rules.effects.areas import aim_reach_ft
from untold_server.rules.table.maps.ranges import has_line_to_square
from untold_server.rules.table.maps.squares import SQUARE_FT, distance_ft, position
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
from untold_server.rules.untold.actions import lacks_action
from untold_server.rules.untold.cards import RANGE_FT, effects_of, is_attack
from untold_server.rules.untold.numbers import numbers_of
from untold_server.rules.untold.playing import card_refusals, usable
from untold_server.rules.untold.state import State, combat_of, sheet_of
from untold_server.rules.untold.tactics.worth import Appraisal

WORTH_A_MOVE = 1.2
"""How much better a card must be from elsewhere."""


class Means(NamedTuple):
    """A card that can be played now."""

    key: str
    card: Card
    boost: int
    attacks: bool
    own: float
    worths: dict[str, float]
    among: Sequence[Character]


def next_move(field: Field, use: str | None) -> Command | None:
    state: State = field.state
    me, held = field.me, playable(field)
    leaps = [each for each in held if effects_of(each.card, Teleport)]
    means = [
        each
        for each in held
        # A Free card that only guards is kept for an answer.
        if each not in leaps
        and (each.attacks or each.card.action != "free")
        and (each.key == use if use else each.attacks or not field.ordered)
    ]
    worth, best, shot = _best(field, me, means)
    if position(state, me) and not lacks_action(state, me.id, "move"):
        turn = combat_of(state).turns[me.id]
        step = _better_from_elsewhere(field, means, leaps, worth) if turn.move else None
        if not step and turn.standard and not (best and (best.attacks or not turn.move)):
            step = _close_in(field, leaps, use)
        if step:
            return step
    if best is None:
        return None
    return commands.PlayCard(
        me.id, best.key, shot.target, best.boost, shot.to, targets=shot.targets
    )


def playable(field: Field, saves_boost: bool = False) -> list[Means]:
    state: State = field.state
    me, pack, found = field.me, state.setup.pack, []
    keys, pools = usable(sheet_of(state, me.id), pack), numbers_of(state, me.id).boost
    for key, refusal in zip(keys, card_refusals(state, me.id, keys), strict=True):
        if refusal:
            continue
        card = pack.cards[key]
        grows = any(getattr(effect, "per_boost", 0) for effect in card.effects)
        boost = pools[card.boost] if card.boost and grows and not saves_boost else 0
        attacks = is_attack(pack, card)
        among = field.quarry if attacks else field.friends
        if card.range == "self" and not card.area:
            among = [me]
        elif card.target == "ally":
            among = [other for other in among if other is not me and not me.opposes(other)]
        appraisal = Appraisal(field, key, boost)
        caught = field.known if card.area or card.target == "every_foe" else among
        worths = {other.id: appraisal.on(other) for other in (*caught, me)}
        found.append(Means(key, card, boost, attacks, appraisal.own(), worths, among))
    return found


def _best(field: Field, actor: Character, means: list[Means]) -> tuple[float, Means | None, Shot]:
    best: tuple[float, Means | None, Shot] = 0, None, Shot(0)
    for each in means:
        if shot := _shot(field, actor, each):
            worth = (shot.worth + each.own) / (each.card.turns or 1)
            if worth > best[0]:
                best = worth, each, shot
    return best


def _shot(field: Field, actor: Character, means: Means) -> Shot | None:
    card, worths, range_ft = means.card, means.worths, RANGE_FT.get(means.card.range)
    if card.area:
        return best_area(field, actor, means.among, card.area, range_ft, worths)
    if card.range == "self":
        return Shot(worths[actor.id])
    if card.target == "every_foe":
        foes = (c for c in field.known if actor.opposes(c) and c.id not in field.fallen)
        caught = [other for other in foes if field.reaches(actor, other, range_ft)]
        return Shot(sum(worths[other.id] for other in caught)) if caught else None
    return best_target(field, actor, means.among, range_ft, worths)


def _better_from_elsewhere(
    field: Field, means: list[Means], leaps: list[Means], worth: float
) -> Command | None:
    later = [each for each in means if each.card.action in ("standard", "free")]
    worth, best, tried = worth * WORTH_A_MOVE, None, set()
    for each in later:
        values = {other.id: max(0, each.worths[other.id]) for other in each.among}
        many = each.card.area or each.card.target == "every_foe"
        if (sum(values.values()) if many else max(values.values(), default=0)) <= worth:
            continue
        reach_ft = _reach_ft(each.card)
        wanted = (c for c in each.among if values[c.id] and c is not field.me)
        for other in nearest_first(field, wanted):
            if (other.id, reach_ft) in tried:
                continue
            tried.add((other.id, reach_ft))
            way = way_to(field, other, reach_ft)
            step = _whole_way(field, way, leaps) if way and way.feet else None
            if way and step and (there := _best(field, moved(field.me, way.to), later)[0]) > worth:
                worth, best = there, step
    return best


def _close_in(field: Field, leaps: list[Means], use: str | None) -> Command | None:
    """Towards where its longest attack would reach."""
    state: State = field.state
    pack, me = state.setup.pack, field.me
    keys = usable(sheet_of(state, me.id), pack)
    # A Hot Swap may not fit, and may be all that reaches so far.
    cards = [pack.cards[key] for key in keys if (key == use if use else not pack.cards[key].hot)]
    spans = [_reach_ft(card) for card in cards if is_attack(pack, card)]
    reach_ft = None if None in spans else max(filter(None, spans), default=SQUARE_FT)
    if (way := way_into_the_fight(field, reach_ft)) is None:
        return None
    if step := _whole_way(field, way, leaps):
        return step
    to = part_of(field, way, numbers_of(state, me.id).speed_ft)
    return commands.Walk(me.id, to) if to else None


def _whole_way(field: Field, way: Way, leaps: list[Means]) -> Command | None:
    """On foot, or else by a card that takes no more than the Move."""
    me = field.me
    if way.feet <= numbers_of(field.state, me.id).speed_ft:
        return commands.Walk(me.id, way.to)
    for each in leaps:
        card = each.card
        if card.action in ("move", "free") and card.range == "self" and _leaps(field, card, way.to):
            return commands.PlayCard(me.id, each.key, to=way.to)
    return None


def _leaps(field: Field, card: Card, to: Square) -> bool:
    here = position(field.state, field.me) or to
    near = distance_ft(here, to) <= effects_of(card, Teleport)[0].feet
    return near and has_line_to_square(field.state, field.me, to)


def _reach_ft(card: Card) -> int | None:
    range_ft = RANGE_FT.get(card.range)
    return (aim_reach_ft(card.area, range_ft) or card.area.feet) if card.area else range_ft
