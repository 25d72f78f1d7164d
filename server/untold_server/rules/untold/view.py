"""What a viewer sees of an Untold table."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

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
from untold_server.rules.table.reuse import reuse, reuse_each
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.state import Setup
from untold_server.rules.table.view import extend
from untold_server.rules.untold.attack import answer_by_ms
from untold_server.rules.untold.cards import with_lower_ranks
from untold_server.rules.untold.downgrade_options import whole_ways
from untold_server.rules.untold.house_rules import HouseRules
from untold_server.rules.untold.numbers import numbers
from untold_server.rules.untold.options import options
from untold_server.rules.untold.readiness import yet_to_roll
from untold_server.rules.untold.restoring import restorable
from untold_server.rules.untold.roster import casting, combatants, health, interned
from untold_server.rules.untold.secrecy import Showing, buildable, known_cards, showing
from untold_server.rules.untold.state import Place, Sheet, State
from untold_server.rules.untold.swaps import hand_of, room_for

SLOTS: tuple[Literal["move", "standard"], ...] = ("move", "standard")


def view(state: State, sight: Sight, table: TableView) -> UntoldView:
    setup, own = state.setup, sight.controlled
    over = [character for character in health(state).overdrawn if character in sight.seen]
    return extend(
        table,
        UntoldView,
        characters=_cards(
            table.characters, _holdings(state.play.game.sheets, setup, casting(state).creatures)
        ),
        options=options(state, sight),
        combat=_combat(state, sight),
        waiting=tuple(_waits(state, sight, over)),
        ways_out=tuple([w for c in over if c in own for w in whole_ways(state, sight, c)]),
        cards=known_cards(state, sight),
        buildable=buildable(setup.pack, setup.retired, sight.gm),
        budget_up=setup.house_rules.budget_up,
    )


class Holding(Struct, frozen=True, gc=False):
    """All that a character's card is drawn from. While it is the same object, so is the card."""

    pack: UntoldPack
    sheet: Sheet
    shows: Showing
    passes: bool


@reuse
def _holdings(
    sheets: dict[str, Sheet], setup: Setup[UntoldPack, HouseRules], creatures: frozenset[str]
) -> dict[str, Holding]:
    return {key: _holding(key, sheet, setup, key in creatures) for key, sheet in sheets.items()}


@reuse
def _holding(
    key: str, sheet: Sheet, setup: Setup[UntoldPack, HouseRules], creature: bool
) -> Holding:
    shows = showing(key, sheet, setup.pack, creature)
    return Holding(setup.pack, sheet, interned(shows), key in setup.house_rules.always_pass)


@reuse_each
def _cards(seen: CharacterView, holding: Holding) -> UntoldCharacter:
    if seen.mine:
        return _own(seen, holding.sheet, holding.pack, holding.passes)
    return _outside(seen, holding.shows, holding.pack)


@reuse
def _outside(seen: CharacterView, shows: Showing, pack: UntoldPack) -> UntoldCharacter:
    return extend(
        seen,
        UntoldCharacter,
        marks=shows.marks,
        conditions=tuple([pack.cards[mark].name.lower() for mark in shows.marks]),
        fate=shows.fate,
        shown=shows.shown,
    )


def _own(seen: CharacterView, sheet: Sheet, pack: UntoldPack, passes: bool) -> UntoldCharacter:
    now = numbers(sheet, pack)
    return replace(
        _outside(seen, interned(showing("", sheet, pack, creature=False)), pack),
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
    order = _order(combat.order, combat.done, _in_sight(combatants(state), sight.seen))
    if combat.turn is None or combat.turn not in sight.controlled:
        return CombatView(combat.round, combat.turn if combat.turn in sight.seen else None, order)
    left = tuple([slot for slot in SLOTS if getattr(combat.turns[combat.turn], slot)])
    return CombatView(combat.round, combat.turn, order, left)


@reuse
def _in_sight(fighters: tuple[str, ...], seen: frozenset[str]) -> frozenset[str]:
    return interned(seen.intersection(fighters))


@reuse
def _order(
    order: tuple[Place, ...], done: frozenset[str], listed: frozenset[str]
) -> tuple[PlaceView, ...]:
    return tuple([_place(p, p.character in done) for p in order if p.character in listed])


@reuse
def _place(place: Place, acted: bool) -> PlaceView:
    return PlaceView(place.character, place.total, acted)


def _waits(state: State, sight: Sight, over: list[str]) -> Iterator[Wait]:
    if attack := state.play.game.attack:
        attacker = attack.use.by if attack.use.by in sight.seen else None
        for target in attack.waiting:
            if target in sight.seen:
                yield Wait("answer", target, attacker, answer_by_ms(state))
    for character in over:
        yield Wait("downgrade", character)
    for character in yet_to_roll(state):
        if character in sight.seen:
            yield Wait("initiative", character)
