"""Actions, gear and creatures as a GM lists them in a spreadsheet."""

from collections.abc import Iterable

from msgspec import inspect

from untold_server.rules.pack_file.sheets.columns import CREATURE_TITLES, Draft, Field, Shorthand

_DICE = inspect.StrType()


def _expand_action(action: Draft) -> Iterable[tuple[str, str]]:
    """Dice under Damage or Healing make that effect, which waits on the Trial if there is one."""
    when = "success" if "trial" in action else "always"
    made = [
        {"type": kind, "dice": action.pop(kind), "when": when}
        for kind in ("damage", "heal")
        if kind in action
    ]
    if made and isinstance(listed := action.get("effects", []), list):
        action["effects"] = made + listed
    return ()


def _expand_item(item: Draft) -> Iterable[tuple[str, str]]:
    """A weapon's Range is the weapon's own."""
    if "range" in item:
        weapon = item.get("weapon")
        (weapon if isinstance(weapon, dict) else item)["range_ft"] = item.pop("range")
    return _expand_action(item)


SHORTHANDS = {
    "actions": Shorthand(
        headings={"Cost": "ap"},
        extras={"damage": Field("Damage", _DICE), "heal": Field("Healing", _DICE)},
        expand=_expand_action,
        sources={"effects": "damage"},
    ),
    "items": Shorthand(
        headings={"Gear": "name", "Damage": "weapon.dice"},
        extras={"range": Field("Range", inspect.IntType()), "heal": Field("Healing", _DICE)},
        expand=_expand_item,
        sources={"effects": "heal", "range_ft": "range"},
        titles=("gear", "equipment", "weapons", "loot"),
    ),
    "templates": Shorthand(
        headings={"Creature": "name", "Character": "name"}, titles=CREATURE_TITLES
    ),
}
