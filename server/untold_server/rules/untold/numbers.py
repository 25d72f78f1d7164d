"""A character's numbers, all of which follow from the cards in play."""

from collections.abc import Iterator
from typing import get_args

from msgspec import Struct

from untold_protocol.feed import Part
from untold_protocol.untold.pack import Aspect, Bonus, Card, Grant, UntoldPack
from untold_server.rules.table.reuse import reuse
from untold_server.rules.untold.cards import cost_up, effects_of, is_race
from untold_server.rules.untold.state import Sheet, State

BONUSES: tuple[Bonus, ...] = get_args(Bonus)
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)
ATK: dict[Aspect, Bonus] = {"body": "body_atk", "mind": "mind_atk", "soul": "soul_atk"}
DEF: dict[Aspect, Bonus] = {"body": "body_def", "mind": "mind_def", "soul": "soul_def"}
BOOST: dict[Aspect, Bonus] = {"body": "body_boost", "mind": "mind_boost", "soul": "soul_boost"}
NAMES: dict[str, str] = {
    **{ATK[aspect]: f"{aspect.title()} ATK" for aspect in ASPECTS},
    **{DEF[aspect]: f"{aspect.title()} DEF" for aspect in ASPECTS},
    **{BOOST[aspect]: f"{aspect.title()} Boost" for aspect in ASPECTS},
    "vit": "VIT",
    "initiative": "Initiative bonus",
    "up": "UP",
    "total_up": "total UP",
    "speed_ft": "movement",
}
USUAL_SPEED_FT = 30


class Numbers(Struct, frozen=True, gc=False):
    up: int
    deck_up: int
    swaps_up: int
    buffer: int
    free_up: int
    over_up: int
    race_up: int
    """Below this, the character falls."""
    bonuses: dict[Bonus, int]
    drainable: dict[Bonus, int]
    boost: dict[Aspect, int]
    speed_ft: int
    heals_up: int


def numbers_of(state: State, character: str) -> Numbers:
    return numbers(state.play.game.sheets[character], state.setup.pack)


def bonus_part(state: State, character: str, bonus: Bonus) -> Part:
    return Part(NAMES[bonus], numbers_of(state, character).bonuses[bonus])


@reuse
def numbers(sheet: Sheet, pack: UntoldPack) -> Numbers:
    core, banes = dict.fromkeys(BONUSES, 0), dict.fromkeys(BONUSES, 0)
    for bonus, amount, from_bane in _addends(sheet, pack):
        (banes if from_bane else core)[bonus] += amount
    for drain in sheet.drains:
        core[drain.bonus] -= min(drain.points, max(0, core[drain.bonus]))
    bonuses = {bonus: core[bonus] + banes[bonus] + sheet.tweaks.get(bonus, 0) for bonus in BONUSES}
    deck = [pack.cards[card] for card in sheet.deck]
    deck_up, swaps_up = cost_up(pack, sheet.deck), cost_up(pack, sheet.swaps)
    return Numbers(
        up=sheet.up,
        deck_up=deck_up,
        swaps_up=swaps_up,
        buffer=max(0, sheet.up - deck_up),
        free_up=max(0, sheet.up - deck_up - swaps_up),
        over_up=max(0, deck_up + swaps_up - sheet.up),
        race_up=next((card.up for card in deck if is_race(card)), 1),
        bonuses=bonuses,
        drainable=core,
        boost={a: max(0, bonuses[BOOST[a]] - sheet.boost_spent.get(a, 0)) for a in ASPECTS},
        speed_ft=max(0, _speed_ft(sheet, pack) + sheet.tweaks.get("speed_ft", 0)),
        heals_up=1 + sum(card.rank or 1 for card in deck if card.kind == "aspect"),
    )


def _addends(sheet: Sheet, pack: UntoldPack) -> Iterator[tuple[Bonus, int, bool]]:
    for held in sheet.borne:
        card = pack.cards[held]
        if card.bonuses:
            yield from _printed(card)
    dropped = {held.card for held in sheet.dropped}
    for boon in sheet.boons:
        if boon.card not in dropped:
            amounts = boon.amounts or granted(effects_of(pack.cards[boon.card], Grant), boon.boost)
            yield from ((bonus, amount, False) for bonus, amount in amounts.items())


def granted(grants: list[Grant], boost: int) -> dict[Bonus, int]:
    amounts: dict[Bonus, int] = {}
    for grant in grants:
        amounts[grant.bonus] = amounts.get(grant.bonus, 0) + grant.amount + grant.per_boost * boost
    return amounts


@reuse
def _printed(card: Card) -> list[tuple[Bonus, int, bool]]:
    amounts = ((bonus, getattr(card.bonuses, bonus)) for bonus in BONUSES)
    return [(bonus, amount, card.kind == "bane") for bonus, amount in amounts if amount]


def _speed_ft(sheet: Sheet, pack: UntoldPack) -> int:
    """The fastest card sets the pace, unless a Bane sets a slower one."""
    cards = [pack.cards[card] for card in sheet.borne]
    paces = [(card.kind == "bane", card.speed_ft) for card in cards if card.speed_ft is not None]
    fastest = max((feet for bane, feet in paces if not bane), default=USUAL_SPEED_FT)
    return min([fastest, *(feet for bane, feet in paces if bane)])
