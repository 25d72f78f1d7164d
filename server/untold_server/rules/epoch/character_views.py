"""Characters as each viewer sees them. Numbers are for those who control them, unless open."""

from collections.abc import Mapping

from msgspec.structs import replace

from untold_protocol.epoch.pack import EpochPack
from untold_protocol.epoch.views import Described, SheetView
from untold_protocol.pack import Content
from untold_server.rules.epoch.action_points import ap_left, full_ap, turn_is_over
from untold_server.rules.epoch.conditions import DOWN, HIDDEN, SURPRISED
from untold_server.rules.epoch.growth import growth_view
from untold_server.rules.epoch.lasting import lasting
from untold_server.rules.epoch.sheet import kit, special_actions, ward
from untold_server.rules.epoch.state import EpochState, Growth, Sheet, Until
from untold_server.rules.epoch.words import says
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.openness import has_open_numbers, has_open_sheet, looks
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.view_parts import Facts, Shown

NO_TURNS: Mapping[str, object] = {}
OPEN_NUMBERS = ("vigor", "max_vigor", "ward")
OPEN_SHEET = (*OPEN_NUMBERS, "aid", "sheet")
"""No AP, so that an action which changes nothing else leaves the others' views as they were."""


def reads(state: EpochState) -> Facts:
    game, moment = state.play.game, state.play.game.moment
    common = game.effects, moment and (moment.phase, moment.surprised)
    return common, (game.sheets, moment.turns if moment else NO_TURNS)


def shown(state: EpochState, key: str) -> Shown:
    pack, game, character = state.setup.pack, state.play.game, state.play.characters[key]
    sheet, acted = game.sheets[key], turn_is_over(state, character)
    hurt = None
    if sheet.vigor and (character.side != "foe" or state.setup.settings.foes_look_hurt):
        hurt = looks(character, sheet.max_vigor - sheet.vigor, sheet.max_vigor)
    outward: Fields = {"acted": acted, "hurt": hurt}
    own = outward | _numbers(pack, kit(sheet), sheet.conditions, sheet.ward, sheet.growth)
    own["vigor"], own["max_vigor"] = sheet.vigor, sheet.max_vigor
    own["aid"], own["idea"] = sheet.aid or None, sheet.idea
    own["ap"] = 0 if acted else ap_left(state, character)
    if has_open_numbers(state, character):
        opened = OPEN_SHEET if has_open_sheet(state, character) else OPEN_NUMBERS
        outward.update(zip(opened, map(own.get, opened), strict=True))

    surprised = game.moment is not None and key in game.moment.surprised
    lasts = sheet.conditions or key in game.effects.shields or key in game.effects.fading
    if lasts or surprised or character.hidden or sheet.down:
        states = ((SURPRISED, surprised), (HIDDEN, character.hidden), (DOWN, sheet.down))
        marks = tuple([mark for mark, holds in states if holds])
        unveiled = {c: until for c, until in sheet.conditions.items() if c not in character.veiled}
        outward |= _marked(state, key, marks, unveiled, secret=bool(character.mask))
        own |= _marked(state, key, marks, sheet.conditions, secret=False)
        own["conditions"] = tuple([mark.name.lower() for mark in own["marks"]])
    return Shown(outward, own)


def _marked(
    state: EpochState,
    key: str,
    marks: tuple[Described, ...],
    conditions: dict[str, Until],
    secret: bool,
) -> Fields:
    pack = state.setup.pack
    return {
        "marks": marks + _described(pack, pack.conditions, dict.fromkeys(conditions)),
        "lasting": lasting(pack, key, conditions, state.play.game.effects, secret),
    }


@reuse
def _numbers(
    pack: EpochPack, held: Sheet, conditions: dict[str, Until], base: int, growth: Growth | None
) -> Fields:
    """Those that no wound changes."""
    sheet = replace(held, conditions=conditions, ward=base)
    return {
        "ward": ward(pack, sheet),
        "max_ap": full_ap(pack, sheet),
        "growth": growth_view(pack, growth),
        "conditions": (),
        "sheet": _sheet(pack, held, base),
    }


@reuse
def _sheet(pack: EpochPack, sheet: Sheet, base_ward: int) -> SheetView:
    prices = {key: pack.actions[key].ap for key in special_actions(pack, sheet)}
    return SheetView(
        attributes=_described(pack, pack.attributes, sheet.attributes),
        skills=_described(pack, pack.skills, sheet.skills),
        items=_described(pack, pack.items, sheet.items),
        features=_described(pack, pack.features, dict.fromkeys(sheet.features)),
        actions=_described(pack, pack.actions, prices),
        base_ward=base_ward,
    )


def _described(
    pack: EpochPack, entries: Mapping[str, Content], values: Mapping[str, int | None]
) -> tuple[Described, ...]:
    return tuple(
        Described(k, entries[k].name, entries[k].text, n, says(pack, entries[k]))
        for k, n in values.items()
    )
