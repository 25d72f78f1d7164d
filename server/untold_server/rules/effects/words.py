"""The sentence that says what an entry does. Each game words its own effects."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from untold_protocol.effects import AnyAura, Area, Hits, Limit, On, Per
from untold_server.rules.effects.entries import Borne, effects_in, on_target

Wording = Callable[[Any], str]
"""An effect as a predicate, such as "takes 2d6 damage". Nothing, for one that goes unsaid."""

WHOM: dict[Hits, str] = {"everyone": "everyone", "enemies": "each enemy", "allies": "each ally"}
WHEN: dict[On, str] = {
    "turn_start": "As each turn of theirs starts",
    "turn_end": "As each turn of theirs ends",
    "hit": "When hit",
    "missed": "When missed",
    "hits": "On hitting",
    "ally_attacked": "When an ally is attacked",
    "below_half": "On dropping below half",
    "down": "On falling",
}
OTHER_PARTY: dict[On, str] = {
    "hit": "the attacker",
    "missed": "the attacker",
    "hits": "the target",
    "ally_attacked": "that ally",
}
EACH: dict[Per, str] = {"round": "a Round", "encounter": "an encounter", "day": "a day"}
BEARER = "the bearer"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def sentences(parts: Iterable[str | None]) -> str:
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)


def how_often(limit: Limit) -> str:
    times = {1: "once", 2: "twice"}.get(limit.times, f"{limit.times} times")
    return f"{times} {EACH[limit.per]}"


def for_rounds(rounds: int | None) -> str:
    return f" for {counted(rounds, 'Round')}" if rounds else ""


def damage_of(kind: str | None) -> str:
    return f"{kind} damage" if kind else "damage"


def healing_in_words(amount: str, share: float) -> str:
    """As in "1d6 Vigor and half the damage dealt"."""
    part = {1.0: "all", 0.5: "half"}.get(share, f"{share:.0%} of")
    return listed([each for each in (amount, f"{part} the damage dealt" if share else "") if each])


def in_area(area: Area, range_ft: int | None = 0) -> str:
    """As in "each enemy in a 15 ft cone"."""
    whom = WHOM[area.hits]
    if area.shape == "burst" and range_ft == 0:
        return f"{whom} within {area.feet} ft"
    away = f" up to {range_ft} ft away" if area.shape == "burst" and range_ft else ""
    return f"{whom} in a {area.feet} ft {area.shape}{away}"


def clauses(effects: Iterable[Any], wording: Wording, target: str, user: str) -> str:
    """As in "the target takes 1d6 damage and is Poisoned; the user is Exposed"."""
    said = [(target if on_target(each) else user, wording(each)) for each in effects]
    runs = groupby((pair for pair in said if pair[1]), key=lambda pair: pair[0])
    return "; ".join(f"{who} {listed([does for _, does in run])}" for who, run in runs)


def trigger_in_words(trigger: Any, wording: Wording) -> str:
    target = in_area(trigger.area) if trigger.area else OTHER_PARTY.get(trigger.on, BEARER)
    does = clauses(effects_in(trigger), wording, target, BEARER)
    near = f" within {trigger.range_ft} ft" if trigger.range_ft is not None else ""
    terms = ["by choice" if trigger.asks else "", trigger.limit and how_often(trigger.limit)]
    aside = f" ({', '.join(filter(None, terms))})" if any(terms) else ""
    return does and f"{WHEN[trigger.on]}{near}, {does}{aside}"


def aura_in_words(aura: AnyAura, given: str) -> str:
    return f"{WHOM[aura.hits]} within {aura.feet} ft is {given}"


def while_borne(entry: Borne, wording: Wording) -> Iterator[str]:
    kinds = (
        ("resists", entry.resists),
        ("immune to", entry.immune),
        ("vulnerable to", entry.vulnerable),
    )
    yield from (f"{how} {listed(which)}" for how, which in kinds if which)
    yield from (trigger_in_words(trigger, wording) for trigger in entry.triggers)
