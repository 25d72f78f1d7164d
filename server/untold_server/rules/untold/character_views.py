"""Characters as each viewer sees them. Sheets are for those who control them, unless open."""

from collections.abc import Mapping
from operator import attrgetter

from untold_protocol.untold.pack import Bonus, UntoldPack
from untold_protocol.untold.views import SheetView
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.openness import has_open_numbers, has_open_sheet, looks
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.view_parts import Facts, Shown
from untold_server.rules.untold.cards import with_lower_ranks
from untold_server.rules.untold.lasting import lasting
from untold_server.rules.untold.numbers import numbers
from untold_server.rules.untold.restoring import restorable
from untold_server.rules.untold.secrecy import face_down, is_creature, outward_sheet, showing
from untold_server.rules.untold.state import Sheet, State, sheet_of
from untold_server.rules.untold.swaps import hand_of, no_room

NO_ATTACK: Mapping[str, object] = {}
MARKS = attrgetter("marks")


def reads(state: State) -> Facts:
    game, attack = state.play.game, state.play.game.attack
    # How long a Bane or an Aid has left goes by its user's turns.
    timing = any(map(MARKS, game.sheets.values())) and (game.turns_begun, game.combat is None)
    hides = attack and face_down(state, attack.use.by) is not game.sheets[attack.use.by]
    committed = {attack.use.by: attack.use} if attack and hides else NO_ATTACK
    return (game.effects, timing), (game.sheets, committed)


def shown(state: State, key: str) -> Shown:
    setup, now, creature = state.setup, state.play.game.effects, is_creature(state, key)
    character, sheet, pack = state.play.characters[key], sheet_of(state, key), setup.pack
    passes = key in setup.house_rules.always_pass
    own = _whole(sheet, pack, passes)
    if has_open_sheet(state, character):
        outward = _whole(face_down(state, key), pack, passes)
    else:
        outward = _outside(outward_sheet(state, key), pack, creature)
        if has_open_numbers(state, character):
            vit = numbers(face_down(state, key), pack).bonuses["vit"]
            outward |= {"up": sheet.up, "total_up": sheet.total_up, "vit": vit}
        elif setup.settings.foes_look_hurt and not sheet.fate:
            outward["hurt"] = looks(character, sheet.damage, sheet.total_up)
    if not (sheet.marks or key in now.shields or key in now.fading):
        return Shown(outward, own)
    secret = creature or bool(character.mask)
    return Shown(
        outward | {"lasting": lasting(state, key, outward["marks"], secret)},
        own | {"lasting": lasting(state, key, own["marks"], secret=False)},
    )


def _outside(sheet: Sheet, pack: UntoldPack, creature: bool) -> Fields:
    marks = sheet.marks and showing("", sheet, pack, creature).marks
    names = marks and tuple([pack.cards[mark].name.lower() for mark in marks])
    return {"marks": marks, "conditions": names, "fate": sheet.fate, "shown": sheet.shown}


@reuse
def _whole(sheet: Sheet, pack: UntoldPack, passes: bool) -> Fields:
    now = numbers(sheet, pack)
    return _outside(sheet, pack, creature=False) | {
        "up": now.up,
        "total_up": sheet.total_up,
        "buffer": now.buffer,
        "vit": now.bonuses["vit"],
        "sheet": _sheet(sheet, pack, passes),
    }


def _sheet(sheet: Sheet, pack: UntoldPack, passes: bool) -> SheetView:
    now, hand = numbers(sheet, pack), hand_of(sheet.owned, pack)
    drained: dict[Bonus, int] = {}
    for drain in sheet.drains:
        drained[drain.bonus] = drained.get(drain.bonus, 0) + drain.points
    return SheetView(
        total_up=sheet.total_up,
        deck_up=now.deck_up,
        swaps_up=now.swaps_up,
        free_up=now.free_up,
        over_up=0 if sheet.fate else now.over_up,
        bonuses=now.bonuses,
        boost=now.boost,
        drained=drained,
        speed_ft=now.speed_ft,
        heals_up=now.heals_up,
        owned=sheet.owned,
        deck=sheet.deck,
        swaps=sheet.swaps,
        hand=hand,
        fitting=tuple([card for card in hand if not no_room(sheet, pack, card)]),
        downgraded=tuple(
            c for c in sheet.owned if c not in sheet.deck and restorable(sheet, pack, c)
        ),
        dropped=tuple(held.card for held in sheet.dropped),
        collection=with_lower_ranks(pack, sheet.collection),
        always_pass=passes,
        stalled=sheet.stalled,
        working_on=sheet.work.use.card if sheet.work else None,
        proposal=sheet.proposal,
        awarded=sheet.awarded,
    )
