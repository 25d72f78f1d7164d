"""What a viewer sees of an Untold table."""

from collections.abc import Iterator
from typing import Literal

from untold_protocol.untold.pack import Bonus, UntoldPack
from untold_protocol.untold.views import (
    CombatView,
    PlaceView,
    SheetView,
    UntoldCharacter,
    UntoldView,
    Wait,
)
from untold_protocol.views import CharacterView, TableView
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.view import extend
from untold_server.rules.untold.attack import answer_by_ms
from untold_server.rules.untold.cards import with_lower_ranks
from untold_server.rules.untold.downgrade_options import whole_ways
from untold_server.rules.untold.moment import is_combatant, overdrawn, yet_to_roll
from untold_server.rules.untold.numbers import numbers
from untold_server.rules.untold.options import options
from untold_server.rules.untold.restoring import restorable
from untold_server.rules.untold.secrecy import buildable, is_creature, known_cards, visible_marks
from untold_server.rules.untold.state import Sheet, State
from untold_server.rules.untold.swaps import hand_of, room_for

SLOTS: tuple[Literal["move", "standard"], ...] = ("move", "standard")


def view(state: State, sight: Sight, table: TableView) -> UntoldView:
    setup, sheets = state.setup, state.play.game.sheets
    characters = {
        key: (
            _own(seen, sheets[key], setup.pack, key in setup.house_rules.always_pass)
            if seen.mine
            else _other(seen, sheets[key], setup.pack, is_creature(state, key))
        )
        for key, seen in table.characters.items()
    }
    over = [character for character in overdrawn(state) if character in characters]
    return extend(
        table,
        UntoldView,
        characters=characters,
        options=options(state, sight),
        combat=_combat(state, sight),
        waiting=(
            *_answers(state, sight),
            *(Wait("downgrade", c) for c in over),
            *_rolls(state, sight),
        ),
        ways_out=tuple(
            w for c in over if c in sight.controlled for w in whole_ways(state, sight, c)
        ),
        cards=known_cards(state, sight),
        buildable=buildable(setup.pack, setup.retired, sight.gm),
        budget_up=setup.house_rules.budget_up,
    )


@reuse
def _other(seen: CharacterView, sheet: Sheet, pack: UntoldPack, secret: bool) -> UntoldCharacter:
    marks = visible_marks(sheet, pack, secret)
    return extend(
        seen,
        UntoldCharacter,
        marks=marks,
        conditions=tuple(pack.cards[mark].name.lower() for mark in marks),
        fate=sheet.fate,
        shown=sheet.shown,
    )


@reuse
def _own(seen: CharacterView, sheet: Sheet, pack: UntoldPack, passes: bool) -> UntoldCharacter:
    now = numbers(sheet, pack)
    return extend(
        _other(seen, sheet, pack, False),
        UntoldCharacter,
        up=now.up,
        buffer=now.buffer,
        vit=now.bonuses["vit"],
        sheet=_sheet(sheet, pack, passes),
    )


@reuse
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
        fitting=tuple(card for card in hand if pack.cards[card].up <= room_for(sheet, pack, card)),
        downgraded=tuple(
            c for c in sheet.owned if c not in sheet.deck and restorable(sheet, pack, c)
        ),
        dropped=tuple(held.card for held in sheet.dropped),
        collection=with_lower_ranks(pack, sheet.collection),
        always_pass=passes,
        stalled=sheet.stalled,
        working_on=sheet.work.use.card if sheet.work else None,
        proposal=sheet.proposal,
    )


def _combat(state: State, sight: Sight) -> CombatView | None:
    combat = state.play.game.combat
    if combat is None:
        return None
    order = tuple(
        PlaceView(place.character, place.total, place.character in combat.done)
        for place in combat.order
        if place.character in sight.seen and is_combatant(state, place.character)
    )
    if combat.turn is None or combat.turn not in sight.controlled:
        return CombatView(combat.round, combat.turn if combat.turn in sight.seen else None, order)
    left = tuple(slot for slot in SLOTS if getattr(combat.turns[combat.turn], slot))
    return CombatView(combat.round, combat.turn, order, left)


def _answers(state: State, sight: Sight) -> Iterator[Wait]:
    if attack := state.play.game.attack:
        attacker = attack.use.by if attack.use.by in sight.seen else None
        for target in attack.waiting:
            if target in sight.seen:
                yield Wait("answer", target, attacker, answer_by_ms(state))


def _rolls(state: State, sight: Sight) -> Iterator[Wait]:
    return (Wait("initiative", c) for c in yet_to_roll(state) if c in sight.seen)
