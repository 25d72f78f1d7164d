"""The variants of an action: with each weapon or item, each attribute and each mode."""

from msgspec import Struct
from msgspec.structs import replace

from untold_protocol.epoch.effects import (
    Aid,
    Clue,
    Damage,
    Effect,
    Gain,
    Heal,
    Hide,
    Peril,
    Progress,
    ShareDetection,
    Shield,
    Summon,
    Travel,
)
from untold_protocol.epoch.pack import Action, EpochPack, Item, Mode, Occasion, Reach
from untold_protocol.epoch.views import Nature
from untold_protocol.views import Refusal
from untold_server.rules.epoch.state import Sheet
from untold_server.rules.epoch.trial import trial_bonuses
from untold_server.rules.epoch.weapon_dice import with_weapon_dice
from untold_server.rules.epoch.words import action_says
from untold_server.rules.pack_file import pack_id
from untold_server.rules.table.maps.moves import STROLL_FT

GEAR = {
    "weapon": "a weapon",
    "melee": "a melee weapon",
    "ranged": "a ranged weapon",
    "item": "an item to use",
}
NATURES: dict[type[Effect], Nature] = {
    Damage: "strike",
    Travel: "move",
    Heal: "heal",
    Aid: "help",
    ShareDetection: "help",
    Shield: "help",
    Summon: "help",
    Hide: "hide",
    Clue: "look",
    Progress: "track",
    Peril: "track",
    Gain: "stance",
}


class Variant(Struct, frozen=True, kw_only=True, gc=False):
    """An action with every choice made but its target and its square."""

    action_id: str
    action: Action
    target: Reach | None
    range_ft: int | None
    effects: tuple[Effect, ...]
    ids: tuple[str, ...] = ()
    """What has been chosen. Joined, they are an option's `choice`."""
    names: tuple[str, ...] = ()
    attribute: str | None = None
    ranged: bool = False
    weapon: str | None = None
    used_up: str | None = None
    pointed_out: str | None = None
    lack: Refusal | None = None
    """The gear or the Detection that the character is missing for it."""

    # Worked out once the choices are made.
    label: str = ""
    bonus: int | None = None
    """To its Trial, before conditions and help."""
    travel_ft: int | None = None
    shares: bool = False
    nature: Nature | None = None
    hostile: bool = False
    """Its targets are attacked, and then hit or missed."""
    says: str = ""

    @property
    def choice(self) -> str | None:
        return ":".join(self.ids) or None


def variants_for(
    pack: EpochPack, sheet: Sheet, action_id: str, occasion: Occasion
) -> list[Variant]:
    action = pack.actions[action_id]
    plain = Variant(
        action_id=action_id,
        action=action,
        target=action.target,
        range_ft=action.range_ft,
        effects=action.effects,
    )
    variants = [
        _finished(pack, sheet, variant, occasion)
        for in_mode in _modes(plain, occasion)
        for equipped in _gear(pack, sheet, in_mode)
        for variant in _attributes(pack, equipped)
    ]
    return sorted(variants, key=lambda variant: -(variant.bonus or 0))


def _modes(variant: Variant, occasion: Occasion) -> list[Variant]:
    modes = variant.action.modes
    here = [mode for mode in modes if mode.moment in (None, occasion)] or modes
    variants = [_using(variant, mode, pack_id(mode.name) or mode.name) for mode in here]
    if len(variants) == 1:
        return [replace(variants[0], names=())]
    return variants or [variant]


def _using(variant: Variant, used: Mode | Item, key: str) -> Variant:
    return replace(
        variant,
        ids=(*variant.ids, key),
        names=(*variant.names, used.name),
        target=used.target or variant.target,
        range_ft=variant.range_ft if used.range_ft is None else used.range_ft,
        effects=variant.effects + used.effects,
    )


def _gear(pack: EpochPack, sheet: Sheet, variant: Variant) -> list[Variant]:
    uses = variant.action.uses
    if uses is None:
        return [variant]
    variants = []
    for key in sheet.items:
        item, weapon = pack.items[key], pack.items[key].weapon
        if uses == "item" and (item.effects or not _works_unused(item)):
            variants.append(
                replace(_using(variant, item, key), used_up=key if item.used_up else None)
            )
        elif weapon and uses in ("weapon", "ranged" if weapon.ranged else "melee"):
            variants.append(
                replace(
                    variant,
                    ids=(*variant.ids, key),
                    names=(*variant.names, item.name),
                    attribute=weapon.attribute,
                    ranged=weapon.ranged,
                    weapon=key,
                    effects=tuple(_wielded(effect, weapon.dice) for effect in variant.effects),
                    range_ft=weapon.range_ft if variant.range_ft is None else variant.range_ft,
                )
            )
    return variants or [replace(variant, lack=Refusal("no_item", f"This takes {GEAR[uses]}."))]


def _works_unused(item: Item) -> bool:
    """A weapon, armour and the like. Any other item can be used, if only for its text."""
    bonuses = item.ap or item.trials or item.ward or item.ranged_ward
    kinds = item.resists or item.immune or item.vulnerable
    return bool(item.weapon or bonuses or kinds or item.triggers or item.aura or item.actions)


def _wielded(effect: Effect, dice: str) -> Effect:
    if dice and isinstance(effect, Damage) and effect.who == "target":
        return replace(effect, dice=with_weapon_dice(effect.dice, dice))
    return effect


def _attributes(pack: EpochPack, variant: Variant) -> list[Variant]:
    choices = variant.action.trial.attributes if variant.action.trial else ()
    if len(choices) < 2:
        return [replace(variant, attribute=choices[0]) if choices else variant]
    return [
        replace(
            variant,
            attribute=key,
            ids=(*variant.ids, key),
            names=(*variant.names, pack.attributes[key].name),
        )
        for key in choices
    ]


def _finished(pack: EpochPack, sheet: Sheet, variant: Variant, occasion: Occasion) -> Variant:
    effects = tuple(effect for effect in variant.effects if effect.moment in (None, occasion))
    feet = max((effect.feet for effect in effects if isinstance(effect, Travel)), default=None)
    action, trial = variant.action, variant.action.trial
    aimed = bool(variant.target or action.area)
    harms = any(isinstance(effect, Damage) and effect.who == "target" for effect in effects)
    bonuses = trial_bonuses(pack, sheet, trial.skill, variant.attribute) if trial else ()
    return replace(
        variant,
        effects=effects,
        label=label_of(variant.action, variant.names),
        bonus=sum(part.value for part in bonuses) if trial else None,
        travel_ft=STROLL_FT if feet and occasion == "outside" else feet,
        shares=any(isinstance(effect, ShareDetection) for effect in effects),
        nature=_nature(variant, effects),
        target=None if action.area else variant.target,
        hostile=aimed and (action.attack or harms),
        says=action_says(pack, action, effects, variant.range_ft, aimed),
    )


def _nature(variant: Variant, effects: tuple[Effect, ...]) -> Nature | None:
    if variant.action.attack:
        return "shoot" if variant.ranged else "strike"
    if variant.action.trial and variant.action.trial.against == "hidden_wards":
        return "look"
    kinds = {type(effect) for effect in effects}
    return next((nature for kind, nature in NATURES.items() if kind in kinds), None)


def label_of(action: Action, names: tuple[str, ...]) -> str:
    return f"{action.name} ({', '.join(names)})" if names else action.name
