"""Table settings: the table's own, and the house rules of its game."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from untold_protocol import commands
from untold_protocol.base import Record
from untold_protocol.views import Refusal, SettingValue, SettingView
from untold_server.rules.misfit import misfit
from untold_server.rules.table.entry import TooNew
from untold_server.rules.table.event import TableEvent
from untold_server.rules.table.item import Item
from untold_server.rules.table.refusal import Refused
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.ruling import AnyRuling, Deciders
from untold_server.rules.table.state import AnyState, TableSettings
from untold_server.rules.table.telling import form, tell

FOR_A_NEW_TABLE = TableSettings(open_sheets=True, foes_look_hurt=True)
"""A log that is silent on a setting gets the field's own default."""


class SettingChanged(TableEvent, frozen=True, tag="setting_changed"):
    setting: str
    value: SettingValue

    def evolve(self, state: AnyState) -> AnyState:
        return _with_setting(state, self.setting, self.value)

    def narrate(self, before: AnyState, after: AnyState) -> Iterator[Item]:
        label = _listed(after)[self.setting].label
        value = ("on" if self.value else "off") if isinstance(self.value, bool) else self.value
        yield tell(form(f"{label}: {str(value).replace('_', ' ')}.", kind="table"))


class SettingsRecorded(TableEvent, frozen=True, tag="settings_recorded"):
    """What a new table starts with, so that a later change of default leaves it alone."""

    settings: dict[str, SettingValue]

    def evolve(self, state: AnyState) -> AnyState:
        for setting, value in self.settings.items():
            state = _with_setting(state, setting, value)
        return state


def _with_setting(state: AnyState, setting: str, value: SettingValue) -> AnyState:
    change: dict[str, Any] = {setting: value}
    if setting in TableSettings.__struct_fields__:
        return state.with_setup(settings=replace(state.setup.settings, **change))
    if setting in state.setup.house_rules.__struct_fields__:
        return state.with_setup(house_rules=replace(state.setup.house_rules, **change))
    raise TooNew(f"it does not know the setting {setting!r:.80}")


def record_defaults(ruling: AnyRuling) -> None:
    defaults = settings_view(FOR_A_NEW_TABLE, ruling.game.house_rules)
    ruling.emit(SettingsRecorded({setting.id: setting.value for setting in defaults}))


def change_settings(ruling: AnyRuling, command: commands.ChangeSettings) -> None:
    setup, listed = ruling.state.setup, _listed(ruling.state)
    for setting, value in command.settings.items():
        if setting not in listed:
            raise Refused("not_found", f"There is no such setting. Try {', '.join(listed)}.")
        holder = setup.house_rules if listed[setting].house_rule else setup.settings
        try:
            msgspec.convert({setting: value}, type(holder))
        except msgspec.ValidationError as fault:
            message = misfit(fault).sentence(listed[setting].label)
            raise Refused("bad_message", message, field=f"settings.{setting}") from None
        if value != listed[setting].value:
            ruling.emit(SettingChanged(setting, value))


def no_real_dice(state: AnyState, gm: bool) -> Refusal | None:
    if gm or state.setup.settings.player_dice:
        return None
    return Refusal("forbidden", "At this table only the GM enters real dice.")


def _listed(state: AnyState) -> dict[str, SettingView]:
    return {view.id: view for view in settings_view(state.setup.settings, state.setup.house_rules)}


@reuse
def settings_view(settings: TableSettings, house_rules: Record) -> tuple[SettingView, ...]:
    return tuple(
        SettingView(
            id=name,
            label=schema["title"],
            help=schema.get("description", ""),
            value=getattr(holder, name),
            house_rule=holder is house_rules,
            choices=tuple(schema.get("enum", ())),
            most=schema.get("maximum"),
        )
        for holder in (settings, house_rules)
        for name, schema in _titled_fields(type(holder)).items()
    )


@cache
def _titled_fields(holder: type) -> dict[str, Any]:
    fields = msgspec.json.schema(holder)["$defs"][holder.__name__]["properties"]
    return {name: schema for name, schema in fields.items() if "title" in schema}


DECIDES: Deciders = {commands.ChangeSettings: change_settings}
