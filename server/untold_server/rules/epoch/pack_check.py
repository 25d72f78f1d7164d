"""Entries that are well formed, but could never do what they say."""

from collections.abc import Iterator

from untold_protocol.epoch.effects import Damage, Effect, Heal, Push, ShareDetection
from untold_protocol.epoch.pack import Action, EpochPack, Trait
from untold_server.rules.dice import parse
from untold_server.rules.effects.pack_check import (
    check_area,
    check_borne,
    check_played,
    check_shares,
)
from untold_server.rules.epoch.conditions import DOWN, HIDDEN, SURPRISED
from untold_server.rules.epoch.weapon_dice import PLAIN
from untold_server.rules.pack_file import Fault, pack_id

MOST_WEAPON_DICE = 10


def check_pack(pack: EpochPack) -> Iterator[Fault]:
    for own in (SURPRISED, HIDDEN, DOWN):
        if own.id in pack.conditions:
            yield Fault(f"conditions.{own.id}", f"{own.name} is the rules' own. Pick another name.")
    for key, item in pack.items.items():
        yield from _check_effects(f"items.{key}", item.effects, bool(item.target), judged=True)
        yield from check_played(f"items.{key}", item.effects, None)
        yield from check_shares(f"items.{key}", item.effects, after_a_blow=False)
        if item.weapon and item.weapon.dice:
            yield from _check_weapon_dice(f"items.{key}.weapon.dice", item.weapon.dice)
    for kind in ("features", "conditions", "items"):
        for key, trait in getattr(pack, kind).items():
            yield from _check_trait(f"{kind}.{key}", trait)
    for key, action in pack.actions.items():
        yield from _check_action(f"actions.{key}", action)


def _check_weapon_dice(place: str, dice: str) -> Iterator[Fault]:
    plain = PLAIN.fullmatch(parse(dice).text)
    if plain is None or int(plain[1] or 1) > MOST_WEAPON_DICE:
        yield Fault(place, f"Give up to {MOST_WEAPON_DICE} plain dice, such as 1d10, 2d6 or 1d8+1.")


def _check_trait(place: str, trait: Trait) -> Iterator[Fault]:
    yield from check_borne(place, trait)
    for index, trigger in enumerate(trait.triggers):
        yield from _check_effects(f"{place}.triggers[{index}]", trigger.effects, True, judged=False)


def _check_action(place: str, action: Action) -> Iterator[Fault]:
    trial, modes = action.trial, action.modes
    judged = trial is not None and trial.against != "hidden_wards"
    aimed = bool(
        action.target
        or action.area
        or action.uses == "item"
        or (modes and all(m.target for m in modes))
    )
    if not action.moments:
        yield Fault(f"{place}.moments", "Name at least one, or it can never be used.")
    if trial and trial.against == "ward" and not aimed:
        yield Fault(f"{place}.target", "A Trial against Ward needs a target.")
    if len({pack_id(mode.name) or mode.name for mode in modes}) < len(modes):
        yield Fault(f"{place}.modes", "Two modes have the same name.")
    yield from _check_effects(place, action.effects, aimed, judged)
    yield from check_area(place, action.area)
    yield from check_played(place, action.effects, action.area)
    yield from check_shares(place, action.effects, after_a_blow=False)
    harms = any(isinstance(effect, Damage) for effect in action.effects)
    for index, mode in enumerate(modes):
        at = f"{place}.modes[{index}]"
        yield from _check_effects(at, mode.effects, aimed or bool(mode.target), judged)
        yield from check_played(at, mode.effects, action.area)
        yield from check_shares(at, mode.effects, after_a_blow=harms)


def _check_effects(
    place: str, effects: tuple[Effect, ...], aimed: bool, judged: bool
) -> Iterator[Fault]:
    for index, effect in enumerate(effects):
        at = f"{place}.effects[{index}]"
        if effect.when != "always" and not judged:
            yield Fault(f"{at}.when", "Success and failure need a Trial against one number.")
        if isinstance(effect, Push | ShareDetection) and not aimed:
            yield Fault(at, "This effect needs a target.")
        if isinstance(effect, Heal) and not (effect.dice or effect.of_damage):
            yield Fault(f"{at}.dice", "Give dice, or a share of the damage dealt.")
