"""Characters as each viewer sees them. Numbers are for those who control them, unless open."""

from collections.abc import Mapping

from msgspec.structs import replace

from untold_protocol.epoch.pack import EpochPack
from untold_protocol.epoch.views import Described, EpochCharacterView, SheetView
from untold_protocol.pack import Content
from untold_protocol.views import CharacterView, Hurt
from untold_server.rules.epoch.action_points import ap_left, full_ap, turn_is_over
from untold_server.rules.epoch.conditions import DOWN, HIDDEN, SURPRISED
from untold_server.rules.epoch.growth import growth_view
from untold_server.rules.epoch.lasting import lasting
from untold_server.rules.epoch.sheet import kit, special_actions, ward
from untold_server.rules.epoch.state import EpochState, Sheet
from untold_server.rules.epoch.words import says
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.openness import has_open_numbers, has_open_sheet, looks
from untold_server.rules.table.reuse import reuse, reuse_each
from untold_server.rules.table.surroundings import surroundings
from untold_server.rules.table.view import extend

NO_TURNS: Mapping[str, object] = {}


@reuse
def _facts(state: EpochState) -> tuple[object, tuple[Mapping[str, object], ...]]:
    game = state.play.game
    return _common(state), (game.sheets, game.moment.turns if game.moment else NO_TURNS)


@reuse
def _common(state: EpochState) -> tuple[object, ...]:
    game, moment = state.play.game, state.play.game.moment
    return surroundings(state), game.effects, moment and (moment.phase, moment.surprised)


@reuse_each(_facts)
def cards(state: EpochState, key: str, face: CharacterView) -> EpochCharacterView:
    pack, game, character = state.setup.pack, state.play.game, state.play.characters[key]
    sheet, acted = game.sheets[key], turn_is_over(state, character)
    if character.veiled and not face.mine:
        shown = {c: sheet.conditions[c] for c in sheet.conditions if c not in character.veiled}
        sheet = replace(sheet, conditions=shown)
    surprised = game.moment is not None and key in game.moment.surprised
    hurt = None
    if not sheet.down and (face.side != "foe" or state.setup.settings.foes_look_hurt):
        hurt = looks(character, sheet.max_vigor - sheet.vigor, sheet.max_vigor)
    card = _open_face(face, pack, sheet.conditions, sheet.down, surprised, acted, hurt)
    if face.mine:
        ap = 0 if acted else ap_left(state, character)
        card = replace(card, ap=ap, **_numbers(pack, sheet))
    elif has_open_numbers(state, character):
        whole = has_open_sheet(state, character)
        card = _opened(card, _numbers(pack, game.sheets[key]), whole)
    if sheet.conditions or key in game.effects.shields or key in game.effects.fading:
        secret = bool(character.mask) and not face.mine
        card = replace(card, lasting=lasting(pack, key, sheet.conditions, game.effects, secret))
    return card


@reuse
def _open_face(
    seen: CharacterView,
    pack: EpochPack,
    conditions: Mapping[str, object],
    down: bool,
    surprised: bool,
    acted: bool,
    hurt: Hurt | None,
) -> EpochCharacterView:
    own = ((SURPRISED, surprised), (HIDDEN, seen.hidden), (DOWN, down))
    marks = tuple([mark for mark, holds in own if holds])
    if conditions:
        marks += _described(pack, pack.conditions, dict.fromkeys(conditions))
    names = tuple([mark.name.lower() for mark in marks]) if seen.mine else None
    return extend(seen, EpochCharacterView, marks=marks, acted=acted, hurt=hurt, conditions=names)


@reuse
def _numbers(pack: EpochPack, sheet: Sheet) -> Fields:
    """For those who control the character."""
    return {
        "vigor": sheet.vigor,
        "max_vigor": sheet.max_vigor,
        "ward": ward(pack, sheet),
        "max_ap": full_ap(pack, sheet),
        "aid": sheet.aid or None,
        "growth": growth_view(pack, sheet.growth),
        "idea": sheet.idea,
        "sheet": _sheet(pack, kit(sheet), sheet.ward),
    }


@reuse
def _opened(card: EpochCharacterView, numbers: Fields, whole: bool) -> EpochCharacterView:
    """No AP, so that an action which changes nothing else leaves the card as it was."""
    shown = ("vigor", "max_vigor", "ward", *(("aid", "sheet") if whole else ()))
    return replace(card, **{name: numbers[name] for name in shown})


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
