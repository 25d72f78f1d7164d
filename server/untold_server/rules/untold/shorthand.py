"""Cards as their owners list them in a spreadsheet, in the words that are printed on them."""

import re
from collections.abc import Iterator
from typing import get_args

from msgspec import inspect

from untold_protocol.untold.pack import CardKind
from untold_server.rules.pack_file.names import loosely
from untold_server.rules.pack_file.sheets.columns import CREATURE_TITLES, Draft, Field, Shorthand

_EFFECT_OF = {"damaging": "damage", "healing": "heal"}
_EFFECT_FIELDS = {"damage": ("mag", "per_boost", "piercing"), "heal": ("mag",)}


def _expand_card(card: Draft) -> Iterator[tuple[str, str]]:
    if loosely(str(card.get("power"))) in get_args(CardKind):
        card.setdefault("kind", card.pop("power"))
    if rounds := re.fullmatch(r"(\d+)rounds?", loosely(str(card.get("duration")))):
        several = {"duration": "rounds", "rounds": rounds[1]}
        card |= {"duration": "round"} if rounds[1] == "1" else several
    if turns := re.fullmatch(r"extended\(?(\d+)\)?", loosely(str(card.get("action")))):
        card |= {"action": "extended", "turns": turns[1]}

    given = {key: card.pop(key) for key in _EFFECT_FIELDS["damage"] if key in card}
    kind = _EFFECT_OF.get(loosely(str(card.get("power"))))
    if kind and "mag" in given and "effects" not in card:
        numbers = {key: given.pop(key) for key in _EFFECT_FIELDS[kind] if key in given}
        card["effects"] = [{"type": kind, **numbers}]
    for key, value in given.items():
        if value and loosely(str(value)) not in ("no", "false"):
            yield key, "It is left out. Only a Damaging or Healing row's MAG makes an effect."


SHORTHANDS = {
    "cards": Shorthand(
        headings={
            "Defense": "roll.defence",
            "Type": "power",
            "Card type": "kind",
            "Cost": "up",
            "UP cost": "up",
            "Magnitude": "mag",
            "Card name": "name",
        },
        extras={
            "mag": Field("MAG", inspect.IntType()),
            "per_boost": Field("MAG per Boost", inspect.IntType()),
            "piercing": Field("Piercing", inspect.BoolType()),
        },
        expand=_expand_card,
        sources={"effects": "mag", "rounds": "duration", "turns": "action", "kind": "power"},
    ),
    "templates": Shorthand(
        headings={"Creature": "name", "Character": "name", "Deck": "cards"}, titles=CREATURE_TITLES
    ),
}
