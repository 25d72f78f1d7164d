"""Characters as each viewer sees them. Ward, Vigor and AP are for those who control them."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from untold_protocol.epoch.pack import EpochPack
from untold_protocol.epoch.views import Described, EpochCharacterView, SheetView
from untold_protocol.pack import Content
from untold_protocol.views import CharacterView
from untold_server.rules.effects.state import Ongoing
from untold_server.rules.epoch.action_points import ap_left, full_ap, turn_is_over
from untold_server.rules.epoch.conditions import DOWN, HIDDEN, SURPRISED
from untold_server.rules.epoch.lasting import lasting
from untold_server.rules.epoch.sheet import kit, special_actions, ward
from untold_server.rules.epoch.state import EpochState, Sheet
from untold_server.rules.epoch.words import says
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.view import extend


def cards(state: EpochState, seen: Mapping[str, CharacterView]) -> dict[str, EpochCharacterView]:
    pack, game, found = state.setup.pack, state.play.game, {}
    surprised = game.moment.surprised if game.moment else ()
    for key, face in seen.items():
        character, sheet = state.play.characters[key], game.sheets[key]
        acted = turn_is_over(state, character)
        if face.mine:
            ap = 0 if acted else ap_left(state, character)
            found[key] = _own_card(face, pack, sheet, key in surprised, acted, ap)
        else:
            if character.veiled:
                shown = {
                    c: sheet.conditions[c] for c in sheet.conditions if c not in character.veiled
                }
                sheet = replace(sheet, conditions=shown)
            found[key] = _open_face(face, pack, sheet, key in surprised, acted)
        if sheet.conditions or key in game.effects.shields or key in game.effects.fading:
            secret = bool(character.mask) and not face.mine
            found[key] = _with_lasting(found[key], pack, key, sheet, game.effects, secret)
    return found


@reuse
def _with_lasting(
    card: EpochCharacterView, pack: EpochPack, key: str, sheet: Sheet, now: Ongoing, secret: bool
) -> EpochCharacterView:
    return replace(card, lasting=lasting(pack, key, sheet.conditions, now, secret))


@reuse
def _own_card(
    seen: CharacterView, pack: EpochPack, sheet: Sheet, surprised: bool, acted: bool, ap: int
) -> EpochCharacterView:
    return replace(_full_face(seen, pack, sheet, surprised, acted), ap=ap)


@reuse
def _open_face(
    seen: CharacterView, pack: EpochPack, sheet: Sheet, surprised: bool, acted: bool
) -> EpochCharacterView:
    own = ((SURPRISED, surprised), (HIDDEN, seen.hidden), (DOWN, sheet.down))
    marks = (
        *(mark for mark, holds in own if holds),
        *_described(pack, pack.conditions, dict.fromkeys(sheet.conditions)),
    )
    hurt = None if seen.side == "foe" else _hurt(sheet)
    return extend(seen, EpochCharacterView, marks=marks, acted=acted, hurt=hurt)


@reuse
def _full_face(
    seen: CharacterView, pack: EpochPack, sheet: Sheet, surprised: bool, acted: bool
) -> EpochCharacterView:
    face = _open_face(seen, pack, sheet, surprised, acted)
    return replace(
        face,
        vigor=sheet.vigor,
        max_vigor=sheet.max_vigor,
        ward=ward(pack, sheet),
        max_ap=full_ap(pack, sheet),
        aid=sheet.aid or None,
        idea=sheet.idea,
        conditions=tuple(mark.name.lower() for mark in face.marks),
        sheet=_sheet(pack, kit(sheet), sheet.ward),
    )


def _hurt(sheet: Sheet) -> Literal["hurt", "badly_hurt"] | None:
    if sheet.down or sheet.vigor == sheet.max_vigor:
        return None
    return "hurt" if 2 * sheet.vigor > sheet.max_vigor else "badly_hurt"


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
