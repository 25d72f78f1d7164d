"""What can be read off a card."""

from collections.abc import Iterable
from typing import TypeVar

from untold_protocol.untold.pack import (
    Bestow,
    Card,
    Damage,
    Drain,
    Heal,
    Push,
    Range,
    Stall,
    UntoldPack,
)
from untold_server.rules.effects.entries import on_target
from untold_server.rules.table.reuse import reuse

Kind = TypeVar("Kind")

RANGE_FT: dict[Range, int] = {"self": 0, "touch": 5, "near": 30, "far": 120}
"""Sight has no limit."""


def is_race(card: Card) -> bool:
    return card.kind in ("race", "minion")


def is_mark(card: Card) -> bool:
    return card.kind in ("bane", "aid")


def effects_of(card: Card, kind: type[Kind]) -> list[Kind]:
    return [effect for effect in card.effects if isinstance(effect, kind)]


@reuse
def is_attack(pack: UntoldPack, card: Card) -> bool:
    """An attack is any card that its target would rather not be the target of."""
    aimed = [effect for effect in card.effects if on_target(effect)]
    return (card.range != "self" or card.area is not None) and (
        card.roll is not None
        or any(isinstance(effect, Damage | Drain | Stall | Push) for effect in aimed)
        or any(isinstance(e, Bestow) and pack.cards[e.card].kind == "bane" for e in aimed)
    )


def is_healing(card: Card) -> bool:
    """It tends its target. Healing that only comes with a blow is not held to once a day."""
    return any(heal.who == "target" and not heal.of_damage for heal in effects_of(card, Heal))


def uses_key(pack: UntoldPack, card: str) -> str:
    """The ranks of a card share its limit."""
    return f"cards/{family_of(pack, card)}"


def power_name(card: Card) -> str:
    return card.power_name or card.name


def family_of(pack: UntoldPack, card: str) -> str:
    """A card without ranks is a family of one."""
    return pack.cards[card].family or card


def kin_among(pack: UntoldPack, card: str, cards: Iterable[str]) -> str | None:
    """The card itself, or another rank of it."""
    family = pack.cards[card].family
    for other in cards:
        if other == card or (family and pack.cards[other].family == family):
            return other
    return None


def ranks_to(pack: UntoldPack, card: str) -> tuple[str, ...]:
    """The card's family from its first rank up to the card itself."""
    return _ladders(pack)[card]


def rank_below(pack: UntoldPack, card: str) -> str | None:
    ranks = ranks_to(pack, card)
    return ranks[-2] if len(ranks) > 1 else None


@reuse
def with_lower_ranks(pack: UntoldPack, cards: tuple[str, ...]) -> tuple[str, ...]:
    """Owning a rank includes the lower ones."""
    return tuple(dict.fromkeys(rank for card in cards for rank in ranks_to(pack, card)))


def cost_up(pack: UntoldPack, cards: Iterable[str]) -> int:
    return sum([pack.cards[card].up for card in cards])


def names_of(pack: UntoldPack, cards: Iterable[str]) -> str:
    return ", ".join(pack.cards[card].name for card in cards)


@reuse
def _ladders(pack: UntoldPack) -> dict[str, tuple[str, ...]]:
    ladders, so_far = {}, dict[str, tuple[str, ...]]()
    for card in sorted(pack.cards, key=lambda card: pack.cards[card].rank or 0):
        family = family_of(pack, card)
        ladders[card] = so_far[family] = (*so_far.get(family, ()), card)
    return ladders
