"""What a viewer sees of an Untold table."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from untold_protocol.untold.pack import Bonus, Card, UntoldPack
from untold_protocol.untold.views import (
    CombatView,
    PlaceView,
    SheetView,
    UntoldCharacter,
    UntoldView,
    Wait,
)
from untold_protocol.views import CharacterView, TableView
from untold_server.rules.effects.views import reacting
from untold_server.rules.table.layers import Fields
from untold_server.rules.table.reuse import reuse
from untold_server.rules.table.sight import Sight
from untold_server.rules.table.view import extend
from untold_server.rules.untold.attack import answer_by_ms
from untold_server.rules.untold.cards import with_lower_ranks
from untold_server.rules.untold.combat import likely_outcome
from untold_server.rules.untold.downgrade_options import whole_ways
from untold_server.rules.untold.lasting import lasting
from untold_server.rules.untold.numbers import numbers
from untold_server.rules.untold.options import options
from untold_server.rules.untold.readiness import yet_to_roll
from untold_server.rules.untold.restoring import restorable
from untold_server.rules.untold.roster import casting, combatants, health
from untold_server.rules.untold.secrecy import buildable, known_cards, outward_sheet, showing
from untold_server.rules.untold.state import Combat, Place, Sheet, State
from untold_server.rules.untold.swaps import hand_of, room_for
from untold_server.rules.untold.words import says

SLOTS: tuple[Literal["move", "standard"], ...] = ("move", "standard")


def view(state: State, sight: Sight, table: TableView) -> UntoldView:
    setup = state.setup
    return extend(
        table,
        UntoldView,
        buildable=buildable(setup.pack, setup.retired, sight.gm),
        budget_up=setup.house_rules.budget_up,
        **overlay(state, sight, table.characters),
    )


def overlay(state: State, sight: Sight, characters: Mapping[str, CharacterView]) -> Fields:
    """The fields that can differ from player to player."""
    over = filter(sight.controlled.__contains__, health(state).overdrawn)
    cards = known_cards(state, sight)
    return {
        "characters": _cards(state, characters),
        "options": options(state, sight),
        "combat": _combat(state, sight),
        "waiting": _waits(state, sight.seen),
        "ways_out": tuple([way for who in over for way in whole_ways(state, sight, who)]),
        "cards": cards,
        "says": _says(cards, state.setup.pack),
        "reacting": reacting(state, sight),
    }


@reuse
def _says(cards: dict[str, Card], pack: UntoldPack) -> dict[str, str]:
    return {key: said for key in cards if (said := _sentence(pack.cards[key], pack))}


@reuse
def _sentence(card: Card, pack: UntoldPack) -> str:
    return says(pack, card)


def _cards(state: State, seen: Mapping[str, CharacterView]) -> dict[str, UntoldCharacter]:
    setup, sheets, creatures = state.setup, state.play.game.sheets, casting(state).creatures
    pack, passing = setup.pack, setup.house_rules.always_pass
    found = {
        key: _own(face, sheets[key], pack, key in passing)
        if face.mine
        else _outside(face, outward_sheet(state, key), pack, key in creatures)
        for key, face in seen.items()
    }
    now = state.play.game.effects
    for key, card in found.items():
        if card.marks or key in now.shields or key in now.fading:
            secret = not card.mine and (key in creatures or bool(state.play.characters[key].mask))
            found[key] = replace(card, lasting=lasting(state, key, card.marks, secret))
    return found


@reuse
def _outside(
    seen: CharacterView, sheet: Sheet, pack: UntoldPack, creature: bool
) -> UntoldCharacter:
    shows = showing("", sheet, pack, creature)
    return extend(
        seen,
        UntoldCharacter,
        marks=shows.marks,
        conditions=tuple([pack.cards[mark].name.lower() for mark in shows.marks]),
        fate=shows.fate,
        shown=shows.shown,
    )


@reuse
def _own(seen: CharacterView, sheet: Sheet, pack: UntoldPack, passes: bool) -> UntoldCharacter:
    now = numbers(sheet, pack)
    return replace(
        _outside(seen, sheet, pack, False),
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
        awarded=sheet.awarded,
    )


def _combat(state: State, sight: Sight) -> CombatView | None:
    combat = state.play.game.combat
    if combat is None:
        return None
    seen = _combat_as_seen(combat, combatants(state), sight.seen, combat.turn in sight.controlled)
    if sight.gm and health(state).fates:
        return replace(seen, outcome=likely_outcome(state))
    return seen


@reuse
def _combat_as_seen(
    combat: Combat, fighters: tuple[str, ...], seen: frozenset[str], own_turn: bool
) -> CombatView:
    order = _order(combat.order, combat.done, fighters, seen)
    if combat.turn is None or not own_turn:
        return CombatView(combat.round, combat.turn if combat.turn in seen else None, order)
    left = tuple([slot for slot in SLOTS if getattr(combat.turns[combat.turn], slot)])
    return CombatView(combat.round, combat.turn, order, left)


@reuse
def _order(
    order: tuple[Place, ...], done: frozenset[str], fighters: tuple[str, ...], seen: frozenset[str]
) -> tuple[PlaceView, ...]:
    listed = seen.intersection(fighters)
    return tuple([_place(p, p.character in done) for p in order if p.character in listed])


@reuse
def _place(place: Place, acted: bool) -> PlaceView:
    return PlaceView(place.character, place.total, acted)


@reuse
def _waits(state: State, seen: frozenset[str]) -> tuple[Wait, ...]:
    waits = []
    if attack := state.play.game.attack:
        attacker = attack.use.by if attack.use.by in seen else None
        waits += [Wait("answer", who, attacker, answer_by_ms(state)) for who in attack.waiting]
    waits += [Wait("downgrade", who) for who in health(state).overdrawn]
    waits += [Wait("initiative", who) for who in yet_to_roll(state)]
    return tuple([wait for wait in waits if wait.character in seen])
