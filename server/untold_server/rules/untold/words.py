"""What a card does, in a sentence or two."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from untold_protocol.pack import Content
from untold_protocol.untold import pack as cards
from untold_protocol.untold.pack import Card, Template, UntoldPack
from untold_server.rules.effects import words
from untold_server.rules.effects.words import clauses, listed, sentences
from untold_server.rules.untold.cards import RANGE_FT, is_healing, names_of, power_name
from untold_server.rules.untold.numbers import BONUSES, NAMES

USER = "the user"


def says(pack: UntoldPack, entry: Content) -> str:
    """It leaves out reminders, which are for the GM alone."""
    if isinstance(entry, Card):
        return sentences([*_played(pack, entry), *_in_play(pack, entry)])
    if isinstance(entry, Template):
        return sentences([f"{entry.up} UP, with {names_of(pack, entry.cards)}"])
    return ""


def trigger_says(pack: UntoldPack, card: Card, trigger: cards.Trigger) -> str:
    return sentences([words.trigger_in_words(trigger, partial(_does, pack, card))])


def _played(pack: UntoldPack, card: Card) -> Iterator[str]:
    target = USER if card.range == "self" else "an ally" if card.target == "ally" else "the target"
    yield card.power_name or ""
    if card.area:
        target = "each"
        yield f"catches {words.in_area(card.area, RANGE_FT.get(card.range))}"
    elif card.target == "every_foe":
        target = "each foe in range"
    does = clauses(card.effects, partial(_does, pack, card), target, USER)
    if roll := card.roll:
        yield f"{roll.attack.title()} ATK against {roll.defence.title()} DEF"
        does = does and f"on a {'hit' if roll.kind == 'to_hit' else 'win'}, {does}"
    yield does
    if is_healing(card):
        yield "it can mend a drain instead, and works once a day"
    if card.limit:
        yield words.how_often(card.limit)


def _in_play(pack: UntoldPack, card: Card) -> Iterator[str]:
    if card.bonuses:
        amounts = ((getattr(card.bonuses, bonus), NAMES[bonus]) for bonus in BONUSES)
        yield listed([f"{amount:+} {name}" for amount, name in amounts if amount])
    if card.speed_ft is not None:
        yield f"moves {card.speed_ft} ft" if card.speed_ft else "cannot move"
    if talent := card.talent:
        use = f" to {talent.applies}" if talent.applies else ""
        yield f"{talent.bonus:+} on Checks and Contests{use}" if talent.bonus else ""
    if card.aura:
        yield words.aura_in_words(card.aura, pack.cards[card.aura.card].name)
    yield from words.while_borne(card, partial(_does, pack, card))
    if terms := card.overcome:
        yield f"Overcome with {terms.aspect.title()} DEF against {terms.target}"


def _does(pack: UntoldPack, card: Card, effect: cards.Effect) -> str:
    per_boost = getattr(effect, "per_boost", 0)
    more = f" (+{per_boost} per {card.boost.title()} Boost)" if per_boost and card.boost else ""
    match effect:
        case cards.Damage():
            soak = ", against half their VIT" if effect.piercing else ""
            return f"takes MAG {effect.mag}{more} {words.damage_of(effect.kind)}{soak}"
        case cards.Grant():
            return f"has +{effect.amount} {NAMES[effect.bonus]}{more}"
        case cards.Bestow():
            at_once = ", with an Overcome Roll at once" if effect.overcome_at_once else ""
            return f"is {pack.cards[effect.card].name}{words.for_rounds(effect.rounds)}{at_once}"
        case cards.Drain():
            pace = f"a point returns every {words.counted(effect.return_minutes, 'minute')}"
            return f"is drained of {effect.mag} {NAMES[effect.bonus]}{more} ({pace})"
        case cards.Heal():
            fixed = f"{effect.mag} UP" if effect.mag or not effect.of_damage else ""
            return f"heals {words.healing_in_words(fixed, effect.of_damage)}"
        case cards.Stall():
            return "loses their next Standard Action"
        case cards.Teleport():
            return f"appears up to {effect.feet} ft away"
        case cards.Push():
            return f"is pushed {effect.feet} ft"
        case cards.Shield():
            return f"gains a shield that absorbs {effect.amount}"
        case cards.Summon():
            name = pack.templates[effect.template].name
            return f"summons {name}{words.for_rounds(effect.rounds)}"
        case cards.Give():
            return f"gains {pack.cards[effect.id].name}"
        case cards.Use():
            return f"plays {power_name(pack.cards[effect.card])} for nothing"
        case cards.Remind():
            return ""
        case _:
            assert_never(effect)
