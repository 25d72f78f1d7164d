"""What makes a deck legal, and what makes a pack's cards make sense."""

from collections.abc import Iterator, Sequence

from untold_protocol.untold.pack import Bestow, Card, UntoldPack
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
    if card.roll and card.range == "self":
        yield "range", "A card with a roll needs a range beyond Self."
    if (card.family is None) != (card.rank is None):
        yield "rank", "A family and a rank go together."
    if card.family and is_race(card):
        yield "family", "A Race or Minion Card has no ranks."
    for index, effect in enumerate(card.effects):
        if isinstance(effect, Bestow) and not is_mark(pack.cards[effect.card]):
            yield f"effects[{index}].card", f"{pack.cards[effect.card].name} is no Bane or Aid."
        if getattr(effect, "per_boost", 0) and not card.boost:
            yield "boost", "Say which Aspect's Boost the card spends."
