"""What the hero builder offers, what it costs, and what makes a purchase legal."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import Literal

from untold_protocol.epoch.heroes import BuilderView, Gains, Offer
from untold_protocol.epoch.pack import Attribute, Creature, EpochPack, Feature, Item, Skill
from untold_server.rules.epoch.house_rules import HouseRules
from untold_server.rules.epoch.state import Sheet
from untold_server.rules.epoch.words import says
from untold_server.rules.table.reuse import reuse

Kind = Literal["attributes", "skills", "items", "features"]
Priced = Attribute | Skill | Item | Feature
KINDS: tuple[Kind, ...] = ("attributes", "skills", "items", "features")

_PLAIN = Creature(name="Nobody")
BLANK = Sheet(ward=_PLAIN.ward, vigor=_PLAIN.vigor, max_vigor=_PLAIN.vigor)
"""A hero before any point is spent."""


def counts(gains: Gains, kind: Kind) -> Mapping[str, int]:
    return dict.fromkeys(gains.features, 1) if kind == "features" else getattr(gains, kind)


def price(pack: EpochPack, rules: HouseRules, gains: Gains) -> int:
    """A number below where it starts gives no points back."""
    bought = sum(
        _cost(getattr(pack, kind)[key]) * max(0, count)
        for kind in KINDS
        for key, count in counts(gains, kind).items()
    )
    toughness = ceil(max(0, gains.vigor) / rules.vigor_per_point)
    return bought + toughness + rules.ward_cost * max(0, gains.ward)


def faults(
    pack: EpochPack, rules: HouseRules, sheet: Sheet, gains: Gains, points: int
) -> Iterator[str]:
    if (spent := price(pack, rules, gains)) > points:
        yield f"This costs {spent}, which is {spent - points} more than the {points} to spend."
    for kind in KINDS[:2]:
        for key, raised in counts(gains, kind).items():
            if raised > 0 and getattr(sheet, kind).get(key, 0) + raised > rules.highest_rating:
                name = getattr(pack, kind)[key].name
                yield f"{name} can be bought no higher than +{rules.highest_rating}."
    for key in gains.features:
        if key in sheet.features:
            yield f"{pack.features[key].name} can be had only once."


def in_words(pack: EpochPack, gains: Gains) -> str:
    parts = [
        *(f"{pack.attributes[key].name} {n:+}" for key, n in gains.attributes.items()),
        *(f"{pack.skills[key].name} {n:+}" for key, n in gains.skills.items()),
        f"Ward {gains.ward:+}" if gains.ward else "",
        f"Vigor {gains.vigor:+}" if gains.vigor else "",
        *(pack.items[key].name + f" × {n}" * (n > 1) for key, n in gains.items.items()),
        *(pack.features[key].name for key in gains.features),
    ]
    return ", ".join(filter(None, parts))


@reuse
def builder_view(pack: EpochPack, retired: frozenset[str], rules: HouseRules) -> BuilderView:
    heroes = {
        key: template
        for key, template in pack.templates.items()
        if template.playable and f"templates/{key}" not in retired
    }
    offers = {kind: _offers(pack, retired, kind, list(heroes.values())) for kind in KINDS}
    return BuilderView(
        budget=rules.hero_points,
        highest=rules.highest_rating,
        base_ward=BLANK.ward,
        base_vigor=BLANK.max_vigor,
        ward_cost=rules.ward_cost,
        vigor_per_point=rules.vigor_per_point,
        attributes=offers["attributes"],
        skills=offers["skills"],
        items=offers["items"],
        features=offers["features"],
        ready_made={key: _to_become(hero, offers) for key, hero in heroes.items()},
    )


def _offers(
    pack: EpochPack, retired: frozenset[str], kind: Kind, heroes: list[Creature]
) -> dict[str, Offer]:
    """What a ready-made hero has is no secret. It stands in for gear where none is opened."""
    entries: dict[str, Priced] = getattr(pack, kind)
    offered = {key for key, entry in entries.items() if entry.open}
    if kind in ("attributes", "skills") or (kind == "items" and not offered):
        offered.update(key for hero in heroes for key in getattr(hero, kind))
    return {
        key: _offer(pack, entry)
        for key, entry in entries.items()
        if key in offered and f"{kind}/{key}" not in retired
    }


def _offer(pack: EpochPack, entry: Priced) -> Offer:
    if isinstance(entry, Attribute | Skill):
        return Offer(entry.name, _cost(entry), entry.text)
    text = " ".join(filter(None, [says(pack, entry), entry.text]))
    return Offer(entry.name, _cost(entry), text, _group(entry) if isinstance(entry, Item) else None)


def _group(item: Item) -> str:
    if item.weapon:
        return "Ranged weapons" if item.weapon.ranged else "Melee weapons"
    return "Supplies" if item.used_up else "Other gear"


def _cost(entry: Priced) -> int:
    """Gear is free only where the GM has opened it at that price."""
    return max(1, entry.cost) if isinstance(entry, Item) and not entry.open else entry.cost


def _to_become(hero: Creature, offers: Mapping[Kind, Mapping[str, Offer]]) -> Gains:
    def on_offer(kind: Kind) -> dict[str, int]:
        return {key: n for key, n in getattr(hero, kind).items() if key in offers[kind]}

    return Gains(
        on_offer("attributes"),
        on_offer("skills"),
        hero.ward - BLANK.ward,
        hero.vigor - BLANK.max_vigor,
        on_offer("items"),
        tuple(key for key in hero.features if key in offers["features"]),
    )
