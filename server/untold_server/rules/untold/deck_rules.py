"""What makes a deck legal, and what makes a pack's cards make sense."""

from collections.abc import Iterator, Sequence

from untold_protocol.untold.pack import (
    Bestow,
    Card,
    Effect,
    Give,
    Push,
    UntoldPack,
    Use,
)
from untold_server.rules.effects.pack_check import (
    check_area,
    check_borne,
    check_played,
    check_shares,
)
from untold_server.rules.pack_file import Fault
from untold_server.rules.untold.cards import cost_up, family_of, is_mark, is_race, names_of


def paid_for(pack: UntoldPack, cards: Sequence[str]) -> tuple[str, ...]:
    """Hot Swaps are set aside unpaid."""
    return tuple(card for card in cards if not pack.cards[card].hot)


def deck_faults(pack: UntoldPack, cards: Sequence[str], budget_up: int) -> Iterator[str]:
    yield from card_faults(pack, cards)
    if (needed := cost_up(pack, paid_for(pack, cards))) > budget_up:
        yield f"The deck costs {needed} UP, which is {needed - budget_up} over its {budget_up}."


def card_faults(pack: UntoldPack, cards: Sequence[str]) -> Iterator[str]:
    races = [card for card in dict.fromkeys(cards) if is_race(pack.cards[card])]
    if not races:
        yield "A deck needs a Race or Minion Card."
    elif len(races) > 1:
        yield f"A deck has only one Race or Minion Card, and this has {names_of(pack, races)}."
    families: dict[str, str] = {}
    for card in cards:
        name, kin = pack.cards[card].name, families.get(family_of(pack, card))
        if is_mark(pack.cards[card]):
            yield f"{name} is a Bane or an Aid, which cannot be bought."
        elif kin == card:
            yield f"A deck holds only one copy of {name}."
        elif kin:
            yield f"{pack.cards[kin].name} and {name} are ranks of one card. Keep one of them."
        families[family_of(pack, card)] = card


def check_pack(pack: UntoldPack) -> Iterator[Fault]:
    ranks: dict[tuple[str, int | None], Card] = {}
    for key, card in pack.cards.items():
        for field, cause in _faults_of(pack, card):
            yield Fault(f"cards.{key}.{field}", cause)
        yield from check_borne(f"cards.{key}", card)
        yield from check_area(f"cards.{key}", card.area)
        yield from check_played(f"cards.{key}", card.effects, card.area)
        yield from check_shares(f"cards.{key}", card.effects, after_a_blow=False)
        twin = ranks.setdefault((family_of(pack, key), card.rank), card)
        if twin is not card:
            yield Fault(f"cards.{key}.rank", f"{twin.name} has this rank of the family already.")
    for key, template in pack.templates.items():
        for cause in deck_faults(pack, template.cards, template.up):
            yield Fault(f"templates.{key}.cards", cause)


def _faults_of(pack: UntoldPack, card: Card) -> Iterator[tuple[str, str]]:
    if is_mark(card) and card.up:
        yield "up", "A Bane or an Aid costs 0 UP."
    if not is_mark(card) and not card.up:
        yield "up", "A card costs at least 1 UP."
    if card.hot and (is_mark(card) or is_race(card)):
        yield "hot", "Only a Power or an Aspect can be a Hot Swap."
    if (card.hot or card.effects) and not card.action:
        yield "action", "A Hot Swap, or a card with effects, needs an action to play it."
    if card.action == "extended" and not card.turns:
        yield "turns", "Say how many turns the Extended action takes."
    if card.duration == "rounds" and not card.rounds:
        yield "rounds", "Say how many Rounds it lasts."
    if card.roll and card.range == "self" and not card.area:
        yield "range", "A card with a roll needs a range beyond Self."
    if (card.family is None) != (card.rank is None):
        yield "rank", "A family and a rank go together."
    if card.family and is_race(card):
        yield "family", "A Race or Minion Card has no ranks."
    if card.area and (card.action in (None, "extended") or card.target == "every_foe"):
        yield "area", "An area needs an action that is not Extended, and picks its own targets."
    if card.limit and not card.action:
        yield "limit", "Only a card that is played has uses. Put the limit on a trigger."
    if card.aura and not is_mark(pack.cards[card.aura.card]):
        yield "aura.card", f"{pack.cards[card.aura.card].name} is no Bane or Aid."
    if any(getattr(effect, "per_boost", 0) for effect in card.effects) and not card.boost:
        yield "boost", "Say which Aspect's Boost the card spends."
    for index, effect in enumerate(card.effects):
        for field, cause in _effect_faults(pack, effect):
            yield f"effects[{index}].{field}", cause
        if isinstance(effect, Push) and card.range == "self" and not card.area:
            yield f"effects[{index}]", "A push needs a range beyond Self, or an area."
    for number, trigger in enumerate(card.triggers):
        for index, effect in enumerate(trigger.effects):
            at = f"triggers[{number}].effects[{index}]"
            yield from ((f"{at}.{field}", cause) for field, cause in _effect_faults(pack, effect))
            if getattr(effect, "per_boost", 0):
                yield f"{at}.per_boost", "A trigger spends no Boost."


def _effect_faults(pack: UntoldPack, effect: Effect) -> Iterator[tuple[str, str]]:
    if isinstance(effect, Bestow) and not is_mark(pack.cards[effect.card]):
        yield "card", f"{pack.cards[effect.card].name} is no Bane or Aid."
    if isinstance(effect, Give) and is_mark(pack.cards[effect.id]):
        yield "id", f"{pack.cards[effect.id].name} is a Bane or an Aid. Bestow it instead."
    if isinstance(effect, Use) and not pack.cards[effect.card].action:
        yield "card", f"{pack.cards[effect.card].name} is always on, and cannot be played."
