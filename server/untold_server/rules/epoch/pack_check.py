"""Entries that are well formed, but could never do what they say."""

from collections.abc import Iterator

from untold_protocol.epoch.effects import Effect, Push, ShareDetection
from untold_protocol.epoch.pack import Action, EpochPack
from untold_server.rules.epoch.conditions import DOWN, HIDDEN, SURPRISED
from untold_server.rules.pack_file import Fault, pack_id


def check_pack(pack: EpochPack) -> Iterator[Fault]:
    for own in (SURPRISED, HIDDEN, DOWN):
        if own.id in pack.conditions:
            yield Fault(f"conditions.{own.id}", f"{own.name} is the rules' own. Pick another name.")
    for key, item in pack.items.items():
        yield from _check_effects(f"items.{key}", item.effects, bool(item.target), judged=True)
    for key, action in pack.actions.items():
        yield from _check_action(f"actions.{key}", action)


def _check_action(place: str, action: Action) -> Iterator[Fault]:
    trial, modes = action.trial, action.modes
    judged = trial is not None and trial.against != "hidden_wards"
    aimed = bool(action.target or action.uses == "item" or (modes and all(m.target for m in modes)))
    if not action.moments:
        yield Fault(f"{place}.moments", "Name at least one, or it can never be used.")
    if trial and trial.against == "ward" and not aimed:
        yield Fault(f"{place}.target", "A Trial against Ward needs a target.")
    if len({pack_id(mode.name) or mode.name for mode in modes}) < len(modes):
        yield Fault(f"{place}.modes", "Two modes have the same name.")
    yield from _check_effects(place, action.effects, aimed, judged)
    for index, mode in enumerate(modes):
        at = f"{place}.modes[{index}]"
        yield from _check_effects(at, mode.effects, aimed or bool(mode.target), judged)


def _check_effects(
    place: str, effects: tuple[Effect, ...], aimed: bool, judged: bool
) -> Iterator[Fault]:
    for index, effect in enumerate(effects):
        at = f"{place}.effects[{index}]"
        if effect.when != "always" and not judged:
            yield Fault(f"{at}.when", "Success and failure need a Trial against one number.")
        if isinstance(effect, Push | ShareDetection) and not aimed:
            yield Fault(at, "This effect needs a target.")
