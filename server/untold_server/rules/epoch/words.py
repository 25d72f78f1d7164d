"""What an entry of the pack does, in a sentence or two."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import assert_never

from untold_protocol.epoch import effects
from untold_protocol.epoch.pack import (
    Action,
    Creature,
    EpochPack,
    Feature,
    Item,
    Trait,
    Trial,
    Trigger,
)
from untold_protocol.pack import Content
from untold_server.rules.effects import words
from untold_server.rules.effects.words import clauses, listed, sentences

USER = "the user"
OUTCOMES = {"always": "", "success": "on a success, ", "failure": "on a failure, "}
AGAINST = {
    "difficulty": "the Difficulty",
    "ward": "Ward",
    "highest_ward": "the highest Ward in sight",
    "hidden_wards": "each Hidden enemy's Ward",
}


def says(pack: EpochPack, entry: Content) -> str:
    """It leaves out reminders, which are for the GM alone."""
    match entry:
        case Action():
            return action_says(pack, entry, entry.effects, entry.range_ft, modes=True)
        case Item():
            return sentences([*_gear(pack, entry), *_trait(pack, entry)])
        case Trait():
            return sentences(_trait(pack, entry))
        case Creature():
            return sentences(_creature(pack, entry))
    return ""


def action_says(
    pack: EpochPack,
    action: Action,
    done: Sequence[effects.Effect],
    range_ft: int | None,
    aimed: bool = False,
    modes: bool = False,
) -> str:
    """`done` and `range_ft` are the action's own, or those of one way to take it."""
    area, aimed = action.area, aimed or action.target is not None
    target = "each" if area else "the target" if aimed else USER
    parts = [
        f"catches {words.in_area(area, range_ft)}" if area else None,
        f"reaches {range_ft} ft" if range_ft and aimed and not area else None,
        _trial(pack, action.trial) if action.trial else None,
        *_by_outcome(pack, done, target),
    ]
    for mode in action.modes if modes else ():
        does = "; ".join(_by_outcome(pack, mode.effects, "the target" if mode.target else target))
        parts.append(does and f"{mode.name}: {does}")
    return sentences([*parts, words.how_often(action.limit) if action.limit else None])


def trigger_says(pack: EpochPack, _: Trait, trigger: Trigger) -> str:
    return sentences([words.trigger_in_words(trigger, partial(_effect, pack))])


def _trial(pack: EpochPack, trial: Trial) -> str:
    fixed = trial.against == "difficulty" and trial.difficulty is not None
    against = trial.difficulty if fixed else AGAINST[trial.against]
    return f"{pack.skills[trial.skill].name} against {against}"


def _by_outcome(pack: EpochPack, done: Sequence[effects.Effect], target: str) -> Iterator[str]:
    for when in dict.fromkeys(effect.when for effect in done):
        some = [effect for effect in done if effect.when == when]
        if said := clauses(some, partial(_effect, pack), target, USER):
            yield OUTCOMES[when] + said


def _gear(pack: EpochPack, item: Item) -> Iterator[str]:
    if weapon := item.weapon:
        kind = " ".join(filter(None, (weapon.dice, "ranged" if weapon.ranged else "melee")))
        attribute = pack.attributes[weapon.attribute].name
        yield f"a {kind} weapon that uses {attribute} and reaches {weapon.range_ft} ft"
    for said in _by_outcome(pack, item.effects, "the target" if item.target else USER):
        yield f"when used{' up' if item.used_up else ''}, {said}"


def _trait(pack: EpochPack, trait: Trait) -> Iterator[str]:
    bonuses = (
        (trait.ap, "AP each Turn"),
        (trait.trials, "on Trials"),
        (trait.ward, "Ward"),
        (trait.ranged_ward, "Ward at range"),
    )
    yield listed([f"{amount:+} {what}" for amount, what in bonuses if amount])
    if trait.aura:
        yield words.aura_in_words(trait.aura, pack.conditions[trait.aura.condition].name)
    yield from words.while_borne(trait, partial(_effect, pack))
    for key in trait.actions if isinstance(trait, Feature | Item) else ():
        action = pack.actions[key]
        yield f"gives {action.name}, for {action.ap} AP. {says(pack, action)}".rstrip(". ")


def _creature(pack: EpochPack, creature: Creature) -> Iterator[str]:
    yield f"Ward {creature.ward} and {creature.vigor} Vigor"
    held: list[Content] = [
        *(pack.items[key] for key in creature.items),
        *(pack.features[key] for key in creature.features),
        *(pack.actions[key] for key in creature.actions),
    ]
    yield f"has {listed([entry.name for entry in held])}" if held else ""


def _effect(pack: EpochPack, effect: effects.Effect) -> str:
    does = _does(pack, effect)
    return f"{does} in {effect.moment.title()}" if does and effect.moment else does


def _does(pack: EpochPack, effect: effects.Effect) -> str:
    match effect:
        case effects.Damage():
            more = " plus the attribute" if effect.add_attribute else ""
            return f"takes {effect.dice} {words.damage_of(effect.kind)}{more}"
        case effects.Heal():
            rolled = f"{effect.dice} Vigor" if effect.dice else ""
            return f"regains {words.healing_in_words(rolled, effect.of_damage)}"
        case effects.Gain():
            return f"is {pack.conditions[effect.condition].name}{words.for_rounds(effect.rounds)}"
        case effects.Lose():
            return f"is no longer {pack.conditions[effect.condition].name}"
        case effects.Aid():
            return f"has +{effect.bonus} on their next Trial"
        case effects.Travel():
            return f"moves up to {effect.feet} ft"
        case effects.Push():
            return f"is pushed {effect.feet} ft"
        case effects.Hide():
            return "is Hidden"
        case effects.ShareDetection():
            return "points out a Hidden enemy"
        case effects.Progress() | effects.Peril():
            track = "Progress" if isinstance(effect, effects.Progress) else "Peril"
            return f"{'adds' if effect.amount > 0 else 'removes'} {abs(effect.amount)} {track}"
        case effects.Clue():
            return "earns a clue"
        case effects.Shield():
            return f"gains a shield that absorbs {effect.amount}"
        case effects.Summon():
            name = pack.templates[effect.template].name
            return f"summons {name}{words.for_rounds(effect.rounds)}"
        case effects.Give():
            return f"gains {getattr(pack, effect.kind)[effect.id].name}"
        case effects.Use():
            return f"uses {pack.actions[effect.action].name} for no AP"
        case effects.Remind():
            return ""
        case _:
            assert_never(effect)
