"""A creature's build is the GM's secret. The table gets its totals and the cards that it uses."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from untold_protocol.feed import Sum
from untold_protocol.untold.pack import Bestow, Card, UntoldPack
from untold_server.rules.table.item import EVERYONE, GM_ONLY, Form, Item
from untold_server.rules.table.refusal import not_found
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight, sights, sights_among
from untold_server.rules.table.state import Character, Setup
from untold_server.rules.table.telling import form, tell
from untold_server.rules.untold.cards import effects_of, is_mark, with_lower_ranks
from untold_server.rules.untold.state import Ruling, Sheet, State


def is_creature(state: State, character: str) -> bool:
    """One that is outside the party, and that no player controls."""
    return character in _creatures(state.play.characters, state.setup)


def in_the_open(state: State, character: str) -> bool:
    return character in sights(state).public.seen


def lurks(state: State, character: str) -> bool:
    """An unseen creature never holds up play, because the pause would give it away."""
    return is_creature(state, character) and not in_the_open(state, character)


def off_the_sheet(state: State, character: str, text: str, public: str | None = None) -> Item:
    """A fact from a sheet. Of a creature, players are told `public` or else nothing."""
    if not is_creature(state, character):
        return tell(form(text, character))
    veiled = [form(public, character)] if public else []
    return tell(form(text, character, to=GM_ONLY), *veiled)


def roll_forms(state: State, text: str, *about: str, sums: tuple[Sum, ...]) -> list[Form]:
    """A roll with its working, and the same with only the totals of creatures."""
    total = sums[0].total if len(sums) == 1 else None
    veiled = tuple(
        replace(rolled, parts=()) if rolled.by and is_creature(state, rolled.by) else rolled
        for rolled in sums
    )
    public = form(text, *about, to=EVERYONE, sums=veiled, total=total)
    if veiled == sums:
        return [public]
    return [form(text, *about, to=GM_ONLY, sums=sums, total=total), public]


def visible_marks(sheet: Sheet, pack: UntoldPack, secret: bool) -> tuple[str, ...]:
    """Of a secret sheet, only the Banes show."""
    return tuple([m.card for m in sheet.marks if not secret or pack.cards[m.card].kind == "bane"])


def known_cards(state: State, sight: Sight) -> dict[str, Card]:
    """Those in the deck builder, those held, and those seen on the table."""
    pack = state.setup.pack
    if sight.gm:
        return pack.cards
    met: set[str] = set()
    for character in sight.seen:
        sheet = state.play.game.sheets[character]
        met.update(sheet.shown, visible_marks(sheet, pack, is_creature(state, character)))
        if character in sight.controlled:
            met.update(with_lower_ranks(pack, sheet.collection), sheet.in_play)
    return _cards(pack, state.setup.retired, _interned(frozenset(met)))


def check_known(ruling: Ruling, cards: Iterable[str]) -> None:
    """A card that the actor has never met is as missing as one that does not exist."""
    if not known_cards(ruling.state, ruling.sight).keys() >= set(cards):
        raise not_found("card")


@reuse
def buildable(pack: UntoldPack, retired: frozenset[str], gm: bool) -> tuple[str, ...]:
    offered = (key for key, card in pack.cards.items() if (gm or card.open) and not is_mark(card))
    return tuple(key for key in offered if f"cards/{key}" not in retired)


@reuse
def _cards(pack: UntoldPack, retired: frozenset[str], met: frozenset[str]) -> dict[str, Card]:
    known = met.union(buildable(pack, retired, False))
    bestowed = {effect.card for key in known for effect in effects_of(pack.cards[key], Bestow)}
    return {key: pack.cards[key] for key in sorted(known | bestowed)}


@lru_cache(maxsize=1024)
def _interned(cards: frozenset[str]) -> frozenset[str]:
    """Equal sets become one object, which is what `reuse` goes by."""
    return cards


@reuse
def _creatures(cast: dict[str, Character], setup: Setup[Any, Any]) -> frozenset[str]:
    played = {c for sight in sights_among(cast, setup).players.values() for c in sight.controlled}
    return frozenset(c.id for c in cast.values() if c.side != "party" and c.id not in played)
